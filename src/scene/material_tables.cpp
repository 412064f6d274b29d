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
    const auto pbr = [](Field made) { return made.when("shading", {"pbr"}); };
    static const FieldTable table = withTextures<T>({
        shading(&T::shading).help("The reflection model."),
        share("base_color", &T::baseColor).help("Diffuse albedo, or a metal's reflectance."),
        share("metallic", &T::metallic).when("shading", {"pbr"}).help("0 for most things, 1 for bare metal."),
        share("roughness", &T::roughness).when("shading", {"pbr"}).help("0 is a mirror."),
        share("transmission", &T::transmission).when("shading", {"pbr"})
            .help("1 is glass, tinted by base_color, which keeps its reflections."),
        pbr(field("ior", &T::ior)).range(1, 1000).slider(1, 2.5).help("Refractive index: 1.33 for water, 1.5 for glass, 2.42 for diamond."),
        pbr(field("solid", &T::solid)).help("With transmission: a closed body that refracts, and not a thin pane."),
        pbr(field("frosted", &T::frosted)).help("Lets a thin pane's roughness blur what is behind it, as a solid's always does."),
        pbr(share("attenuation_color", &T::attenuationColor)).help("What a solid leaves of white light after attenuation_distance."),
        pbr(field("attenuation_distance", &T::attenuationDistance)).unit("m").range(1e-9, farthest).slider(0.01, 10)
            .help("The path after which attenuation_color is left."),
        pbr(share("clearcoat", &T::clearcoat)).help("A layer of varnish over all the rest."),
        pbr(share("clearcoat_roughness", &T::clearcoatRoughness)).help("0 is a mirror."),
        pbr(share("sheen", &T::sheen)).help("The colour of the soft rim that fibres give to cloth."),
        pbr(share("sheen_roughness", &T::sheenRoughness)).help("Higher values spread the sheen inward."),
        pbr(share("translucency", &T::translucency)).help("The share of diffuse light that leaves by the far side, as in a leaf or a curtain."),
        pbr(share("translucency_color", &T::translucencyColor)).unset("base_color").help("The colour of that light."),
        pbr(share("anisotropy", &T::anisotropy)).help("Stretches highlights along U, as on brushed metal."),
        pbr(turn("anisotropy_rotation", &T::anisotropyRotation)).help("Turns that direction anticlockwise."),
        pbr(share("iridescence", &T::iridescence)).help("A thin film, as of soap or oil, that colours reflections."),
        pbr(field("iridescence_ior", &T::iridescenceIor)).range(1, 10).slider(1, 2.5).help("The film's refractive index."),
        pbr(field("iridescence_thickness", &T::iridescenceThickness)).unit("nm").range(0, 1e5).slider(100, 1200)
            .help("The film's thickness."),
        share("wetness", &T::wetness).help("Up to 0.5 it darkens and gains a gloss. Above that, level parts gather puddles."),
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
        field("texture_scale", &T::textureScale).range(-1e6, 1e6).spread().help("Repeats the textures along U and V. On ground and terrain, in each metre."),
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
        field("ior", &T::ior),
        field("solid", &T::solid),
        field("frosted", &T::frosted),
        field("attenuation_color", &T::attenuationColor),
        field("attenuation_distance", &T::attenuationDistance),
        field("clearcoat", &T::clearcoat),
        field("clearcoat_roughness", &T::clearcoatRoughness),
        field("sheen", &T::sheen),
        field("sheen_roughness", &T::sheenRoughness),
        field("translucency", &T::translucency),
        field("translucency_color", &T::translucencyColor),
        field("anisotropy", &T::anisotropy),
        field("anisotropy_rotation", &T::anisotropyRotation),
        field("iridescence", &T::iridescence),
        field("iridescence_ior", &T::iridescenceIor),
        field("iridescence_thickness", &T::iridescenceThickness),
        field("wetness", &T::wetness),
    }));
    return table;
}
// clang-format on

}  // namespace airlight::tables
