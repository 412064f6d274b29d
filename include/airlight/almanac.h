// The real sun and moon, at a place and a time.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/scene.h>

#include <optional>

namespace airlight {

/// Degrees. Azimuth runs clockwise from true north.
struct SkyPosition {
    double azimuth = 0;
    double elevation = 0;  ///< As seen, with refraction.
    double geometricElevation = 0;
    double distance = 0;  ///< Metres.
};

/// ISO 8601, in the place's zone. Each is unset on a day without it.
struct Passage {
    std::optional<std::string> morning{}, evening{};
};

enum class Polar { No, Day, Night };

struct Almanac {
    double latitude = 0, longitude = 0, altitude = 0;
    std::string city{}, zone{}, time{};
    SkyPosition sun{}, moon{};
    double moonPhase = 0;  ///< The share of its disc that is lit.
    bool moonWaxes = false;
    double moonIlluminance = 0;  ///< Lux, above the air.
    std::string noon{};
    Polar polar = Polar::No;
    double dayLength = 0;                         ///< Hours.
    Passage sunrise{};                            ///< And sunset: the upper limb is on a level horizon.
    Passage goldenHour{};                         ///< Its end and its start: the sun is 6 degrees up.
    Passage civil{}, nautical{}, astronomical{};  ///< Dawn and dusk: it is 6, 12 and 18 degrees down.
    std::optional<double> visibility{};           ///< Metres, by the weather file.
    Warnings warnings{};  ///< Such as that the zone's clocks are hours from the sun at this longitude.
};

struct AlmanacOptions {
    std::optional<double> pressure{};  ///< hPa. Unset is the standard atmosphere's at the altitude.
    double temperature = 10;           ///< Celsius.
    std::optional<double> deltaT{};    ///< TT - UT, in seconds. Unset is the date's.
};

/// Without a time it is now, and without a date today.
Result<Almanac> almanacAt(const Place& place, const AlmanacOptions& options = {});

}  // namespace airlight
