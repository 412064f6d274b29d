// The sun's course through a day, and through a year.
#pragma once

#include <array>

#include "almanac/zone.h"

namespace airlight::almanac {

enum class Half : std::uint8_t { Morning, Evening };

/// From twelve hours before a date's noon to twelve after, so a summer night's sunset may fall on the next date.
class SolarDay {
public:
    SolarDay(const Observer& observer, const Zone& zone, Date date);

    Instant noon() const { return noon_; }

    /// When the sun rises or sinks through a geometric elevation.
    std::optional<Instant> crossing(double elevation, Half half) const;

    Polar polar() const;

    /// From sunrise to sunset, or to the day's ends. It has no length in the polar night.
    std::pair<Instant, Instant> daylight() const;

private:
    Observer observer_;
    Instant noon_;
};

/// The solstices of June and December.
std::array<Instant, 2> solsticesOf(const Observer& observer, int year);

/// The moments of a year at which the sun is seen nearest to a bearing: one as it moves north, one as it moves south.
struct Visits {
    std::array<Instant, 2> instants;
    bool reached = false;  ///< False if it stays farther off than its own radius.
};

Visits visitsTo(const Observer& observer, Bearing bearing, int year);

/// Whether the sun is moving north.
bool movesNorth(const Observer& observer, Instant instant);

/// The sun as pictures show it.
Bearing picturedSun(const Observer& observer, Instant instant);

}  // namespace airlight::almanac
