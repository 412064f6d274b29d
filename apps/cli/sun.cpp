#include <airlight/scene_file.h>
#include <fmt/core.h>

#include "commands.h"
#include "errors.h"

namespace airlight::cli {
namespace {

/// An error names the flag, and not the scene key that it stands for.
template <class T>
T byFlag(Result<T> result) {
    if (!result && result.error().key.starts_with("place.")) {
        std::string& key = result.error().key;
        key = "--" + key.substr(6, key.ends_with("latitude") || key.ends_with("longitude") ? 3 : std::string::npos);
    }
    return unwrap(std::move(result));
}

template <class T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

Json jsonOf(const SkyPosition& body) {
    return {{"azimuth", body.azimuth},
            {"elevation", body.elevation},
            {"geometric_elevation", body.geometricElevation},
            {"distance", body.distance}};
}

std::string phaseName(const Almanac& page) {
    if (page.moonPhase < 0.02 || page.moonPhase > 0.98) return page.moonPhase < 0.5 ? "new" : "full";
    if (std::abs(page.moonPhase - 0.5) < 0.06) return page.moonWaxes ? "first quarter" : "last quarter";
    return fmt::format("{} {}", page.moonWaxes ? "waxing" : "waning", page.moonPhase < 0.5 ? "crescent" : "gibbous");
}

Json jsonOf(const Almanac& page) {
    const auto twilight = [](const Passage& passage) {
        return Json{{"dawn", orNull(passage.morning)}, {"dusk", orNull(passage.evening)}};
    };
    Json moon = jsonOf(page.moon);
    moon.update({{"phase", phaseName(page)},
                 {"illuminated_fraction", page.moonPhase},
                 {"waxing", page.moonWaxes},
                 {"illuminance", page.moonIlluminance}});
    return {{"latitude", page.latitude},
            {"longitude", page.longitude},
            {"altitude", page.altitude},
            {"city", page.city.empty() ? Json() : Json(page.city)},
            {"zone", page.zone},
            {"time", page.time},
            {"sun", jsonOf(page.sun)},
            {"moon", moon},
            {"sunrise", orNull(page.sunrise.morning)},
            {"noon", page.noon},
            {"sunset", orNull(page.sunrise.evening)},
            {"polar", page.polar == Polar::No ? Json() : Json(page.polar == Polar::Day ? "day" : "night")},
            {"day_length", page.dayLength},
            {"golden_hour",
             {{"morning_end", orNull(page.goldenHour.morning)}, {"evening_start", orNull(page.goldenHour.evening)}}},
            {"twilight",
             {{"civil", twilight(page.civil)},
              {"nautical", twilight(page.nautical)},
              {"astronomical", twilight(page.astronomical)}}},
            {"visibility", orNull(page.visibility)}};
}

std::string textOf(const Almanac& page) {
    const auto clock = [&](const std::optional<std::string>& time) {
        if (!time) return std::string("none");
        const int order = time->compare(0, 10, page.time, 0, 10);
        return time->substr(11, 8) + (order == 0 ? "" : (order > 0 ? " next day" : " day before"));
    };
    std::string text = fmt::format("{}{:.4f}, {:.4f}, {:g} m\n{}, {}\n\n", page.city.empty() ? "" : page.city + ": ",
                                   page.latitude, page.longitude, page.altitude, page.time, page.zone);
    text += fmt::format("Sun    azimuth {:7.3f}   elevation {:7.3f}\n", page.sun.azimuth, page.sun.elevation);
    text += fmt::format("Moon   azimuth {:7.3f}   elevation {:7.3f}   {}, {:.0f}% lit\n\n", page.moon.azimuth,
                        page.moon.elevation, phaseName(page), 100 * page.moonPhase);
    for (const auto& [name, passage] :
         {std::pair("Astronomical dawn, dusk", page.astronomical), std::pair("Nautical dawn, dusk", page.nautical),
          std::pair("Civil dawn, dusk", page.civil), std::pair("Sunrise, sunset", page.sunrise),
          std::pair("Golden hour ends, starts", page.goldenHour)})
        text += fmt::format("{:<26}{:<8}   {}\n", name, clock(passage.morning), clock(passage.evening));
    const long minutes = std::lround(60 * page.dayLength);
    const std::array polar{"", " (polar day)", " (polar night)"};
    text += fmt::format("{:<26}{}\n{:<26}{} h {:02} min{}\n", "Noon", clock(page.noon), "Daylight", minutes / 60,
                        minutes % 60, polar.at(static_cast<std::size_t>(page.polar)));
    return page.visibility ? text + fmt::format("{:<26}{:.0f} m\n", "Visibility", *page.visibility) : text;
}

}  // namespace

void runSun(const Options& options, Console& console) {
    Scene scene{.place = Place{}};
    Warnings warnings;
    for (const auto& [key, text] : options.sun.place) byFlag(setKey(scene, "place." + key, text, warnings));
    const Almanac page = byFlag(almanacAt(*scene.place, options.sun.air));
    console.warn(page.warnings);
    console.result(jsonOf(page), textOf(page), true);
}

}  // namespace airlight::cli
