#include "measure/map.h"
#include <fmt/format.h>
#include "core/color.h"
#include "measure/quantities.h"
#include "study/marks.h"

namespace airlight::daylight {

namespace {

using study::ink, study::paper;

constexpr double pointsPerMetreOfPaper = 72 / 0.0254;
constexpr double captionRoom = 20, footRoom = 66;

/// The least of the scales that drawings use, at which it fits.
double scaleFor(Vec2 metres, Vec2 room) {
    const double least = pointsPerMetreOfPaper * glm::max(metres.x / room.x, metres.y / room.y);
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double step : {1.0, 1.25, 2.0, 2.5, 5.0, 7.5}) {
        if (step * power >= least) return step * power;
    }
    return 10 * power;
}

void drawScaleBar(const Page& page, Vec2 start, double scale) {
    const double perMetre = pointsPerMetreOfPaper / scale;
    const double metres = study::roundedDown(80 / perMetre);
    const Vec2 end = start + Vec2(metres * perMetre, 0);
    page.line(start, end, 0.8, ink);
    for (const Vec2 tick : {start, (start + end) / 2.0, end}) page.line(tick, tick - Vec2(0, 4), 0.6, ink);
    page.text(fmt::format("{:g} m,  1:{:g}", metres, scale), end + Vec2(5, 0), 7, ink);
}

void drawNorth(const Page& page, Vec2 middle, Vec2 along) {
    const Vec2 tip = middle + 7.0 * along;
    page.line(middle - 10.0 * along, tip, 0.9, ink);
    for (const double side : {-3, 3}) page.line(tip, tip - 6.0 * along + side * Vec2(along.y, -along.x), 0.9, ink);
    page.text("N", middle + 13.0 * along + Vec2(0, 3), 8, ink, Align::Centre);
}

void drawCells(const Page& page, const Map& map, Vec2 origin, Vec2 cell) {
    // Each overlaps the next, or the paper would show between them.
    for (std::size_t i = 0; i < map.values.size(); ++i) {
        page.fill(origin + cell * Vec2(map.grid->readings[i].column, map.grid->readings[i].row), cell + 0.35,
                  toVector(map.legend.colorOf(map.values[i])));
    }

    const glm::ivec2 every(glm::ceil(Vec2(24, 14) / cell));
    for (std::size_t i = 0; i < map.values.size(); ++i) {
        const glm::ivec2 place(map.grid->readings[i].column, map.grid->readings[i].row);
        if (place % every != every / 2) continue;
        const bool dark = luminanceOf(toVector(map.legend.colorOf(map.values[i]))) < 0.2;
        const std::string text =
            std::abs(map.values[i]) < 1 ? fmt::format("{:.2f}", map.values[i]) : numberText(map.values[i]);
        page.text(text, origin + cell * (Vec2(place) + 0.5) + Vec2(0, 2), 5.5, dark ? paper : ink, Align::Centre);
    }
}

}  // namespace

void drawLegend(const Page& page, const Legend& legend, Vec2 corner, Vec2 size) {
    const double band = glm::min(size.x / static_cast<double>(legend.colors.size()), 34.0);
    const Vec2 start = corner + Vec2(0, size.y - 22);
    for (int i = 0; i < std::ssize(legend.colors); ++i)
        page.fill(start + Vec2(i * band, 0), {band + 0.3, 10}, toVector(legend.colors[i]));
    for (int i = 0; i < std::ssize(legend.bounds); ++i) {
        page.text(fmt::format("{:g}", legend.bounds[i]), start + Vec2((i + 1) * band, 19), 7, ink, Align::Centre,
                  band - 2);
    }
}

void drawMap(const Page& page, const Map& map, Vec2 corner, Vec2 size) {
    const Grid& grid = *map.grid;
    const Vec2 sides(glm::length(grid.across), glm::length(grid.down));
    const Vec2 extent = sides * Vec2(grid.cells.width, grid.cells.height);
    const Vec2 room = size - Vec2(0, captionRoom + footRoom);
    constexpr double wallRoom = 1;
    const double scale = scaleFor(extent + (grid.section.empty() ? 0 : wallRoom), room);
    const double perMetre = pointsPerMetreOfPaper / scale;
    const Vec2 origin = corner + Vec2(0, captionRoom) + (room - extent * perMetre) / 2.0;
    const auto along = [&](Vec3 offset) {
        return Vec2(glm::dot(offset, grid.across), glm::dot(offset, grid.down)) / sides;
    };
    const auto placeOf = [&](Vec3 point) { return origin + perMetre * along(point - grid.corner); };

    page.text(map.caption, corner + Vec2(0, 10), 10, ink, Align::Left, size.x);
    page.within(corner + Vec2(0, captionRoom), room, [&] {
        drawCells(page, map, origin, sides * perMetre);
        std::vector<std::array<Vec2, 2>> walls;
        for (const auto& [from, to] : grid.section) walls.push_back({placeOf(from), placeOf(to)});
        page.lines(walls, 0.8, ink);
        for (std::size_t i = 0; i < map.points.size(); ++i) {
            const Vec2 at = placeOf(map.points[i].position);
            page.line(at, at + 11.0 * along(map.points[i].normal), 1, ink);
            page.line(at, at, 11, ink);
            page.text(std::to_string(i + 1), at + Vec2(0, 2.3), 6.5, paper, Align::Centre, 9);
        }
    });

    const Vec2 foot = corner + Vec2(0, size.y - footRoom + 26);
    drawScaleBar(page, foot, scale);
    if (std::abs(grid.across.y) + std::abs(grid.down.y) < 0.1 * sides.y)
        drawNorth(page, foot + Vec2(size.x - 20, -6), glm::normalize(along(directionOf({map.north, 0}))));
    if (!map.values.empty()) drawLegend(page, map.legend, corner, size);
}

Legend legendOfChanges(const std::vector<double>& changes) {
    double most = 1e-6;
    for (const double change : changes) most = glm::max(most, std::abs(change));
    Legend legend;
    std::vector<double> steps{study::roundedDown(most / 1.5)};
    while (steps.size() < 4) steps.push_back(study::roundedDown(0.6 * steps.back()));
    for (const double step : steps) legend.bounds.push_back(-step);
    legend.bounds.insert(legend.bounds.end(), steps.rbegin(), steps.rend());
    for (int band = -4; band <= 4; ++band) {
        legend.colors.push_back(toColor(
            glm::pow(band < 0 ? Vec3(0.02, 0.1, 0.45) : Vec3(0.55, 0.03, 0.02), Vec3(std::abs(band) / 4.0)) * 0.92));
    }
    return legend;
}

}  // namespace airlight::daylight
