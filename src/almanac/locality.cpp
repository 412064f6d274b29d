#include "almanac/locality.h"

#include "core/failure.h"

namespace airlight::almanac {
namespace {

void fillFrom(Place& place, const City& city) {
    if (!place.latitude) place.latitude = city.latitude;
    if (!place.longitude) place.longitude = city.longitude;
    if (!place.altitude) place.altitude = city.altitude;
    if (place.zone.empty()) place.zone = city.zone;
}

Observer observerAt(const Place& place) {
    if (!place.latitude || !place.longitude) {
        throw Failure({.message = "a time needs a place",
                       .remedy = "Give a latitude and a longitude, a city, or a weather file",
                       .key = place.latitude ? "place.longitude" : "place.latitude"});
    }
    return {*place.latitude, *place.longitude, place.altitude.value_or(0), {}};
}

Zone zoneAt(const Place& place) {
    if (!place.zone.empty()) return located({.key = "place.zone"}, [&] { return Zone::named(place.zone); });
    constexpr int anyLeapYear = 2000;
    const auto typed = [&] { return parseTime(place.time, anyLeapYear).zone; };
    if (const std::optional<Zone> own = place.time.empty() ? std::nullopt : located({.key = "place.time"}, typed))
        return *own;
    const Result<City> near = capture([&] { return nearestCity(*place.latitude, *place.longitude); });
    throw Failure(
        {.message = "the time zone is not known",
         .remedy = fmt::format("Give a zone{}, or end the time with an offset such as +01:00 or Z",
                               near ? fmt::format(" (the nearest city, {}, keeps {})", near->name, near->zone) : ""),
         .key = "place.zone"});
}

}  // namespace

bool isLocated(const Place& place) {
    return (place.latitude && place.longitude) || !place.city.empty() || !place.weather.empty();
}

Place completed(Place place, const Weather* weather) {
    if (!place.city.empty()) fillFrom(place, located({.key = "place.city"}, [&] { return findCity(place.city); }));
    if (weather != nullptr) fillFrom(place, weather->station);
    place.city.clear();
    place.weather.clear();
    return place;
}

Locality::Locality(const Place& place) : observer(observerAt(place)), zone(zoneAt(place)) {}

Warnings Locality::doubts() const {
    // The furthest that real clocks are from the sun is 3 hours, in western China and Alaska.
    const double behind =
        std::remainder(zone.wallTimeOf(now()).seconds - now() - (observer.longitude / 15 * hour), day);
    if (zone.name().find('/') == std::string::npos || std::abs(behind) < 3.5 * hour) return {};
    return {{.message = fmt::format("the clocks of {} are {:.0f} hours from the sun at longitude {:g}", zone.name(),
                                    std::abs(behind) / hour, observer.longitude),
             .remedy = "Check the zone, and that a longitude west of Greenwich is negative"}};
}

Instant Locality::instantOf(std::string_view time, std::optional<Date> date) const {
    TypedTime typed = parseTime(time, date ? std::optional(static_cast<int>(date->year())) : std::nullopt);
    if (!typed.date) typed.date = date;
    if (!typed.date) {
        throw Failure({.message = fmt::format("\"{}\" has no date", time),
                       .remedy = fmt::format("Write it as 2026-03-21 {}", time)});
    }
    return almanac::instantOf(typed, observer, zone);
}

}  // namespace airlight::almanac
