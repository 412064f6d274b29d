#include "almanac/coordinates.h"
#include "scene/common_fields.h"

namespace airlight::tables {
namespace {

using almanac::Coordinate;

template <class T>
FieldTable bodyFields(std::string_view unsetAzimuth, std::string_view unsetElevation, Field illuminance) {
    return {
        turn("azimuth", &T::azimuth).unset(unsetAzimuth).help("Clockwise from north."),
        field("elevation", &T::elevation)
            .unit("deg")
            .range(-90, 90)
            .slider(-20, 90)
            .unset(unsetElevation)
            .help("Above the horizon."),
        illuminance.unit("lx").range(0, 1e9).help("On a facing surface, above air and fog. 0 is off."),
        field("color", &T::color).range(0, 1e3).unset("the body's own").help("Multiplies the illuminance."),
        field("disc", &T::disc).help("Shows the disc in the sky. Shadows stay soft without it."),
        hidden<T>(),
    };
}

Field coordinate(std::string_view key, std::optional<double> Place::* member, Coordinate which) {
    return field(key, member).unit("deg").unset("the city's").accepting([which](const Value& given) {
        const auto* text = std::get_if<std::string>(&given);
        return text != nullptr ? almanac::parseCoordinate(*text, which) : given;
    });
}

}  // namespace

// clang-format off
const FieldTable& sunFields() {
    static const FieldTable table =
        bodyFields<Sun>("the time's, or 138", "the time's, or 32", field("illuminance", &Sun::illuminance).slider(0, 150000));
    return table;
}

const FieldTable& moonFields() {
    static const FieldTable table = [] {
        FieldTable made = bodyFields<Moon>("the time's, or 220", "the time's, or 35",
                                           field("illuminance", &Moon::illuminance).slider(0, 1).unset("its true brightness"));
        made.insert(made.begin() + 2, share("phase", &Moon::phase).unset("the time's, or 1")
                        .help("The share of its disc that is lit, on the side toward the sun."));
        return made;
    }();
    return table;
}

const FieldTable& placeFields() {
    using T = Place;
    static const FieldTable table{
        field("city", &T::city).help("Gives coordinates, altitude and zone: \"Oslo\", or \"Paris, France\"."),
        coordinate("latitude", &T::latitude, Coordinate::Latitude).range(-90, 90).slider(-90, 90)
            .help("North is positive. Text such as \"59.91N\" or \"59 54 36 N\" works too."),
        coordinate("longitude", &T::longitude, Coordinate::Longitude).range(-360, 360).slider(-180, 180).tweened(Tween::Turn)
            .help("East is positive."),
        field("altitude", &T::altitude).unit("m").range(-1e4, 1e6).slider(0, 5000).unset("the city's, or 0")
            .help("Of y = 0, above the sea. It thins the air, and lowers the terrain."),
        turn("north", &T::north).help("True north's clockwise angle from -Z."),
        field("zone", &T::zone).help("An IANA name such as \"Europe/Oslo\", or an offset."),
        field("time", &T::time).help("Places the sun, moon and stars: \"2026-03-21 08:30\", or \"2026-03-21 sunset-30min\"."),
        field("weather", &T::weather).help("An EPW file. It gives the place, the zone, and a haze of each hour's visibility."),
    };
    return table;
}

const FieldTable& skyFields() {
    using T = Sky;
    const auto air = [](Field made) { return made.when("model", {"atmosphere"}); };
    static const FieldTable table{
        choice("model", &T::model, {"atmosphere", "uniform", "none", "hdri"}).help("Only atmosphere has air and a planet."),
        field("luminance", &T::luminance).unit("cd/m2").range(0, brightest).when("model", {"uniform", "hdri"})
            .help("Arrives from the whole sphere, or multiplies the file's values."),
        field("file", &T::file).when("model", {"hdri"})
            .help("An equirect .hdr or EXR, with north in its centre. Without [sun], its sun becomes the sun."),
        turn("rotation", &T::rotation).when("model", {"hdri"})
            .help("Turns the panorama clockwise, as seen from above."),
        air(field("aerosol_depth", &T::aerosolDepth)).range(0, 5).slider(0, 0.6)
            .help("Vertical optical depth of haze at 550 nm: 0.05 is a clear day, 0.4 a hazy city."),
        air(field("aerosol_exponent", &T::aerosolExponent)).range(-1, 4).slider(0, 2.5)
            .help("Angstrom exponent: near 0 for dust and sea spray, near 2 for smoke."),
        air(share("aerosol_albedo", &T::aerosolAlbedo)).help("The share of the haze's extinction that is scattering."),
        air(field("aerosol_anisotropy", &T::aerosolAnisotropy)).range(-0.95, 0.95).slider(0, 0.95)
            .help("Higher values tighten the glow round the sun."),
        air(field("ozone", &T::ozone)).range(0, 20).slider(0, 3).help("1 is Earth's. It keeps twilight blue."),
        air(share("ground_albedo", &T::groundAlbedo)).help("Colour of the planet, which lights the sky from below."),
        air(field("stars", &T::stars)).help("Shows the stars and the airglow, once the sun has set."),
    };
    return table;
}
// clang-format on

}  // namespace airlight::tables
