#include <fmt/format.h>
#include <cstring>
#include <nlohmann/json.hpp>
#include "measure/quantities.h"

namespace airlight {

namespace {

using daylight::columnsOf, daylight::numberText, daylight::textOf;
using ReportJson = nlohmann::ordered_json;

ReportJson jsonOfVector(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

ReportJson jsonOfReading(const Reading& reading, Metric metric) {
    ReportJson json{{"name", reading.name}};
    for (const daylight::Quantity& column : columnsOf(metric)) json[column.key] = reading.*column.value;
    json["position"] = jsonOfVector(reading.position);
    json["normal"] = jsonOfVector(reading.normal);
    if (!reading.hourly.empty()) json["hourly"] = reading.hourly;
    return json;
}

ReportJson jsonOfMeasurement(const Measurement& measurement) {
    ReportJson points = ReportJson::array(), grids = ReportJson::array();
    for (const Reading& point : measurement.points) points.push_back(jsonOfReading(point, measurement.metric));
    for (const Grid& grid : measurement.grids) {
        for (const Reading& reading : grid.readings) {
            points.push_back(jsonOfReading(reading, measurement.metric));
            points.back().update(
                {{"grid", grids.size()}, {"column", reading.column}, {"row", reading.row}, {"area", reading.area}});
        }
        grids.push_back({{"name", grid.name}, {"columns", grid.cells.width}, {"rows", grid.cells.height}});
        for (const Figure& figure : grid.figures) grids.back()[figure.key] = figure.value;
    }

    ReportJson json{{"metric", metricNames.at(static_cast<std::size_t>(measurement.metric))},
                    {"method", measurement.method},
                    {"grids", grids},
                    {"points", points}};
    if (measurement.glare) {
        for (const Figure& figure : measurement.glare->figures) json[figure.key] = figure.value;
        json["rating"] = measurement.glare->rating;
    }
    if (!measurement.hours.empty() && !measurement.points.empty()) json["hours"] = measurement.hours;
    if (measurement.before) json["before"] = jsonOfMeasurement(*measurement.before);
    return json;
}

std::string linesOfFigures(const std::vector<Figure>& figures, const std::vector<Figure>* before) {
    std::string text;
    for (std::size_t i = 0; i < figures.size(); ++i) {
        text += fmt::format("  {:<28}{:>12}{}\n", figures[i].title, textOf(figures[i]),
                            before != nullptr ? "   before: " + textOf(before->at(i)) : "");
    }
    return text;
}

}  // namespace

std::string measurementJson(const Measurement& measurement) {
    return jsonOfMeasurement(measurement).dump(-1, ' ', false, ReportJson::error_handler_t::replace);
}

std::string describe(const Measurement& measurement) {
    const Measurement* before = measurement.before.get();
    std::size_t width = 5;
    for (const Reading& point : measurement.points) width = std::max(width, point.name.size());

    std::string text;
    const auto addRow = [&](const std::string& name, const auto& cellOf, const std::string& earlier) {
        text += fmt::format("{:<{}}", name, width);
        for (const daylight::Quantity& column : columnsOf(measurement.metric))
            text += fmt::format("{:>{}}", cellOf(column), std::strlen(column.title) + std::strlen(column.unit) + 5);
        text += before != nullptr ? fmt::format("{:>20}\n", earlier) : "\n";
    };
    if (!measurement.points.empty()) {
        addRow(
            "point", [](const daylight::Quantity& column) { return fmt::format("{}, {}", column.title, column.unit); },
            "The first, before");
    }
    for (std::size_t i = 0; i < measurement.points.size(); ++i) {
        addRow(
            measurement.points[i].name,
            [&](const daylight::Quantity& column) { return numberText(measurement.points[i].*column.value); },
            before != nullptr ? numberText(before->points[i].*columnsOf(measurement.metric).front().value) : "");
    }
    for (std::size_t i = 0; i < measurement.grids.size(); ++i) {
        const Grid& grid = measurement.grids[i];
        text += fmt::format("{}, {} sensors\n{}", grid.name, grid.readings.size(),
                            linesOfFigures(grid.figures, before != nullptr ? &before->grids[i].figures : nullptr));
    }
    if (measurement.glare) {
        text += fmt::format(
            "Glare is {}\n{}", measurement.glare->rating,
            linesOfFigures(measurement.glare->figures, before != nullptr ? &before->glare->figures : nullptr));
    }
    return text + measurement.method + "\n";
}

}  // namespace airlight
