#include "measure/quantities.h"
#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include "measure/estimator.h"

namespace airlight::daylight {

namespace {

constexpr Quantity luxColumn{"lux", "Illuminance", "lx", &Reading::lux},
    errorColumn{"error", "Standard error", "lx", &Reading::error};

double areaMeanOf(const Grid& grid, const std::function<double(const Reading&)>& value) {
    double sum = 0, area = 0;
    for (const Reading& reading : grid.readings) {
        sum += reading.area * value(reading);
        area += reading.area;
    }
    return sum / area;
}

double percentOfArea(const Grid& grid, const std::function<bool(const Reading&)>& holds) {
    return areaMeanOf(grid, [&](const Reading& reading) { return holds(reading) ? 100 : 0; });
}

}  // namespace

std::vector<Quantity> quantitiesOf(Metric metric) {
    if (metric == Metric::DaylightFactor)
        return {{"daylight_factor", "Daylight factor", "%", &Reading::daylightFactor}};
    if (metric == Metric::SunHours) return {{"sun_hours", "Direct sun", "h", &Reading::sunHours}};
    if (metric != Metric::Annual) return {luxColumn};
    return {{"autonomy", "Over 300 lx", "% of hours", &Reading::autonomy},
            {"sun_hours", "Sun over 1000 lx", "h", &Reading::sunHours},
            {"udi", "100 to 3000 lx", "% of hours", &Reading::useful}};
}

std::vector<Quantity> columnsOf(Metric metric) {
    std::vector<Quantity> columns = quantitiesOf(metric);
    if (metric == Metric::SunHours) return columns;
    if (columns.front().value != &Reading::lux) columns.push_back(luxColumn);
    columns.push_back(errorColumn);
    return columns;
}

std::vector<Figure> figuresOf(const Grid& grid, Metric metric, double fluxError) {
    double area = 0;
    for (const Reading& reading : grid.readings) area += reading.area;
    if (metric == Metric::Annual) {
        return {
            {"sda", "sDA 300/50", "%", percentOfArea(grid, [](const Reading& each) { return each.autonomy >= 50; })},
            {"ase", "ASE 1000/250", "%", percentOfArea(grid, [](const Reading& each) { return each.sunHours > 250; })},
            {"udi", "UDI 100 to 3000", "%", areaMeanOf(grid, &Reading::useful)},
            {"area", "Area", "m\u00b2", area}};
    }

    const Quantity quantity = quantitiesOf(metric).front();
    std::vector<double> values;
    for (const Reading& reading : grid.readings) values.push_back(reading.*quantity.value);
    std::ranges::sort(values);
    const double mean = areaMeanOf(grid, quantity.value);
    std::vector<Figure> figures{{"mean", "Mean", quantity.unit, mean}};
    if (metric != Metric::SunHours) {
        figures.push_back({"mean_error", "Its standard error", quantity.unit,
                           fluxError / area * (metric == Metric::DaylightFactor ? 100 / overcastLux : 1)});
    }
    figures.insert(figures.end(), {{"median", "Median", quantity.unit,
                                    (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2},
                                   {"minimum", "Minimum", quantity.unit, values.front()},
                                   {"maximum", "Maximum", quantity.unit, values.back()}});
    if (metric != Metric::SunHours)
        figures.push_back({"uniformity", "Minimum over mean", "", mean > 0 ? values.front() / mean : 0});
    if (metric == Metric::DaylightFactor) {
        figures.push_back({"over_2_percent", "Area with 2% or more", "%",
                           percentOfArea(grid, [](const Reading& each) { return each.daylightFactor >= 2; })});
    }
    figures.push_back({"area", "Area", "m\u00b2", area});
    return figures;
}

std::string numberText(double value) {
    if (std::abs(value) < 1e-9) return "0";
    return fmt::format("{:.{}f}", value,
                       std::clamp(2 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 6));
}

std::string textOf(const Figure& figure) {
    return numberText(figure.value) + (figure.unit.empty() ? "" : " " + figure.unit);
}

}  // namespace airlight::daylight
