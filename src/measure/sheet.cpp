#include "measure/sheet.h"
#include <fmt/format.h>
#include "core/color.h"
#include "measure/map.h"
#include "measure/quantities.h"
#include "study/marks.h"

namespace airlight::daylight {

namespace {

using study::faintInk, study::ink;

constexpr double pageMargin = 32, notesWidth = 200, bodyTop = 84, rowHeight = 13;
constexpr Vec2 bodyCorner(pageMargin, bodyTop);
constexpr Vec2 bodySize(pageSize.x - (3 * pageMargin) - notesWidth, pageSize.y - bodyTop - pageMargin);
constexpr double notesLeft = pageSize.x - pageMargin - notesWidth;
/// More go on pages of their own.
constexpr std::size_t pointsBesideMap = 12, pointsOnPage = 34;

std::string captionOf(const Quantity& quantity) { return fmt::format("{}, {}", quantity.title, quantity.unit); }

void drawTitle(const Page& page, const Measurement& measurement, const std::string& subject) {
    constexpr std::array titles{"Illuminance", "Daylight factor", "Daylight over a year", "Glare",
                                "Hours of direct sun"};
    const double room = pageSize.x - (2 * pageMargin);
    page.text(titles.at(static_cast<std::size_t>(measurement.metric)), {pageMargin, 46}, 19, ink);
    page.text(measurement.title + (measurement.title.empty() ? "" : ":  ") + subject, {pageMargin, 63}, 10, faintInk,
              Align::Left, room);
    page.line({pageMargin, 72}, {pageMargin + room, 72}, 0.5, faintInk);
}

/// The column at the right of a page.
class Notes {
public:
    explicit Notes(const Page& page) : page_(page) {}

    void heading(const std::string& words, bool compares = false) {
        y_ += y_ > bodyTop + 10 ? 12 : 0;
        page_.text(words, {notesLeft, y_}, 10, ink, Align::Left, compares ? 100 : notesWidth);
        y_ += compares ? 0 : rowHeight + 2;
        if (compares) row("", "Before", "After");
    }

    void row(const std::string& name, const std::string& before, const std::string& value) {
        page_.text(name, {notesLeft, y_}, 8, faintInk, Align::Left, before.empty() ? 125 : 96);
        page_.text(before, {notesLeft + notesWidth - 52, y_}, 8, faintInk, Align::Right, 48);
        page_.text(value, {notesLeft + notesWidth, y_}, 8, ink, Align::Right, before.empty() ? 72 : 48);
        y_ += rowHeight;
    }

    void figures(const std::vector<Figure>& now, const std::vector<Figure>* before) {
        heading("Results", before != nullptr);
        for (std::size_t i = 0; i < now.size(); ++i)
            row(now[i].title, before != nullptr ? textOf(before->at(i)) : "", textOf(now[i]));
    }

    void points(const Measurement& measurement) {
        if (measurement.points.empty() || measurement.points.size() > pointsBesideMap) return;
        const Quantity quantity = quantitiesOf(measurement.metric).front();
        heading(captionOf(quantity), measurement.before != nullptr);
        for (std::size_t i = 0; i < measurement.points.size(); ++i) {
            const Reading& point = measurement.points[i];
            const bool hasError = !measurement.before && point.error > 0 && measurement.metric != Metric::Annual;
            row(fmt::format("{}  {}", i + 1, point.name),
                measurement.before ? numberText(measurement.before->points[i].*quantity.value) : "",
                numberText(point.*quantity.value) +
                    (hasError ? " \u00b1 " + numberText(point.*quantity.value * point.error / point.lux) : ""));
        }
    }

    void placeAndMethod(const Measurement& measurement) {
        for (const auto& [title, words] :
             {std::pair("Place", measurement.place), std::pair("Method", measurement.method)}) {
            heading(title);
            y_ += page_.paragraph(words, {notesLeft, y_}, 7.5, faintInk, notesWidth);
        }
    }

private:
    const Page& page_;
    double y_ = bodyTop + 10;
};

std::vector<double> valuesOn(const Grid& grid, const Quantity& quantity) {
    std::vector<double> values;
    for (const Reading& reading : grid.readings) values.push_back(reading.*quantity.value);
    return values;
}

/// Before, after and the difference.
std::vector<Map> comparisonOf(const Grid& before, const Grid& after, const Quantity& quantity) {
    const std::vector<double> then = valuesOn(before, quantity), now = valuesOn(after, quantity);
    std::vector<double> both = then, changes(now.size());
    both.insert(both.end(), now.begin(), now.end());
    std::ranges::transform(now, then, changes.begin(), std::minus());
    const Legend legend = Legend::spanning(both);
    return {{"Before: " + captionOf(quantity), &after, then, legend},
            {"After", &after, now, legend},
            {"Difference", &after, changes, legendOfChanges(changes)}};
}

/// The maps of each page of a grid.
std::vector<std::vector<Map>> mapsOf(const Measurement& measurement, std::size_t index) {
    const Grid& grid = measurement.grids[index];
    std::vector<std::vector<Map>> pages(measurement.before ? 0 : 1);
    for (const Quantity& quantity : quantitiesOf(measurement.metric)) {
        const std::vector<double> values = valuesOn(grid, quantity);
        if (measurement.before) {
            pages.push_back(comparisonOf(measurement.before->grids[index], grid, quantity));
        } else {
            pages.back().push_back({captionOf(quantity), &grid, values, Legend::spanning(values)});
        }
    }
    return pages;
}

void drawMaps(const Page& page, const Measurement& measurement, std::vector<Map> maps, bool marksPoints) {
    constexpr double gap = 14;
    const Vec2 size((bodySize.x + gap) / static_cast<double>(maps.size()) - gap, bodySize.y);
    for (int i = 0; i < std::ssize(maps); ++i) {
        maps[i].north = measurement.north;
        if (marksPoints) maps[i].points = measurement.points;
        drawMap(page, maps[i], bodyCorner + Vec2(i * (size.x + gap), 0), size);
    }
}

void drawFisheye(const Page& page, const Glare& glare, const std::string& caption, Vec2 corner, Vec2 size) {
    Legend legend{.bounds = {10, 30, 100, 300, 1000, 2000, 5000, 10000, 50000}};
    for (int i = 0; i < 10; ++i) legend.colors.push_back(toColor(study::rampAt(i / 9.0)));
    Canvas canvas({glare.side, glare.side}, study::paper);
    for (int i = 0; i < std::ssize(glare.luminance); ++i) {
        const glm::ivec2 pixel(i % glare.side, i / glare.side);
        if (glm::length((Vec2(pixel) + 0.5) / (0.5 * glare.side) - 1.0) < 0.99)
            canvas.set(pixel, toVector(legend.colorOf(glare.luminance[i])));
    }
    page.text(caption, corner + Vec2(0, 10), 10, ink);
    page.picture(canvas.picture, corner + Vec2(0, 24), Vec2(glm::min(size.x, size.y - 56)));
    drawLegend(page, legend, corner, size);
}

void drawGlarePage(const Page& page, const Measurement& measurement) {
    const Glare* before = measurement.before ? &*measurement.before->glare : nullptr;
    drawTitle(page, measurement, "from the camera it is " + measurement.glare->rating);
    const Vec2 size = bodySize * Vec2(before != nullptr ? 0.49 : 1, 1);
    if (before != nullptr) drawFisheye(page, *before, "Before", bodyCorner, size);
    drawFisheye(page, *measurement.glare, "Luminance, cd/m\u00b2", bodyCorner + bodySize - size, size);
    Notes notes(page);
    notes.figures(measurement.glare->figures, before != nullptr ? &before->figures : nullptr);
    notes.placeAndMethod(measurement);
}

void drawTablePage(const Page& page, const Measurement& measurement, std::size_t first) {
    constexpr double columnWidth = 98;
    drawTitle(page, measurement, "points");
    const std::vector<Quantity> columns = columnsOf(measurement.metric);
    const auto drawRow = [&](std::size_t row, const std::string& name, std::vector<std::string> cells) {
        const double y = bodyTop + 10 + (rowHeight * static_cast<double>(row));
        double x = pageSize.x - pageMargin;
        for (; !cells.empty(); cells.pop_back(), x -= columnWidth)
            page.text(cells.back(), {x, y}, 8, row == 0 ? faintInk : ink, Align::Right, columnWidth - 6);
        page.text(name, {pageMargin, y}, 8, ink, Align::Left, x - pageMargin);
    };
    std::vector<std::string> heads(measurement.before ? 1 : 0, "Before");
    std::ranges::transform(columns, std::back_inserter(heads), captionOf);
    drawRow(0, "", heads);
    for (std::size_t i = first; i < std::min(first + pointsOnPage, measurement.points.size()); ++i) {
        std::vector<std::string> cells;
        if (measurement.before) cells.push_back(numberText(measurement.before->points[i].*columns.front().value));
        for (const Quantity& column : columns) cells.push_back(numberText(measurement.points[i].*column.value));
        drawRow(i - first + 1, fmt::format("{}  {}", i + 1, measurement.points[i].name), cells);
    }
}

}  // namespace

Pages sheetOf(const Measurement& measurement) {
    Pages pages;
    if (measurement.glare) pages.emplace_back([&](const Page& page) { drawGlarePage(page, measurement); });
    const bool hasPlan = !measurement.plan.name.empty();
    if (hasPlan) {
        pages.emplace_back([&](const Page& page) {
            drawTitle(page, measurement, measurement.glare ? "lux at the points" : "points");
            drawMaps(page, measurement,
                     {{fmt::format("Plan, cut at {:.2f} m", measurement.plan.corner.y), &measurement.plan}}, true);
            Notes notes(page);
            notes.points(measurement);
            notes.placeAndMethod(measurement);
        });
    }
    for (std::size_t i = 0; i < measurement.grids.size(); ++i) {
        for (const std::vector<Map>& maps : mapsOf(measurement, i)) {
            pages.emplace_back([&measurement, maps, i, marksPoints = i == 0 && !hasPlan](const Page& page) {
                const Grid& grid = measurement.grids[i];
                drawTitle(page, measurement,
                          fmt::format("{}, {} sensors {:.2f} m apart", grid.name, grid.readings.size(),
                                      glm::length(grid.across)));
                drawMaps(page, measurement, maps, marksPoints);
                Notes notes(page);
                notes.figures(grid.figures, measurement.before ? &measurement.before->grids[i].figures : nullptr);
                if (marksPoints) notes.points(measurement);
                notes.placeAndMethod(measurement);
            });
        }
    }
    const bool needsTable = measurement.points.size() > pointsBesideMap || measurement.metric == Metric::Annual;
    for (std::size_t first = 0; needsTable && first < measurement.points.size(); first += pointsOnPage)
        pages.emplace_back([&measurement, first](const Page& page) { drawTablePage(page, measurement, first); });
    return pages;
}

}  // namespace airlight::daylight
