#include "scene/part_tables.h"

namespace airlight::tables {

// clang-format off
const FieldTable& lightFields() {
    using T = Light;
    const auto local = [](Field made) { return made.when("kind", {"point", "spot"}); };
    const auto placed = [](Field made) { return made.when("kind", {"point", "spot", "rect", "disc", "tube"}); };
    const auto sized = [](Field made) { return made.when("kind", {"rect", "disc", "tube"}); };
    const auto cone = [](Field made) { return made.unit("deg").slider(0, 90).when("kind", {"spot"}); };
    static const FieldTable table{
        choice("kind", &T::kind, {"point", "spot", "directional", "rect", "disc", "tube"}).help("The shape of the light."),
        placed(place("position", &T::position)).help("Where the lamp hangs."),
        field("direction", &T::direction).range(-farthest, farthest)
            .help("The way its light travels. For a point light, the nadir or beam of its IES profile. For a tube, its axis."),
        sized(field("size", &T::size)).unit("m").range(1e-4, 1e6).spread().unset("0.6 x 0.6; a disc 0.2; a tube 0.026 x 1.2")
            .help("Width and height, or a tube's diameter and length."),
        sized(field("luminance", &T::luminance)).unit("cd/m2").range(0, brightest).slider(10, 100000).rival("lumens")
            .unset("from lumens or intensity").help("How bright its surface is."),
        field("intensity", &T::intensity).unit("cd or lx").range(0, brightest).slider(1, 200000).rival("lumens")
            .unset("1000; an IES file's peak; 1 with render.classic").help("Candela, or lux for a directional light."),
        placed(field("lumens", &T::lumens)).unit("lm").range(0, brightest).slider(10, 1000000).rival("intensity")
            .unset("from intensity").help("Its flux. For a point or spot with no IES profile, 4 pi times candela."),
        field("color", &T::color).range(0, 1e3).help("Multiplies the intensity."),
        field("temperature", &T::temperature).unit("K").range(1000, 40000).slider(1500, 12000).unset("white")
            .help("Multiplies the colour by a black body's, of luminance 1."),
        placed(field("range", &T::range)).unit("m").above(0, farthest).slider(1, 200).unset("unlimited")
            .help("The light fades to nothing at this distance. With attenuation, it is cut here."),
        local(length("radius", &T::radius)).slider(0, 1).help("Size of the bulb, which softens its shadows and widens its highlights."),
        cone(field("inner_angle", &T::innerAngle)).range(0, 90).help("Half-angle within which a spot is full."),
        cone(field("outer_angle", &T::outerAngle)).above(0, 90).help("Half-angle at which a spot ends."),
        local(field("ies", &T::ies)).help("An IES LM-63 or EULUMDAT (.ldt) file. Its profile replaces a spot's cone."),
        placed(turn("roll", &T::roll)).slider(-180, 180)
            .help("Turns a rect, a disc or an IES profile clockwise, as seen along direction."),
        field("shadows", &T::shadows).help("Casts shadows."),
        field("fog_gain", &T::fogGain).range(0, 1e6).slider(0, 8).help("Multiplies its glow in fog. 1 is physical."),
        choice("atmosphere", &T::atmosphere, {"none", "sun", "moon"}).when("kind", {"directional"})
            .help("Makes this light the sun or the moon of the sky."),
        local(field("attenuation", &T::attenuation)).range(0, 1e9).unset("the inverse square")
            .help("Classic: the light falls as 1 / (a0 + a1 d + a2 d^2)."),
        field("spot_exponent", &T::spotExponent).range(0, 1e6).slider(1, 256).when("kind", {"spot"})
            .unset("the two angles").help("Classic: the cone is the cosine to this power."),
        field("ambient", &T::ambient).range(0, 1e3)
            .help("Classic: the share of the intensity that reaches every surface in range, unshadowed."),
        field("diffuse", &T::diffuse).range(0, 1e3).help("Classic: scales its diffuse light on surfaces."),
        field("specular", &T::specular).range(0, 1e3).help("Classic: scales its highlights."),
        field("group", &T::group).help("The name of its dimmer, and of its layer in an EXR."),
        label<T>(), hidden<T>(),
    };
    return table;
}

const FieldTable& lampOverrideFields() {
    using T = LampOverride;
    static const FieldTable table = overriding(lightFields(), {
        partName<T>(), hidden<T>(), field("position", &T::position), field("direction", &T::direction),
        field("intensity", &T::intensity), field("color", &T::color), field("range", &T::range),
        field("inner_angle", &T::innerAngle), field("outer_angle", &T::outerAngle), field("shadows", &T::shadows),
        field("fog_gain", &T::fogGain), field("radius", &T::radius), field("temperature", &T::temperature),
        field("group", &T::group),
    });
    return table;
}
// clang-format on

}  // namespace airlight::tables
