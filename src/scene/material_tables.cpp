#include "scene/part_tables.h"

namespace airlight::tables {
namespace {

// clang-format off
template <class T>
FieldTable withTextures(FieldTable table) {
    table.insert(table.end() - 1, {
        field("texture", &T::texture).help(
            "A picture that multiplies base_color, and opacity by its alpha. On a shape, base_color then defaults to 1."),
        field("normal_texture", &T::normalTexture).help("A tangent-space normal map, with green up."),
        field("metal_rough_texture", &T::metalRoughTexture).help(
            "Green multiplies roughness, and blue metallic. On a shape, both then default to 1."),
        field("emission_texture", &T::emissionTexture).help("Multiplies emission."),
    });
    return table;
}

template <class Owner, class Member>
Field sameChoice(std::string_view key, Member Owner::* member) {
    return choice(key, member, findField(materialFields(), key).names);
}

}  // namespace

const FieldTable& materialFields() {
    using T = Material;
    const auto glossy = [](Field made) { return made.when("shading", {"phong", "blinn-phong"}); };
    static const FieldTable table = withTextures<T>({
        shading(&T::shading).help("The reflection model."),
        share("base_color", &T::baseColor).help("Diffuse albedo, or a metal's reflectance."),
        share("metallic", &T::metallic).when("shading", {"pbr"}).help("0 for most things, 1 for bare metal."),
        share("roughness", &T::roughness).when("shading", {"pbr"}).help("0 is a mirror."),
        share("transmission", &T::transmission).when("shading", {"pbr"})
            .help("1 is thin glass, tinted by base_color, which keeps its reflections."),
        glossy(field("specular", &T::specular)).range(0, 1e3).help("Classic: the colour of highlights."),
        glossy(field("shininess", &T::shininess)).range(0, 1e6).slider(1, 512).help("Classic: the specular exponent."),
        field("wrap_power", &T::wrapPower).range(0, 100).slider(0.5, 4).when("shading", {"half-lambert"})
            .help("Classic: the power of the wrapped cosine. Valve's is 2."),
        share("reflect", &T::reflect).when("shading", {"lambert", "half-lambert", "phong", "blinn-phong"})
            .help("Classic: mixes in the mirrored sky."),
        field("ambient", &T::ambient).range(0, 1e3).unset("base_color").help("Classic: multiplies the lights' ambient."),
        field("luminance", &T::luminance).unit("cd/m2").range(0, brightest).slider(1, 100000).when("shading", {"unlit"})
            .unset("follows the exposure").help("How bright a white unlit surface is."),
        field("emission", &T::emission).unit("cd/m2").range(0, brightest).help("Light that the surface gives off."),
        share("opacity", &T::opacity).help("The share of light that a blended surface stops."),
        choice("blend", &T::blend, {"opaque", "mask", "alpha", "additive"}).unset("alpha if opacity is under 1")
            .help("A mask has holes. An additive surface adds its light, and hides and shades nothing."),
        share("alpha_cutoff", &T::alphaCutoff).when("blend", {"mask"}).help("A mask has a hole where opacity is lower."),
        choice("cull", &T::cull, {"back", "front", "none"}).unset("back; none for a plane")
            .help("The faces that the camera does not see."),
        choice("winding", &T::winding, {"ccw", "cw"}).help("The way that a front face's corners run."),
        field("wireframe", &T::wireframe).help("Draws only the edges of its triangles."),
        field("depth_bias", &T::depthBias).range(-0.1, 0.1).slider(-0.005, 0.005)
            .help("Draws it nearer, in Z too, by this share of its distance. 0.0005 keeps a decal on top."),
        field("shadows", &T::shadows).help("If false, only the camera sees the surface."),
        field("texture_scale", &T::textureScale).range(-1e6, 1e6).spread().help("Repeats the textures along U and V."),
    });
    return table;
}

const FieldTable& materialOverrideFields() {
    using T = MaterialOverride;
    static const FieldTable table = overriding(materialFields(), withTextures<T>({
        partName<T>(), hidden<T>(), shading(&T::shading), field("base_color", &T::baseColor),
        field("metallic", &T::metallic), field("roughness", &T::roughness), field("transmission", &T::transmission),
        field("specular", &T::specular), field("shininess", &T::shininess), field("wrap_power", &T::wrapPower),
        field("reflect", &T::reflect), field("ambient", &T::ambient), field("luminance", &T::luminance),
        field("emission", &T::emission), field("opacity", &T::opacity), sameChoice("blend", &T::blend),
        field("alpha_cutoff", &T::alphaCutoff), sameChoice("cull", &T::cull), sameChoice("winding", &T::winding),
        field("wireframe", &T::wireframe), field("depth_bias", &T::depthBias), field("shadows", &T::shadows),
        field("texture_scale", &T::textureScale),
    }));
    return table;
}
// clang-format on

}  // namespace airlight::tables
