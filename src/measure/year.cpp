#include "measure/year.h"
#include <tbb/parallel_for.h>
#include <numeric>
#include <set>
#include "almanac/locality.h"
#include "core/color.h"
#include "core/failure.h"
#include "measure/sky_patches.h"
#include "scene/daylight.h"

namespace airlight::daylight {

namespace {

// As IES LM-83 has them.
constexpr double firstHour = 8, lastHour = 18;
constexpr double autonomousLux = 300, sunlitLux = 1000;
constexpr double leastUsefulLux = 100, mostUsefulLux = 3000;

}  // namespace

Year::Hour Year::hourOf(Vec3 toSun, Daylight lux) {
    if (toSun.y <= 0) lux.direct = 0;
    Hour hour{toSun, lux.direct};
    if (lux.diffuse <= 0) return hour;
    const SkyPatches& patches = SkyPatches::get();
    const StandardSky sky(lux, toSun);
    double horizontal = 0;
    for (std::size_t i = 0; i < patches.size(); ++i) {
        horizontal += hour.luminances.emplace_back(sky.luminance(patches.directions[i])) * patches.directions[i].y *
                      patches.solidAngles[i];
    }
    for (float& luminance : hour.luminances) luminance *= static_cast<float>(lux.diffuse / horizontal);
    return hour;
}

Year::Year(const Scene& scene, const almanac::Weather& weather) {
    using namespace std::chrono_literals;
    const almanac::Locality locality(*scene.place);
    const almanac::Zone zone = almanac::Zone::named(weather.station.zone);
    std::vector<std::pair<almanac::Instant, almanac::SkyReport>> rows;
    std::set<int> days;
    for (const auto& [hours, report] : weather.skies) {
        const double ofDay = std::fmod(hours, 24);
        if (ofDay < firstHour || ofDay > lastHour || (!report.lux && !report.watts)) continue;
        const int day = static_cast<int>(hours / 24);
        const almanac::Date date = almanac::operator+(2000y / 1 / 1, day);
        days.insert(day);
        rows.emplace_back(zone.instantOf({date, ofDay * almanac::hour}), report);
        names.push_back(almanac::isoText(date).substr(5) + " " + almanac::clockText(ofDay * almanac::hour));
    }
    constexpr std::size_t fewestDays = 350;
    if (days.size() < fewestDays) {
        throw Failure({.message = fmt::format(
                           "it gives daylight for only {} days, and a year's figures need all of them", days.size()),
                       .file = scene.place->weather});
    }
    hoursEach_ = 365 * (lastHour - firstHour) / static_cast<double>(rows.size());

    hours_.resize(rows.size());
    tbb::parallel_for(std::size_t{0}, rows.size(), [&](std::size_t i) {
        const Bearing sun = almanac::picturedSun(locality.observer, rows[i].first);
        const Vec3 toSun = directionOf({sun.azimuth + northOf(scene), sun.elevation});
        hours_[i] = hourOf(toSun, *rows[i].second.daylight(toSun.y));
    });
}

void Year::evaluate(const reference::PathScene& world, const Ray& sensor, std::span<const float> coefficients,
                    Reading& reading, bool keepsHours) const {
    const SkyPatches& patches = SkyPatches::get();
    reference::Sampler sampler(world.scene.render.seed, 0);
    const double share = 1 / static_cast<double>(hours_.size());
    double sum = 0, directSum = 0;
    for (const Hour& hour : hours_) {
        double lux = std::transform_reduce(hour.luminances.begin(), hour.luminances.end(), coefficients.begin(), 0.0F);
        double direct = hour.direct * glm::max(glm::dot(sensor.direction, hour.toSun), 0.0);
        if (direct > 0) {
            direct *=
                luminanceOf(world.transmittance({sensor.origin, hour.toSun}, infinity, true, false, sampler).share);
        }
        if (hour.direct > 0) {
            for (const auto& [patch, part] : patches.around(hour.toSun))
                lux += hour.direct * part * coefficients[patches.size() + patch] / patches.solidAngles[patch];
        }
        lux += direct;
        sum += lux;
        directSum += direct;
        reading.autonomy += lux >= autonomousLux ? 100 * share : 0;
        reading.useful += lux >= leastUsefulLux && lux <= mostUsefulLux ? 100 * share : 0;
        reading.sunHours += direct > sunlitLux ? hoursEach_ : 0;
        if (keepsHours) reading.hourly.push_back(static_cast<float>(lux));
    }
    // The direct sun has no noise, and the rest has about that of the even sky.
    reading.error = reading.lux > 0 ? reading.error / reading.lux * (sum - directSum) * share : 0;
    reading.lux = sum * share;
}

}  // namespace airlight::daylight
