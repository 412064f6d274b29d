#include <algorithm>

#include "core/limits.h"
#include "scene/daylight.h"
#include "study/calendar.h"
#include "study/marks.h"

namespace airlight {
namespace {

using namespace study;

constexpr int gap = 12, captionHeight = 30;

/// Pale, as a card model is, so that shadows read on every material.
glm::vec3 paintOf(const Sensor& sensor, Vec3 toSun, double lit) {
    const Vec3 card = glm::mix(Vec3(1), Vec3(sensor.color), 0.3);
    const Vec3 shade = Vec3(0.25, 0.29, 0.4) * (0.85 + (0.15 * sensor.normal.y));
    const double facing = glm::max(glm::dot(Vec3(sensor.normal), toSun), 0.0);
    return card * (shade + lit * Vec3(0.75, 0.69, 0.52) * (0.72 + (0.28 * std::sqrt(facing)))) *
           (sensor.outlined ? 0.12 : 1);
}

/// The grid has twice the panel's pixels each way.
void drawPanel(Canvas& canvas, glm::ivec2 corner, const Context& context, const SensorGrid& grid,
               std::optional<Vec3> toSun) {
    std::vector<glm::vec3> colors(grid.sensors.size(), skyColor * (toSun ? 1 : 0.3));
    forEachTile(grid, {}, [&](std::span<const Sensor* const> sensors) {
        std::vector<float> shares(sensors.size());
        if (toSun) context.light(sensors, *toSun, shares);
        for (std::size_t i = 0; i < sensors.size(); ++i)
            colors[sensors[i] - grid.sensors.data()] = paintOf(*sensors[i], toSun.value_or(Vec3(0)), shares[i]);
    });
    const std::size_t width = grid.size.width;
    for (int y = 0; y < grid.size.height; y += 2) {
        for (int x = 0; x < grid.size.width; x += 2) {
            const glm::vec3* four = &colors[(y * width) + x];
            canvas.set(corner + glm::ivec2(x, y) / 2, (four[0] + four[1] + four[width] + four[width + 1]) / 4.0F);
        }
    }
}

void drawCaption(Canvas& canvas, Vec2 start, int width, const std::string& when, const std::string& sun) {
    const double height = 16 * glm::min(width / canvas.widthOf(when + "    " + sun, 16), 1.0);
    canvas.text(when, start, height, ink);
    canvas.text(sun, start + Vec2(width, 0), height, faintInk, Align::Right);
}

std::string sunText(const SkyPosition& sun, bool up) {
    return up ? fmt::format("azimuth {:.0f}\u00b0, elevation {:.1f}\u00b0", sun.azimuth, sun.elevation)
              : "the sun is down";
}

Picture drawSheet(const Scene& scene, const StudyOptions& options, AssetLibrary& library, const Progress& progress) {
    if (options.plane) reject("a plane is for sun hours, and a shadow sheet shows surfaces");
    const Calendar calendar(scene, options, true);
    const StudyView view = options.view.value_or(StudyView::Plan);
    constexpr int usualWidth = 560;
    const Size panel = options.size.value_or(
        Size{usualWidth, view == StudyView::Plan
                             ? usualWidth * 3 / 4
                             : std::max(usualWidth * scene.render.size.height / scene.render.size.width, 1)});
    if (std::min(panel.width, panel.height) < 1) reject("a panel cannot be {}x{}", panel.width, panel.height);

    // One date's many times wrap onto further rows.
    std::vector<std::vector<std::optional<Instant>>> rows;
    std::size_t longest = 0;
    for (const StudiedDay& studied : calendar.days) {
        longest = std::max(longest, rows.emplace_back(calendar.instantsOn(studied.date)).size());
        limits::require(longest * calendar.days.size(), limits::sheetPanels, "panels");
    }
    const int columns = static_cast<int>(longest > 6 ? (longest + 1) / ((longest + 5) / 6) : longest);
    const int linesPerDate = (static_cast<int>(longest) + columns - 1) / columns;
    const glm::ivec2 stride(panel.width + gap, panel.height + captionHeight + gap);
    const double width = glm::max<double>((2.0 * margin) + (1.0 * columns * stride.x) - gap, leastWidth);
    const double height = headingHeight + (1.0 * linesPerDate * stride.y * std::ssize(rows)) + footHeight;
    limits::require(static_cast<std::size_t>(width * height), limits::picturePixels, "pixels in the sheet");
    limits::require(std::size_t{4} * panel.width * panel.height, limits::picturePixels, "samples in a panel");

    const Context context(scene, view, library);
    const SensorGrid grid = context.sensorGrid({2 * panel.width, 2 * panel.height}, std::nullopt);
    Canvas canvas({static_cast<int>(width), static_cast<int>(height)}, paper);
    drawHeading(canvas, "Shadows", calendar.placeText());
    drawNorthAndScale(canvas, grid.eye, panel);
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (int i = 0; i < std::ssize(rows[row]); ++i) {
            report(progress, (row + (1.0 * i / std::ssize(rows[row]))) / std::ssize(rows), "study");
            const glm::ivec2 corner = glm::ivec2(margin, headingHeight + captionHeight) +
                                      stride * glm::ivec2(i % columns, (row * linesPerDate) + (i / columns));
            const std::optional<Instant> instant = rows[row][i];
            const SkyPosition sun =
                instant ? sunAt(calendar.locality.observer, *instant) : SkyPosition{.geometricElevation = -90};
            const bool up = sun.geometricElevation > almanac::risingElevation - 1e-3;
            drawPanel(canvas, corner, context, grid, up ? std::optional(calendar.toSun(*instant)) : std::nullopt);
            drawPoints(canvas, scene.points, grid, corner, panel);
            const almanac::WallTime wall =
                instant ? calendar.locality.zone.wallTimeOf(*instant) : almanac::WallTime{calendar.days[row].date};
            drawCaption(canvas, Vec2(corner) - Vec2(0, 8), panel.width,
                        almanac::longText(wall.date) + (instant ? ",  " + almanac::clockText(wall.seconds) : ""),
                        instant ? sunText(sun, up) : "no such time on this day");
        }
    }
    return canvas.picture;
}

}  // namespace

Result<Picture> shadowSheet(const Scene& scene, const StudyOptions& options, const Assets& assets,
                            const Progress& progress) {
    return capture([&] { return drawSheet(unwrap(momentOf(scene, assets)), options, libraryOf(assets), progress); });
}

}  // namespace airlight
