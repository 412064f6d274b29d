// Dates and times as people type them.
#pragma once

#include "almanac/solar_day.h"

namespace airlight::almanac {

/// What the text says, and no more.
struct TypedTime {
    std::optional<Date> date;
    std::optional<double> clock;  ///< Seconds of the day.
    std::optional<Zone> zone;     ///< If the text has an offset, or a zone's name.
    std::string event = "noon";   ///< Counts where there is no clock.
    double delay = 0;             ///< Seconds after either.
    bool namesTime = false;
};

/// `year` serves a date that has none.
TypedTime parseTime(std::string_view text, std::optional<int> year = {});

/// Needs a date. A clock without a zone of its own is read in `zone`.
Instant instantOf(const TypedTime& time, const Observer& observer, const Zone& zone);

Instant now();

}  // namespace airlight::almanac
