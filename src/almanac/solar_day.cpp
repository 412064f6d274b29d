#include "almanac/solar_day.h"

#include <cmath>

namespace airlight::almanac {
namespace {

constexpr double sunRadius = 0.27;

/// In degrees. The hour angle grows westward from the meridian.
struct Equatorial {
    double hourAngle, declination;
};

Equatorial equatorialOf(const Observer& observer, Bearing bearing) {
    const Vec3 direction = directionOf(bearing);
    const Vec3 pole = directionOf({0, observer.latitude});
    const Vec3 meridian = directionOf({180, 90 - observer.latitude});
    return {glm::degrees(std::atan2(-direction.x, glm::dot(direction, meridian))),
            glm::degrees(std::asin(glm::clamp(glm::dot(direction, pole), -1.0, 1.0)))};
}

Equatorial sunOnSphere(const Observer& observer, Instant instant) {
    const SkyPosition sun = sunAt(observer, instant);
    return equatorialOf(observer, {sun.azimuth, sun.geometricElevation});
}

Instant atHourAngle(const Observer& observer, double hourAngle, Instant near) {
    for (int round = 0; round < 3; ++round)
        near += std::remainder(hourAngle - sunOnSphere(observer, near).hourAngle, 360) / 360 * day;
    return near;
}

/// Where `holds` changes, or `last` if it does not.
template <class Test>
Instant bisect(Instant first, Instant last, double precision, const Test& holds) {
    const bool atFirst = holds(first);
    while (last - first > precision) {
        const Instant middle = (first + last) / 2;
        (holds(middle) == atFirst ? first : last) = middle;
    }
    return (first + last) / 2;
}

Instant firstOf(int year, unsigned month) {
    return Zone::atOffset(0).instantOf({std::chrono::year(year) / static_cast<int>(month) / 1});
}

}  // namespace

SolarDay::SolarDay(const Observer& observer, const Zone& zone, Date date)
    : observer_(observer), noon_(atHourAngle(observer, 0, zone.nearestInstant({date, 12 * hour}))) {}

std::optional<Instant> SolarDay::crossing(double elevation, Half half) const {
    const auto above = [&](Instant instant) { return sunAt(observer_, instant).geometricElevation > elevation; };
    // Near a pole the season outruns the day, so the sun may rise after noon.
    for (const Instant start : {noon_ - (12 * hour), noon_}) {
        if (above(start) == (half == Half::Evening) && above(start + (12 * hour)) == (half == Half::Morning))
            return bisect(start, start + (12 * hour), 0.1, above);
    }
    return std::nullopt;
}

Polar SolarDay::polar() const {
    if (crossing(risingElevation, Half::Morning) || crossing(risingElevation, Half::Evening)) return Polar::No;
    return sunAt(observer_, noon_).geometricElevation > risingElevation ? Polar::Day : Polar::Night;
}

std::pair<Instant, Instant> SolarDay::daylight() const {
    if (polar() == Polar::Night) return {noon_, noon_};
    const Instant rise = crossing(risingElevation, Half::Morning).value_or(noon_ - (12 * hour));
    return {rise, glm::max(rise, crossing(risingElevation, Half::Evening).value_or(noon_ + (12 * hour)))};
}

bool movesNorth(const Observer& observer, Instant instant) {
    return sunOnSphere(observer, instant + (day / 2)).declination >
           sunOnSphere(observer, instant - (day / 2)).declination;
}

std::array<Instant, 2> solsticesOf(const Observer& observer, int year) {
    const auto north = [&](Instant instant) { return movesNorth(observer, instant); };
    return {bisect(firstOf(year, 6), firstOf(year, 7), hour, north),
            bisect(firstOf(year, 12), firstOf(year + 1, 1), hour, north)};
}

Bearing picturedSun(const Observer& observer, Instant instant) {
    const SkyPosition sun = sunAt(observer, instant);
    return {sun.azimuth, picturedElevation(observer, sun.geometricElevation)};
}

Visits visitsTo(const Observer& observer, Bearing bearing, int year) {
    double geometric = bearing.elevation;
    for (int round = 0; round < 6; ++round) geometric += bearing.elevation - picturedElevation(observer, geometric);
    const Equatorial wanted = equatorialOf(observer, {bearing.azimuth, geometric});
    const auto beyond = [&](Instant instant) {
        return sunOnSphere(observer, instant).declination - wanted.declination;
    };
    const auto within = [&](Instant first, Instant last) {
        Instant near = std::abs(beyond(first)) < std::abs(beyond(last)) ? first : last;
        if (beyond(first) * beyond(last) < 0)
            near = bisect(first, last, hour, [&](Instant at) { return beyond(at) > 0; });
        return atHourAngle(observer, wanted.hourAngle, near);
    };
    const auto [june, december] = solsticesOf(observer, year);
    constexpr double tropicalYear = 365.2422 * day;
    Instant northward = within(december - tropicalYear, june);
    if (northward < firstOf(year, 1)) northward = within(december, june + tropicalYear);
    return {{northward, within(june, december)}, std::abs(beyond(northward)) < sunRadius};
}

}  // namespace airlight::almanac
