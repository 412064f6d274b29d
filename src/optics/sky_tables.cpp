#include "optics/tables.h"

namespace airlight::tables {
namespace {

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

const FieldTable& skyFields() {
    using T = Sky;
    const auto air = [](Field made) { return made.when("model", {"atmosphere"}); };
    static const FieldTable table{
        choice("model", &T::model, {"atmosphere", "uniform", "none", "hdri", "overcast", "perez"})
            .help("Only atmosphere has air and a planet. The last two are the standard skies of daylight studies."),
        field("diffuse_horizontal", &T::diffuseHorizontal).unit("lx").range(0, 1e9).slider(0, 60000).when("model", {"overcast", "perez"})
            .help("What the sky puts on open, level ground."),
        field("direct_normal", &T::directNormal).unit("lx").range(0, 1e9).slider(0, 110000).when("model", {"perez"})
            .help("What the sun puts on a surface that faces it."),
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
