#include "document/clock.h"

#include "core/failure.h"
#include "scene/daylight.h"

namespace airlight::editor {

std::optional<Clock> Clock::of(const Document& document) {
    const std::optional<Place>& place = document.moment().place;
    if (!place || !almanac::isLocated(*place) || (place->zone.empty() && place->time.empty())) return std::nullopt;
    const almanac::Locality locality(*place);
    return Clock{locality,
                 locality.instantOf(place->time.empty() ? "12:00" : place->time, locality.dateOf(almanac::now()))};
}

void Clock::set(Scene& scene, almanac::Instant to) const {
    const almanac::Instant minute = 60 * std::round(to / 60);
    const almanac::WallTime time = locality.zone.wallTimeOf(minute);
    Place& place = *scene.place;
    const bool hasZone = !place.zone.empty() || !place.city.empty() || !place.weather.empty();
    const bool isPlain = hasZone && capture([&] { return locality.zone.instantOf(time); }) == minute;
    place.time =
        isPlain ? almanac::isoText(time.date) + " " + almanac::clockText(time.seconds) : locality.zone.format(minute);
    followTime(scene);
}

}  // namespace airlight::editor
