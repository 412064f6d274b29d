// EnergyPlus weather files.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "almanac/cities.h"
#include "almanac/zone.h"

namespace airlight::almanac {

struct Weather {
    City station;                        ///< Its zone is an offset: these files keep standard time all year.
    std::map<double, double> distances;  ///< Visibility in metres, by hours since a leap year began.
    std::set<double> blanks;             ///< The hours that the file has without a visibility.

    /// Blends between the file's hours, in any year. Unset where the nearest has none.
    std::optional<double> visibilityAt(Instant instant) const;
};

Weather loadWeather(const std::filesystem::path& file);

}  // namespace airlight::almanac
