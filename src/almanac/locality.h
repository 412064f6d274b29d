// A [place] with its city and weather file looked up.
#pragma once

#include "almanac/typed_time.h"
#include "almanac/weather.h"

namespace airlight::almanac {

/// Whether it says where on Earth it is.
bool isLocated(const Place& place);

/// Fills what the place leaves unset from its city, and then from `weather`, which may be null.
Place completed(Place place, const Weather* weather);

struct Locality {
    /// The place is completed. Fails without coordinates, or if neither it nor its time gives a zone.
    explicit Locality(const Place& place);

    Observer observer;
    Zone zone;

    /// `date` serves a text that has none; without it, that is an error.
    Instant instantOf(std::string_view time, std::optional<Date> date = {}) const;

    /// A warning if a region's clocks are hours from the sun at this longitude, as when its sign is wrong.
    Warnings doubts() const;

    Date dateOf(Instant instant) const { return zone.wallTimeOf(instant).date; }
};

}  // namespace airlight::almanac
