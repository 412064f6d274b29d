#include <airlight/almanac.h>

#include "almanac/locality.h"
#include "core/failure.h"
#include "core/text.h"

namespace airlight {
namespace {

using namespace almanac;

void requireWithin(std::optional<double> value, Vec2 range, std::string_view what) {
    if (value && !(*value >= range.x && *value <= range.y))
        reject("the {} is {}, and not from {} to {}", what, *value, range.x, range.y);
}

void addDay(Almanac& page, const Locality& locality, Date date) {
    const SolarDay solarDay(locality.observer, locality.zone, date);
    const auto passage = [&](double elevation) {
        const auto text = [&](Half half) {
            const std::optional<Instant> instant = solarDay.crossing(elevation, half);
            return instant ? std::optional(locality.zone.format(*instant)) : std::nullopt;
        };
        return Passage{text(Half::Morning), text(Half::Evening)};
    };
    page.noon = locality.zone.format(solarDay.noon());
    page.polar = solarDay.polar();
    const auto [rise, set] = solarDay.daylight();
    page.dayLength = (set - rise) / hour;
    page.sunrise = passage(risingElevation);
    page.goldenHour = passage(6);
    page.civil = passage(-6);
    page.nautical = passage(-12);
    page.astronomical = passage(-18);
}

Almanac pageFor(Place place, const AlmanacOptions& options) {
    requireWithin(place.latitude, {-90, 90}, "latitude");
    requireWithin(place.longitude, {-360, 360}, "longitude");
    requireWithin(place.altitude, {-1e4, 1e6}, "altitude in metres");
    requireWithin(options.pressure, {0, 1200}, "pressure in hPa");
    requireWithin(options.temperature, {-100, 100}, "temperature in Celsius");
    requireWithin(options.deltaT, {-1e5, 1e5}, "delta T in seconds");
    const std::optional<Weather> weather =
        place.weather.empty() ? std::nullopt : std::optional(loadWeather(place.weather));
    if (lowercase(trimmed(place.time)) == "now") place.time.clear();
    Locality locality(completed(place, weather ? &*weather : nullptr));
    locality.observer.air = options;
    const Instant instant = place.time.empty() ? now() : located({.key = "place.time"}, [&] {
        return locality.instantOf(place.time, locality.dateOf(now()));
    });
    const Observer& observer = locality.observer;
    const MoonState moon = moonAt(observer, instant);
    Almanac page{observer.latitude,
                 observer.longitude,
                 observer.altitude,
                 weather ? weather->station.name : "",
                 locality.zone.name(),
                 locality.zone.format(instant),
                 sunAt(observer, instant),
                 moon.position,
                 moon.phase,
                 moon.waxes,
                 moonlight(moon.phase, moon.position.distance)};
    if (!place.city.empty()) page.city = findCity(place.city).name;
    if (weather) page.visibility = weather->visibilityAt(instant);
    addDay(page, locality, locality.dateOf(instant));
    return page;
}

}  // namespace

Result<Almanac> almanacAt(const Place& place, const AlmanacOptions& options) {
    return capture([&] {
        Almanac page = pageFor(place, options);
        page.warnings =
            almanac::Locality({.latitude = page.latitude, .longitude = page.longitude, .zone = page.zone}).doubts();
        return page;
    });
}

}  // namespace airlight
