#include "almanac/ephemeris.h"

#include <erfa.h>
#include <erfam.h>

#include <cmath>
#include <glm/gtc/type_ptr.hpp>

namespace airlight::almanac {
namespace {

constexpr double julian1970 = 2440587.5;

/// By leap seconds since there were any, and before that by the parabola of Morrison and Stephenson (2004).
double deltaTAt(Instant instant) {
    int year = 0;
    int month = 0;
    int date = 0;
    double fraction = 0;
    eraJd2cal(julian1970, instant / day, &year, &month, &date, &fraction);
    if (year < 1960) return -20 + (32 * std::pow((year - 1820) / 100.0, 2));
    double leap = 0;
    eraDat(year, month, date, fraction, &leap);
    return ERFA_TTMTAI + leap;
}

/// Days since 1970, in terrestrial time.
double ephemerisDays(const Observer& observer, Instant instant) {
    return (instant + (observer.air.deltaT ? *observer.air.deltaT : deltaTAt(instant))) / day;
}

glm::dmat3 earthFromCelestial(const Observer& observer, Instant instant) {
    double rows[3][3];
    eraC2t00b(julian1970, ephemerisDays(observer, instant), julian1970, instant / day, 0, 0, rows);
    return glm::transpose(glm::make_mat3(rows[0]));
}

glm::dmat3 localFromEarth(const Observer& observer) {
    const double latitude = glm::radians(observer.latitude);
    const double longitude = glm::radians(observer.longitude);
    const Vec3 east(-std::sin(longitude), std::cos(longitude), 0);
    const Vec3 up(std::cos(latitude) * east.y, -std::cos(latitude) * east.x, std::sin(latitude));
    return glm::transpose(glm::dmat3(east, up, glm::cross(east, up)));
}

/// Degrees, by Saemundsson's formula.
double refraction(const Observer& observer, double elevation) {
    const double standardPressure = 1013.25 * std::pow(glm::max(1 - (observer.altitude / 44330), 0.0), 5.255);
    const double density =
        observer.air.pressure.value_or(standardPressure) / 1010 * 283 / (273 + observer.air.temperature);
    return glm::max(density * 1.02 / 60 / std::tan(glm::radians(elevation + (10.3 / (elevation + 5.11)))), 0.0);
}

/// `body` is in metres from the Earth's centre.
SkyPosition seen(const Observer& observer, Instant instant, Vec3 body) {
    Vec3 foot;
    eraGd2gc(ERFA_WGS84, glm::radians(observer.longitude), glm::radians(observer.latitude), observer.altitude, &foot.x);
    const Vec3 local = localFromEarth(observer) * (earthFromCelestial(observer, instant) * body - foot);
    const auto [azimuth, elevation] = bearingOf(local);
    return {azimuth, elevation + (elevation < risingElevation ? 0 : refraction(observer, elevation)), elevation,
            glm::length(local)};
}

/// With aberration.
Vec3 sunFromEarth(double days) {
    double fromSun[2][3];
    double fromBarycentre[2][3];
    eraEpv00(julian1970, days, fromSun, fromBarycentre);
    const Vec3 sun = -glm::make_vec3(fromSun[0]);
    return ERFA_DAU * glm::length(sun) * glm::normalize(glm::normalize(sun) + glm::make_vec3(fromSun[1]) / ERFA_DC);
}

}  // namespace

SkyPosition sunAt(const Observer& observer, Instant instant) {
    return seen(observer, instant, sunFromEarth(ephemerisDays(observer, instant)));
}

MoonState moonAt(const Observer& observer, Instant instant) {
    const double days = ephemerisDays(observer, instant);
    double motion[2][3];
    eraMoon98(julian1970, days, motion);
    const Vec3 moon = ERFA_DAU * glm::make_vec3(motion[0]);
    const Vec3 sun = sunFromEarth(days);
    const Vec3 orbitAxis = glm::cross(moon, glm::make_vec3(motion[1]));
    return {seen(observer, instant, moon), (1 + glm::dot(glm::normalize(sun - moon), glm::normalize(-moon))) / 2,
            glm::dot(glm::cross(sun, moon), orbitAxis) > 0};
}

double picturedElevation(const Observer& observer, double geometricElevation) {
    return geometricElevation + (refraction(observer, glm::max(geometricElevation, risingElevation)) *
                                 glm::smoothstep(-8.0, risingElevation, geometricElevation));
}

glm::dmat3 localFromCelestial(const Observer& observer, Instant instant) {
    return localFromEarth(observer) * earthFromCelestial(observer, instant);
}

}  // namespace airlight::almanac
