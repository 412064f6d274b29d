#include <tbb/parallel_for.h>
#include "core/limits.h"
#include "measure/layout.h"

namespace airlight::daylight {

namespace {

constexpr double deskHeight = 0.8, headroom = 1.1;

enum class Standing : std::uint8_t { Buried, Outdoors, Indoors };

/// Centred on the rectangle, so that it is as near one wall as the other.
Grid levelGridOver(const Bounds& bounds, double y, double spacing) {
    const Vec2 cells = glm::max(glm::round(Vec2(bounds.size().x, bounds.size().z) / spacing), 1.0);
    limits::require(static_cast<std::size_t>(glm::min(cells.x * cells.y, 1e18)), limits::gridCells, "cells in a grid");
    const Vec3 middle = bounds.centre();
    return {.name = fmt::format("Plane at {:g} m", y),
            .cells = {static_cast<int>(cells.x), static_cast<int>(cells.y)},
            .corner = {middle.x - (cells.x * spacing / 2), y, middle.z - (cells.y * spacing / 2)},
            .across = {spacing, 0, 0},
            .down = {0, 0, spacing}};
}

Vec3 middleOfCell(const Grid& grid, int index) {
    const auto [row, column] = std::div(index, grid.cells.width);
    return grid.corner + (column + 0.5) * grid.across + (row + 0.5) * grid.down;
}

std::vector<Standing> survey(const Site& site, const Grid& grid) {
    std::vector<Standing> cells(static_cast<std::size_t>(grid.cells.width) * grid.cells.height);
    tbb::parallel_for(0, static_cast<int>(cells.size()), [&](int i) {
        Vec3 point = middleOfCell(grid, i);
        point.y += site.clearanceAt(point);
        if (!site.isInSolid(point)) cells[i] = site.isIndoors(point) ? Standing::Indoors : Standing::Outdoors;
    });
    return cells;
}

/// That gives no more than about so many cells.
double spacingFor(const Bounds& bounds, double cells) {
    return glm::max(std::sqrt(bounds.size().x * bounds.size().z / cells),
                    glm::max(bounds.size().x, bounds.size().z) / cells);
}

/// Of the levels that have most area, the one with most room over it.
double usualHeight(const Site& site) {
    std::map<double, double> areas;
    for (const Instance& instance : site.flatScene.instances) {
        site.forEachTriangle(instance, [&](const glm::dmat3& corners) {
            if (const Vec3 area = areaOf(corners); std::abs(area.y) > 0.999 * glm::length(area))
                areas[std::round(100 * corners[0].y) / 100] += std::abs(area.y);
        });
    }
    std::vector<std::pair<double, double>> levels(areas.begin(), areas.end());
    std::ranges::stable_sort(levels, std::greater(), &std::pair<double, double>::second);
    levels.resize(std::min<std::size_t>(levels.size(), 12));
    const std::optional<double> ground = groundHeight(site.scene, site.flatScene.bounds);
    if (ground) levels.emplace_back(*ground, 0);
    std::ranges::sort(levels);

    double best = ground.value_or(site.bounds().empty() ? 0 : site.bounds().low.y);
    int most = 0;
    for (const auto& [level, area] : site.bounds().empty() ? decltype(levels)() : levels) {
        const Grid grid =
            levelGridOver(site.bounds(), level + deskHeight, glm::max(spacingFor(site.bounds(), 2000), 1e-3));
        const std::vector<Standing> cells = survey(site, grid);
        int count = 0;
        for (int i = 0; i < std::ssize(cells); ++i) {
            const Vec3 point = middleOfCell(grid, i);
            const double drop =
                glm::min(site.firstHit({point, {0, -1, 0}}).distance, point.y - ground.value_or(-infinity));
            count += cells[i] == Standing::Indoors && std::abs(drop - deskHeight) < 0.011 &&
                             site.firstHit({point, {0, 1, 0}}, headroom).instance == nullptr
                         ? 1
                         : 0;
        }
        // An upper floor must be clearly larger.
        if (count > 1.2 * most) std::tie(most, best) = std::pair(count, level);
    }
    return most > 0 ? best + deskHeight : best;
}

std::vector<std::array<Vec3, 2>> sectionAt(const Site& site, double y) {
    std::vector<std::array<Vec3, 2>> lines;
    for (std::size_t i = 0; i < site.flatScene.instances.size(); ++i) {
        if (y < site.flatScene.instanceBounds[i].low.y || y > site.flatScene.instanceBounds[i].high.y) continue;
        site.forEachTriangle(site.flatScene.instances[i], [&](const glm::dmat3& corners) {
            std::vector<Vec3> ends;
            for (int edge = 0; edge < 3; ++edge) {
                const Vec3 from = corners[edge], to = corners[(edge + 1) % 3];
                if ((from.y > y) != (to.y > y)) ends.push_back(glm::mix(from, to, (y - from.y) / (to.y - from.y)));
            }
            if (ends.size() == 2) lines.push_back({ends[0], ends[1]});
        });
    }
    return lines;
}

/// Round the rooms at that height, or empty.
Bounds roomsAt(const Site& site, double y) {
    Bounds rooms;
    if (site.bounds().empty()) return rooms;
    const Grid coarse = levelGridOver(site.bounds(), y, glm::max(spacingFor(site.bounds(), 10000), 1e-3));
    const std::vector<Standing> cells = survey(site, coarse);
    const auto addSide = [&](Vec3 point, Vec3 side) {
        const double reach = 2 * coarse.across.x;
        const double distance = site.firstHit({point, side}, reach).distance;
        rooms.add(point + side * (distance < reach ? distance : 0));
    };
    for (int i = 0; i < std::ssize(cells); ++i) {
        if (cells[i] != Standing::Indoors) continue;
        for (const Vec3 side : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)})
            addSide(middleOfCell(coarse, i), side);
    }
    return rooms;
}

/// With room for the shadows of what stands on it.
Bounds openSiteOf(const Site& site) {
    Bounds bounds = site.bounds();
    for (const Light& lamp : site.scene.lights) {
        if (lamp.kind == LightKind::Directional || lamp.hidden) continue;
        bounds.add(lamp.position);
        bounds.add(Vec3(lamp.position.x, groundHeight(site.scene, site.flatScene.bounds).value_or(lamp.position.y),
                        lamp.position.z));
    }
    if (bounds.empty()) return {Vec3(-5), Vec3(5)};
    const double margin = site.scene.ground.enabled ? bounds.size().y : 0;
    return {bounds.low - margin, bounds.high + margin};
}

}  // namespace

Grid workPlaneOf(const Site& site, const MeasureOptions& options) {
    const double y = options.plane ? *options.plane : usualHeight(site);
    Bounds extent;
    if (const auto& area = options.area) {
        extent.add(Vec3((*area)[0], y, (*area)[1]));
        extent.add(Vec3((*area)[2], y, (*area)[3]));
    } else {
        extent = roomsAt(site, y);
    }
    const bool onlyRooms = !options.area && !extent.empty();
    if (extent.empty()) extent = openSiteOf(site);

    Grid grid = levelGridOver(
        extent, y,
        options.grid.value_or(usualSpacing * glm::max(std::ceil(spacingFor(extent, 4000) / usualSpacing), 1.0)));
    const std::vector<Standing> cells = survey(site, grid);
    for (int i = 0; i < std::ssize(cells); ++i) {
        if (cells[i] < (onlyRooms ? Standing::Indoors : Standing::Outdoors)) continue;
        grid.readings.push_back({.position = middleOfCell(grid, i),
                                 .column = i % grid.cells.width,
                                 .row = i / grid.cells.width,
                                 .area = grid.across.x * grid.down.z});
    }
    if (grid.readings.empty()) reject("every cell of the plane at y = {:g} lies within a solid", y);
    grid.section = sectionAt(site, y + site.clearanceAt(grid.corner));
    return grid;
}

Grid planRound(const Site& site, const std::vector<Reading>& points) {
    Bounds extent;
    for (const Reading& point : points) extent.add(point.position);
    const double y = points.front().position.y + 0.01;
    std::vector<std::array<Vec3, 2>> section = sectionAt(site, y);
    const Bounds near{extent.low - 10.0, extent.high + 10.0};
    for (const auto& ends : section) {
        for (const Vec3 end : ends) extent.add(glm::clamp(end, near.low, near.high));
    }
    Grid plan = levelGridOver(extent, y, glm::max(spacingFor(extent, 1000), 0.1));
    plan.section = std::move(section);
    return plan;
}

}  // namespace airlight::daylight
