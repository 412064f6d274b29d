// Time zones, and dates and clock times in them.
#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "almanac/ephemeris.h"

namespace airlight::almanac {

using Date = std::chrono::year_month_day;

/// Days later.
inline Date operator+(Date date, int days) { return std::chrono::sys_days(date) + std::chrono::days(days); }
inline int daysBetween(Date first, Date last) {
    return static_cast<int>((std::chrono::sys_days(last) - std::chrono::sys_days(first)).count());
}

/// "2026-03-21" and "21 March 2026".
std::string isoText(Date date);
std::string longText(Date date);

/// "08:30", to the nearest minute.
std::string clockText(double secondsOfDay);

/// In English, from January.
std::span<const std::string_view> monthNames();

/// "Z", "UTC", "+02:00", "-0530" or "GMT+2" in any letter case, as seconds east. Unset for any other text.
std::optional<int> parseOffset(std::string_view text);

struct WallTime {
    Date date;
    double seconds = 0;
};

class Zone {
public:
    /// An IANA name or an offset.
    static Zone named(std::string_view text);
    static Zone atOffset(int secondsEast);

    const std::string& name() const { return name_; }

    /// Fails with the choices if the clocks skip that time or show it twice.
    Instant instantOf(WallTime time) const;

    /// Never fails: takes the first of two, or the moment at which the clocks jump.
    Instant nearestInstant(WallTime time) const;

    WallTime wallTimeOf(Instant instant) const;

    /// ISO 8601 with the offset.
    std::string format(Instant instant, int decimals = 0) const;

private:
    struct Rules;

    std::string name_;
    std::shared_ptr<const Rules> rules_;
};

}  // namespace airlight::almanac
