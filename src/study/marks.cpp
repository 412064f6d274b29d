#include "study/marks.h"

#include "core/color.h"
#include "core/failure.h"
#include "image/fonts.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

namespace airlight::study {
namespace {

Vec2 pixelOf(Vec2 screen, Size size) { return (screen * Vec2(0.5, -0.5) + 0.5) * Vec2(size.width, size.height); }

/// By all the pixels round it, so that a point on a slanting surface or an edge is in sight.
bool isCovered(Vec3 point, Vec2 screen, const SensorGrid& grid) {
    const glm::ivec2 pixel = pixelOf(screen, grid.size);
    const double distance = glm::distance(point, grid.eye.rayThrough(screen).origin);
    const glm::ivec2 last(grid.size.width - 1, grid.size.height - 1);
    for (int i = 0; i < 9; ++i) {
        const glm::ivec2 near = glm::clamp(pixel + glm::ivec2(i % 3, i / 3) - 1, glm::ivec2(0), last);
        if (grid.sensors[(near.y * grid.size.width) + near.x].distance > 0.995 * distance) return false;
    }
    return true;
}

}  // namespace

Vec3 rampAt(double share) {
    const std::array<Vec3, 6> codes{
        {{36, 40, 92}, {62, 92, 168}, {58, 158, 168}, {150, 196, 110}, {250, 208, 84}, {255, 244, 190}}};
    const double place = glm::clamp(share, 0.0, 0.999999) * (codes.size() - 1);
    const Vec3 code = glm::mix(codes.at(static_cast<std::size_t>(place)), codes.at(static_cast<std::size_t>(place) + 1),
                               glm::fract(place)) /
                      255.0;
    return {linearFromSrgb(code.r), linearFromSrgb(code.g), linearFromSrgb(code.b)};
}

double roundedDown(double number) {
    const double power = std::pow(10, std::floor(std::log10(number)));
    return power * (number >= 5 * power ? 5 : (number >= 2 * power ? 2 : 1));
}

std::string nameOf(const std::vector<Point>& points, std::size_t index) {
    return points[index].name.empty() ? fmt::format("Point {}", index + 1) : points[index].name;
}

void drawHeading(Canvas& canvas, std::string_view title, std::string_view subtitle) {
    const auto fitted = [&](std::string_view words, double height) {
        return height * glm::min((canvas.picture.size.width - (2.0 * margin)) / canvas.widthOf(words, height), 1.0);
    };
    canvas.text(title, {margin, 42}, fitted(title, 26), ink);
    canvas.text(subtitle, {margin, 66}, fitted(subtitle, 16), faintInk);
}

void drawNorthAndScale(Canvas& canvas, const Viewpoint& eye, Size map) {
    const Vec2 middle(canvas.picture.size.width - margin - 30, canvas.picture.size.height - (footHeight / 2.0));
    if (eye.projection == Projection::Equirect) return;
    // As on a map that is held facing the camera's way.
    const Vec3 north = directionOf({eye.north, 0});
    const Vec2 along = glm::normalize(
        Vec2(glm::dot(north, eye.basis[0]), glm::dot(north, glm::cross(eye.basis[0], Vec3(0, 1, 0))) + 1e-9));
    const Vec2 aside(along.y, -along.x);
    const Vec2 tip = middle + 16.0 * along;
    canvas.line(middle - 22.0 * along, tip, 2, ink);
    for (const double side : {-6, 6}) canvas.line(tip, tip - 13.0 * along + side * aside, 2, ink);
    canvas.text("N", middle + 27.0 * along + Vec2(0, 6), 17, ink, Align::Centre);
    if (eye.projection != Projection::Orthographic) return;

    const double pixelsPerMetre = map.height / eye.height;
    const double metres = roundedDown(150 / pixelsPerMetre);
    const Vec2 end = middle - Vec2(56, 0);
    const Vec2 start = end - Vec2(metres * pixelsPerMetre, 0);
    canvas.line(start, end, 2, ink);
    for (const Vec2 tick : {start, (start + end) / 2.0, end}) canvas.line(tick, tick - Vec2(0, 7), 1.5, ink);
    canvas.text("0", start + Vec2(0, 20), 15, ink, Align::Centre);
    canvas.text(fmt::format("{:g} m", metres), end + Vec2(0, 20), 15, ink, Align::Centre);
}

void drawPoints(Canvas& canvas, const std::vector<Point>& points, const SensorGrid& grid, glm::ivec2 corner, Size map) {
    constexpr double textHeight = 15;
    const Viewpoint& eye = grid.eye;
    std::map<std::pair<int, int>, int> labelsNear;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::optional<Vec2> screen = eye.screenOf(points[i].position - eye.position);
        if (points[i].hidden || !screen || glm::max(std::abs(screen->x), std::abs(screen->y)) > 1) continue;
        const Vec2 pixel = pixelOf(*screen, map);
        const Vec2 at = Vec2(corner) + pixel;
        const bool covered = isCovered(points[i].position, *screen, grid);
        canvas.line(at, at, 11, paper);
        canvas.line(at, at, 7, ink);
        if (covered) canvas.line(at, at, 4, paper);
        const std::string name = nameOf(points, i) + (covered ? " (out of sight)" : "");
        const Align align = screen->x > 0.5 ? Align::Right : Align::Left;
        // The storeys of a house share their place on a plan.
        const glm::ivec2 cell(pixel / textHeight);
        const int line = labelsNear[{cell.x, cell.y}]++;
        const Vec2 anchor = at + Vec2(align == Align::Left ? 9 : -9, 5 + (line * textHeight));
        for (const Vec2 halo : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)})
            canvas.text(name, anchor + halo, textHeight, paper, align);
        canvas.text(name, anchor, textHeight, ink, align);
    }
}

}  // namespace airlight::study

airlight::Result<bool> airlight::canLabel(std::string_view name) {
    return capture([&] { return std::ranges::count(Fonts().glyphsOf(name, 1), 0, &Glyph::index) == 0; });
}
