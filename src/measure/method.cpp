#include "measure/method.h"
#include <fmt/ranges.h>
#include "almanac/locality.h"
#include "scene/daylight.h"
#include "study/calendar.h"

namespace airlight::daylight {

namespace {

std::string skyTextOf(const Scene& scene) {
    const Sky& sky = scene.sky;
    if (sky.model == SkyModel::Overcast) return fmt::format("The CIE overcast sky of {:.0f} lx", sky.diffuseHorizontal);
    std::string text = "The scene's own sky";
    if (sky.model == SkyModel::Perez) {
        text = fmt::format("The Perez sky of {:.0f} lx diffuse and {:.0f} lx direct", sky.diffuseHorizontal,
                           sky.directNormal);
    }
    if (hasTime(scene)) text += " at " + scene.place->time;
    if (scene.sun && !scene.sun->hidden && scene.sun->azimuth && scene.sun->elevation) {
        text += fmt::format(", with the sun at azimuth {:.0f}\u00b0 and elevation {:.0f}\u00b0", *scene.sun->azimuth,
                            *scene.sun->elevation);
    }
    return text;
}

}  // namespace

std::string placeTextOf(const Scene& scene) {
    if (!scene.place || !almanac::isLocated(*scene.place)) return "Not given";
    const std::string city = scene.place->city.empty() ? "" : scene.place->city + ". ";
    return city + study::Calendar(scene, {}, false).placeText();
}

std::string methodTextOf(const Scene& scene, const MeasureOptions& options, std::uint64_t paths) {
    const std::string tracing =
        fmt::format(" Path tracing, with no limit on bounces: {} paths. Airlight {}.", paths, version());
    switch (options.metric) {
        case Metric::DaylightFactor:
            return "Illuminance over that in the open, under the CIE overcast sky, with the lamps off." + tracing;
        case Metric::Annual:
            return fmt::format(
                "Perez skies from {}, from 8:00 to 18:00 standard time, with the lamps off and no blinds. Daylight "
                "coefficients of 577 patches, and a ray to the sun in each hour.{}",
                scene.place->weather.filename().string(), tracing);
        case Metric::Glare:
            return skyTextOf(scene) + ". Wienold's DGP, from sources over 2000 cd/m\u00b2 in a fisheye of 180\u00b0." +
                   tracing;
        case Metric::SunHours:
            return fmt::format(
                "Hours a day on {}, minute by minute, with the sun as a point. Glass that passes a tenth of it casts "
                "no shade. Airlight {}.",
                study::Calendar(scene, {.dates = options.dates}, false).datesText(), version());
        default: return skyTextOf(scene) + ", and the lamps." + tracing;
    }
}

}  // namespace airlight::daylight
