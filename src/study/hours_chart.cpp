#include "study/hours_chart.h"

#include <fmt/core.h>

#include <array>

#include "study/marks.h"

namespace airlight::study {
namespace {

void drawLegend(Canvas& canvas, double most, bool isMean) {
    const glm::ivec2 corner(margin, canvas.picture.size.height - footHeight + 34);
    const int length = std::min(canvas.picture.size.width - 320, 560);
    canvas.text(isMean ? "Mean hours a day" : "Hours", Vec2(corner) - Vec2(0, 8), 15, ink);
    for (int x = 0; x < length; ++x) canvas.fill(corner + glm::ivec2(x, 0), {1, 16}, rampAt(x / (length - 1.0)));
    const double stride = glm::max(roundedDown(most * 75 / length), 0.5);
    for (int tick = 0; tick * stride <= most; ++tick) {
        const Vec2 at = Vec2(corner) + Vec2(length * tick * stride / most, 16);
        canvas.line(at, at + Vec2(0, 4), 1, ink);
        canvas.text(fmt::format("{:g}", tick * stride), at + Vec2(0, 19), 15, ink, Align::Centre);
    }
}

}  // namespace

Picture chartOf(const SunHours& study, const SensorGrid& grid, const Calendar& calendar,
                const std::vector<Point>& points, std::optional<double> plane) {
    const auto [width, height] = study.size;
    Canvas canvas({std::max(width + (2 * margin), leastWidth), headingHeight + height + footHeight}, paper);
    drawHeading(canvas, "Direct sun, " + calendar.datesText(),
                fmt::format("{},  {:.1f} h in the open,  steps of {:g} min{}", calendar.placeText(), study.daylight,
                            calendar.step / 60, plane ? fmt::format(",  at y = {:g} m", *plane) : ""));
    const double most = glm::max(std::ceil(study.daylight), 1.0);
    const glm::ivec2 corner(margin, headingHeight);
    for (int i = 0; i < width * height; ++i) {
        const Sensor& sensor = grid.sensors[i];
        const Vec3 color = sensor.isSky() ? Vec3(0.85) : rampAt(study.hours[i] / most);
        canvas.set(corner + glm::ivec2(i % width, i / width), color * (sensor.outlined ? (plane ? 0.02 : 0.4) : 1));
    }
    drawPoints(canvas, points, grid, corner, study.size);
    drawLegend(canvas, most, study.days > 1);
    drawNorthAndScale(canvas, grid.eye, study.size);
    return canvas.picture;
}

}  // namespace airlight::study
