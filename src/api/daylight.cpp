#include "scene/daylight.h"

#include "assets/fitting.h"
#include "core/failure.h"
#include "render/sky/direct_light.h"
#include "scene/keyframes.h"

namespace airlight {

Result<void> aimSun(Scene& scene, Bearing bearing, const Assets& assets) {
    return capture([&] {
        if (!scene.sun) takeOverSun(scene, buildFlatScene(scene, libraryOf(assets)));
        dropTracks(scene, "sun.azimuth");
        dropTracks(scene, "sun.elevation");
        aimBody(scene, {}, SkyRole::Sun, bearing);
        if (const Light* light = lightInRole(scene, SkyRole::Sun))
            dropTracks(scene, fmt::format("light.{}.direction", light - scene.lights.data()));
    });
}

double directTransmittance(const Scene& moment, double y, double elevationDegrees) {
    return luminanceOf(airTransmittance(moment.sky, y + altitudeOf(moment), elevationDegrees));
}

struct LocalTime::Locality : almanac::Locality {
    using almanac::Locality::Locality;
};

LocalTime::LocalTime(std::shared_ptr<const Locality> locality, double instant)
    : locality_(std::move(locality)), instant_(instant) {
    const almanac::WallTime wall = locality_->zone.wallTimeOf(instant);
    seconds_ = wall.seconds;
    date_ = wall.date;
}

Result<LocalTime> LocalTime::of(const Scene& scene, const Assets& assets) {
    return capture([&] {
        const Place place = almanac::completed(scene.place.value_or(Place{}), libraryOf(assets).weather(scene).get());
        const auto locality = std::make_shared<const Locality>(place);
        return LocalTime(
            locality, locality->instantOf(place.time.empty() ? "12:00" : place.time, locality->dateOf(almanac::now())));
    });
}

std::string LocalTime::isoDate() const { return almanac::isoText(date_); }
std::string LocalTime::longDate() const { return almanac::longText(date_); }
std::string LocalTime::clock() const { return almanac::clockText(seconds_); }

bool LocalTime::sameDayAndPlace(const LocalTime& other) const {
    const auto dayOf = [](const LocalTime& time) {
        const Locality& at = *time.locality_;
        return std::tie(at.observer.latitude, at.observer.longitude, at.zone.name(), time.date_);
    };
    return dayOf(*this) == dayOf(other);
}

Result<LocalTime> LocalTime::at(Date date, double secondsOfDay) const {
    return capture([&] {
        if (!date.ok() || !(secondsOfDay >= 0 && secondsOfDay <= almanac::day)) reject("there is no such date or time");
        return LocalTime(locality_, locality_->zone.nearestInstant({date, secondsOfDay}));
    });
}

std::string LocalTime::completed(const std::string& typed) const {
    const Result<almanac::TypedTime> read = capture([&] { return almanac::parseTime(typed); });
    if (!read) return typed;
    return (read->date ? "" : isoDate() + " ") + typed + (read->namesTime ? "" : " " + clock());
}

Result<void> LocalTime::applyTo(Scene& scene) const {
    return capture([&] {
        if (!scene.place) reject("the scene has no place");
        const LocalTime minute(locality_, 60 * std::round(instant_ / 60));
        const almanac::Zone& zone = locality_->zone;
        Place& place = *scene.place;
        const bool hasZone = !place.zone.empty() || !place.city.empty() || !place.weather.empty();
        const bool isPlain =
            hasZone && capture([&] { return zone.instantOf({minute.date_, minute.seconds_}); }) == minute.instant_;
        place.time = isPlain ? minute.isoDate() + " " + minute.clock() : zone.format(minute.instant_);
        followTime(scene);
    });
}

Result<std::vector<Bearing>> LocalTime::sunPath(Date date) const {
    return capture([&] {
        if (!date.ok()) reject("there is no such date");
        constexpr int steps = 72;
        const almanac::Instant noon = almanac::SolarDay(locality_->observer, locality_->zone, date).noon();
        std::vector<Bearing> path;
        for (int step = 0; step <= steps; ++step) {
            path.push_back(
                almanac::picturedSun(locality_->observer, noon + (almanac::day * ((1.0 * step / steps) - 0.5))));
        }
        return path;
    });
}

Result<SunVisits> LocalTime::visitsTo(Bearing bearing) const {
    return capture([&] {
        const almanac::Observer& observer = locality_->observer;
        const auto [instants, reached] = almanac::visitsTo(observer, bearing, static_cast<int>(date_.year()));
        const auto [first, second] = std::minmax(instants[0], instants[1]);
        const almanac::Instant nearest = instants.at(almanac::movesNorth(observer, instant_) ? 0 : 1);
        return SunVisits{{locality_, first}, {locality_, second}, {locality_, nearest}, reached};
    });
}

}  // namespace airlight
