// EnergyPlus weather files.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "almanac/cities.h"
#include "almanac/zone.h"
#include "optics/standard_skies.h"

namespace airlight::almanac {

/// What a file says of an hour's sky. Each part may be missing.
struct SkyReport {
    std::optional<Daylight> lux{}, watts{};
    std::optional<double> cover{}, opaqueCover{};  ///< From 0 to 1.
    std::optional<double> ceiling{};               ///< Metres.
    double dewPoint = 11;

    /// The file's lux, or else what its watts give. `sunHeight` is the sine of the sun's elevation.
    std::optional<Daylight> daylight(double sunHeight) const;
};

struct Weather {
    City station;                        ///< Its zone is an offset: these files keep standard time all year.
    std::map<double, double> distances;  ///< Visibility in metres, by hours since a leap year began.
    std::set<double> blanks;             ///< The hours that the file has without a visibility.
    std::map<double, SkyReport> skies;   ///< By the middle of the time that each stands for.

    /// Blends between the file's hours, in any year. Unset where the nearest has none.
    std::optional<double> visibilityAt(Instant instant) const;

    /// Its light blends between the two hours round the instant, and its clouds are the nearer one's.
    std::optional<SkyReport> skyAt(Instant instant) const;
};

Weather loadWeather(const std::filesystem::path& file);

}  // namespace airlight::almanac
