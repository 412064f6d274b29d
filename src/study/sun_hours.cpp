#include <tbb/parallel_for.h>

#include <cmath>

#include "core/limits.h"
#include "study/hours_chart.h"
#include "study/marks.h"

namespace airlight {
namespace {

using namespace study;
using almanac::hour;

/// Behind glass that lets less through, a place counts as shaded.
constexpr float leastShare = 0.1F;

struct Step {
    Instant from, until;
    Vec3 toSun;
};

/// Each span is cut into equal steps, so that their lengths add up to it.
std::vector<Step> stepsOn(const Calendar& calendar, almanac::Date date, double longest) {
    std::vector<Step> steps;
    for (const auto& [from, until] : calendar.spansOn(date)) {
        const int count = static_cast<int>(std::ceil((until - from) / longest));
        for (int i = 0; i < count; ++i) {
            steps.push_back(
                {glm::mix(from, until, 1.0 * i / count), glm::mix(from, until, (i + 1.0) / count), Vec3(0)});
        }
    }
    tbb::parallel_for(std::size_t{0}, steps.size(),
                      [&](std::size_t i) { steps[i].toSun = calendar.toSun((steps[i].from + steps[i].until) / 2); });
    return steps;
}

PointDay dayAt(const Sensor& sensor, const Context& context, const std::vector<Step>& steps,
               const almanac::Zone& zone) {
    PointDay found;
    std::vector<std::pair<Instant, Instant>> lit;
    for (const Step& step : steps) {
        std::array<float, 1> share{};
        context.light(std::array{&sensor}, step.toSun, share);
        if (share[0] < leastShare) continue;
        found.hours += (step.until - step.from) / hour;
        if (lit.empty() || lit.back().second != step.from) lit.emplace_back(step.from, step.until);
        lit.back().second = step.until;
    }
    for (const auto& [from, until] : lit) found.intervals.emplace_back(zone.format(from), zone.format(until));
    return found;
}

std::vector<PointDay> pointDaysOf(const std::vector<Point>& points, const Context& context, const Calendar& calendar,
                                  const Progress& progress) {
    if (points.empty()) return {};
    std::vector<PointDay> days(points.size() * calendar.days.size());
    for (std::size_t day = 0; day < calendar.days.size(); ++day) {
        report(progress, 0, "study");
        constexpr double minute = 60;
        const std::vector<Step> steps = stepsOn(calendar, calendar.days[day].date, minute);
        tbb::parallel_for(std::size_t{0}, points.size(), [&](std::size_t i) {
            if (points[i].hidden) return;
            PointDay& found = days[(i * calendar.days.size()) + day];
            if (!context.buries(points[i]))
                found = dayAt(context.sensorAt(points[i]), context, steps, calendar.locality.zone);
            found.point = nameOf(points, i);
            found.date = almanac::isoText(calendar.days[day].date);
        });
    }
    std::erase_if(days, [](const PointDay& each) { return each.point.empty(); });
    return days;
}

SunHours countHours(const Scene& scene, const StudyOptions& options, AssetLibrary& library, const Progress& progress) {
    const Calendar calendar(scene, options, false);
    SunHours study{options.size.value_or(scene.render.size)};
    if (std::min(study.size.width, study.size.height) < 1)
        reject("a map cannot be {}x{}", study.size.width, study.size.height);
    limits::require(static_cast<std::size_t>(study.size.width) * study.size.height, limits::picturePixels, "pixels");
    if (!(std::abs(options.plane.value_or(0)) <= limits::distance))
        reject("the plane cannot lie at y = {}", *options.plane);

    for (const StudiedDay& day : calendar.days) study.days += day.days;
    std::vector<std::pair<Vec3, double>> suns;
    for (const StudiedDay& day : calendar.days) {
        report(progress, 0, "study");
        for (const Step& step : stepsOn(calendar, day.date, calendar.step)) {
            study.daylight +=
                suns.emplace_back(step.toSun, (step.until - step.from) / hour * day.days / study.days).second;
        }
    }

    const Context context(scene, options.view.value_or(options.plane ? StudyView::Plan : StudyView::Camera), library);
    study.points = pointDaysOf(scene.points, context, calendar, progress);
    const SensorGrid grid = context.sensorGrid(study.size, options.plane);
    study.hours.assign(grid.sensors.size(), NAN);
    study.position.assign(3 * grid.sensors.size(), NAN);
    forEachTile(grid, progress, [&](std::span<const Sensor* const> sensors) {
        std::vector<float> shares(sensors.size());
        std::vector<double> sums(sensors.size());
        for (const auto& [toSun, hours] : suns) {
            context.light(sensors, toSun, shares);
            for (std::size_t i = 0; i < sensors.size(); ++i) sums[i] += shares[i] < leastShare ? 0 : hours;
        }
        for (std::size_t i = 0; i < sensors.size(); ++i) {
            const std::size_t pixel = sensors[i] - grid.sensors.data();
            study.hours[pixel] = static_cast<float>(sums[i]);
            std::copy_n(&sensors[i]->position.x, 3, &study.position[3 * pixel]);
        }
    });
    study.chart = chartOf(study, grid, calendar, scene.points, options.plane);
    return study;
}

}  // namespace

Result<SunHours> sunHours(const Scene& scene, const StudyOptions& options, const Assets& assets,
                          const Progress& progress) {
    return capture([&] { return countHours(unwrap(momentOf(scene, assets)), options, libraryOf(assets), progress); });
}

}  // namespace airlight
