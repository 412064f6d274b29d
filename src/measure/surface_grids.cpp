#include <airlight/daylight.h>
#include <airlight/values.h>
#include <glm/ext/scalar_common.hpp>
#include <glm/ext/vector_common.hpp>
#include <set>
#include "core/limits.h"
#include "core/text.h"
#include "measure/layout.h"

namespace airlight::daylight {

namespace {

/// Triangles that face about one way.
struct Facing {
    Vec3 normal;
    std::vector<glm::dmat3> triangles{};
};

/// Its own, its material's, and those of the nodes above it.
std::vector<std::string> namesOf(const Site& site, const Instance& instance) {
    std::vector<std::string> names{site.nameOf(instance), site.flatScene.surfaces[instance.surface].name};
    for (int node = instance.node; node >= 0;) {
        const ModelNode& each = site.models.at(instance.owner)->nodes[node];
        names.push_back(each.name);
        node = each.parent;
    }
    return names;
}

std::vector<glm::dmat3> trianglesNamed(const Site& site, const std::string& surface) {
    std::vector<glm::dmat3> triangles;
    std::set<std::string> known;
    for (const Instance& instance : site.flatScene.instances) {
        const std::vector<std::string> names = namesOf(site, instance);
        known.insert(names.begin(), names.end());
        if (std::ranges::any_of(
                names, [&](const std::string& name) { return !name.empty() && lowercase(name) == lowercase(surface); }))
            site.forEachTriangle(instance, [&](const glm::dmat3& corners) { triangles.push_back(corners); });
    }
    if (!triangles.empty()) return triangles;

    // A building has hundreds.
    constexpr std::size_t mostOffered = 12;
    known.erase("");
    std::vector<std::string_view> offered(known.begin(), known.end());
    std::ranges::stable_partition(
        offered, [&](std::string_view name) { return lowercase(name).find(lowercase(surface)) != std::string::npos; });
    std::string remedy = suggest(surface, offered);
    if (offered.size() > mostOffered && !remedy.ends_with('?'))
        remedy = suggest(surface, std::span(offered).first(mostOffered)) + ", and others";
    throw Failure(
        {.message = fmt::format("no shape, node or material that shows is named \"{}\"", surface), .remedy = remedy});
}

std::vector<Facing> facingsOf(std::vector<glm::dmat3> triangles) {
    std::ranges::stable_sort(triangles, std::greater(),
                             [](const glm::dmat3& corners) { return glm::length(areaOf(corners)); });
    std::vector<Facing> facings;
    for (const glm::dmat3& corners : triangles) {
        const Vec3 normal = glm::normalize(areaOf(corners));
        const auto facing =
            std::ranges::find_if(facings, [&](const Facing& each) { return glm::dot(each.normal, normal) > 0.75; });
        (facing != facings.end() ? *facing : facings.emplace_back(Facing{normal})).triangles.push_back(corners);
    }
    return facings;
}

/// Across, down and out, as one who looks at it sees them.
glm::dmat3 axesOf(Vec3 normal) {
    const Vec3 across = glm::normalize(std::abs(normal.y) > 0.99 ? Vec3(1, 0, 0) - normal * normal.x
                                                                 : glm::cross(Vec3(0, 1, 0), normal));
    return {across, glm::cross(across, normal), normal};
}

/// Each cell takes the outermost triangle at its middle.
void rasterize(const glm::dmat3& corners, const Grid& grid, const glm::dmat3& axes,
               std::map<std::pair<int, int>, Reading>& cells) {
    const Vec2 side(glm::length(grid.across), glm::length(grid.down));
    const auto flat = [&](int i) { return Vec2((corners[i] - grid.corner) * axes) / side; };
    const glm::dmat2 toWeights = glm::inverse(glm::dmat2(flat(1) - flat(0), flat(2) - flat(0)));
    const glm::ivec2 first(glm::ceil(glm::min(flat(0), flat(1), flat(2)) - 0.5));
    const glm::ivec2 last(glm::floor(glm::max(flat(0), flat(1), flat(2)) - 0.5));
    const Vec3 normal = glm::normalize(areaOf(corners));
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            const Vec2 weights = toWeights * (Vec2(column, row) + 0.5 - flat(0));
            if (glm::min(weights.x, weights.y, 1 - weights.x - weights.y) < -1e-9) continue;
            const Reading reading{.position = corners * Vec3(1 - weights.x - weights.y, weights),
                                  .normal = normal,
                                  .column = column,
                                  .row = row,
                                  .area = side.x * side.y / glm::dot(normal, axes[2])};
            Reading& known = cells.try_emplace({row, column}, reading).first->second;
            if (glm::dot(reading.position - known.position, axes[2]) > 0) known = reading;
        }
    }
}

Grid gridOn(const Site& site, const Facing& facing, double spacing) {
    const glm::dmat3 axes = axesOf(facing.normal);
    Bounds extent;
    for (const glm::dmat3& corners : facing.triangles) {
        for (int i = 0; i < 3; ++i) extent.add(corners[i] * axes);
    }
    // Cells stretch a little, so that they cover the surface exactly.
    const Vec2 count = glm::max(glm::round(Vec2(extent.size()) / spacing), 1.0);
    limits::require(static_cast<std::size_t>(glm::min(count.x * count.y, 1e18)), limits::gridCells, "cells in a grid");
    Grid grid{.cells = {static_cast<int>(count.x), static_cast<int>(count.y)},
              .corner = axes * Vec3(Vec2(extent.low), extent.high.z),
              .across = axes[0] * (extent.size().x / count.x),
              .down = axes[1] * (extent.size().y / count.y)};

    std::map<std::pair<int, int>, Reading> cells;
    for (const glm::dmat3& corners : facing.triangles) rasterize(corners, grid, axes, cells);
    const double ground =
        site.scene.ground.enabled ? groundHeight(site.scene, site.flatScene.bounds).value_or(-infinity) : -infinity;
    for (const auto& [cell, reading] : cells) {
        const Vec3 lifted =
            reading.position + reading.normal * glm::max(2 * site.clearanceAt(reading.position), 0.02 * spacing);
        if (lifted.y > ground && !site.isInSolid(lifted)) grid.readings.push_back(reading);
    }
    return grid;
}

}  // namespace

std::vector<Grid> gridsOn(const Site& site, const std::string& surface, std::optional<double> spacing) {
    const std::vector<glm::dmat3> triangles = trianglesNamed(site, surface);
    Bounds bounds;
    for (const glm::dmat3& corners : triangles) {
        for (int i = 0; i < 3; ++i) bounds.add(corners[i]);
    }
    const double length = largest(bounds.size());
    std::vector<Grid> grids;
    double largestArea = 0;
    for (const Facing& facing : facingsOf(triangles)) {
        Grid grid = gridOn(site, facing, spacing.value_or(glm::clamp(usualSpacing, length / 60, length / 6)));
        if (grid.readings.empty()) continue;
        grid.name = fmt::format("{}, facing {}", surface, facingText(facing.normal, northOf(site.scene)));
        double area = 0;
        for (const Reading& reading : grid.readings) area += reading.area;
        largestArea = glm::max(largestArea, area);
        // The edges of a slab are not what is meant.
        if (area > 0.15 * largestArea) grids.push_back(std::move(grid));
    }
    if (grids.empty()) reject("all of \"{}\" is covered by other solids", surface);
    return grids;
}

}  // namespace airlight::daylight
