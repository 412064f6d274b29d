#include "almanac/coordinates.h"
#include "scene/part_tables.h"

namespace airlight::tables {
namespace {

using almanac::Coordinate;

Field coordinate(std::string_view key, std::optional<double> Place::* member, Coordinate which) {
    return field(key, member).unit("deg").unset("the city's").accepting([which](const Value& given) {
        const auto* text = std::get_if<std::string>(&given);
        return text != nullptr ? almanac::parseCoordinate(*text, which) : given;
    });
}

}  // namespace

// clang-format off
const FieldTable& placeFields() {
    using T = Place;
    static const FieldTable table{
        field("city", &T::city).help("Gives coordinates, altitude and zone: \"Oslo\", or \"Paris, France\"."),
        coordinate("latitude", &T::latitude, Coordinate::Latitude).range(-90, 90).slider(-90, 90)
            .help("North is positive. Text such as \"59.91N\" or \"59 54 36 N\" works too."),
        coordinate("longitude", &T::longitude, Coordinate::Longitude).range(-360, 360).slider(-180, 180)
            .help("East is positive."),
        field("altitude", &T::altitude).unit("m").range(-1e4, 1e6).slider(0, 5000).unset("the city's, or 0")
            .help("Of y = 0, above the sea. It thins the air, and lowers the terrain."),
        turn("north", &T::north).help("True north's clockwise angle from -Z."),
        field("zone", &T::zone).help("An IANA name such as \"Europe/Oslo\", or an offset."),
        field("time", &T::time).help("Places the sun, moon and stars: \"2026-03-21 08:30\", or \"2026-03-21 sunset-30min\"."),
        field("weather", &T::weather).help("An EPW file. It gives the place, the zone, and a haze of each hour's visibility."),
        field("weather_sky", &T::weatherSky).help("Takes each hour's clouds and daylight from that file too, unless the scene has clouds of its own."),
    };
    return table;
}
// clang-format on

}  // namespace airlight::tables
