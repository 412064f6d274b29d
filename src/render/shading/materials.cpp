#include "render/shading/materials.h"

#include <algorithm>
#include <cmath>

#include "core/color.h"
#include "render/paths/light_tree.h"
#include "render/paths/path_data.h"
#include "scene/classic.h"

namespace airlight {
namespace {

using namespace shared;

static_assert(1 << static_cast<int>(Shading::Unlit) == unlitMaterial);

Shading shadingOf(const Material& material, const RenderSettings& settings) {
    if (settings.shading) return *settings.shading;
    return material.shading == Shading::Pbr ? conventionsOf(settings).pbr : material.shading;
}

double whiteOf(const Scene& scene) {
    if (const std::optional<double> white = conventionsOf(scene.render).white) return *white;
    return scene.exposure.ev100 ? 1.2 * std::exp2(*scene.exposure.ev100 - scene.exposure.compensation) : 0;
}

/// From a few thousand of its texels.
Vec3 meanOf(const Bitmap& bitmap) {
    const std::size_t stride = 4 * ((bitmap.rgba.size() / 16384) | 1U);
    glm::dvec4 sum(0);
    for (std::size_t at = 0; at < bitmap.rgba.size(); at += stride) {
        const auto channel = [&](std::size_t i) { return linearFromSrgb(bitmap.rgba[at + i] / 255.0); };
        sum += glm::dvec4(channel(0), channel(1), channel(2), 1);
    }
    return Vec3(sum) / sum.w;
}

int kindOf(const Surface& surface, Shading shading) {
    const auto has = [&](TextureSlot slot) { return surface.textures.at(slot).bitmap != nullptr; };
    const bool pbr = shading == Shading::Pbr;
    const std::array<std::pair<int, bool>, 8> traits{{
        {mirroringMaterial, !pbr && surface.material.reflect != Color::grey(0)},
        {additiveMaterial, surface.blend() == Blend::Additive},
        {tintedReflectance,
         pbr && (has(SpecularMap) || surface.specularWeight != 1 || surface.reflectanceTint != Vec3(1))},
        {metalMaterial, pbr && surface.material.metallic > 0},
        {smoothMaterial, pbr ? surface.material.roughness < gatheredRoughness || has(MetalRoughMap)
                             : surface.material.reflect != Color::grey(0)},
        {mappedMetal, has(MetalRoughMap)},
        {mappedSpecular, has(SpecularMap) && !has(EmissionMap)},
        {mappedTransmission, has(TransmissionMap)},
    }};
    int kind = 1 << static_cast<int>(shading);
    for (const auto& [bit, holds] : traits) kind |= holds ? bit : 0;
    return kind;
}

MaterialData dataOf(const Surface& surface, const Scene& scene) {
    const Material& material = surface.material;
    const Shading shading = shadingOf(material, scene.render);
    const bool usesOpacity = surface.blend() == Blend::Alpha || surface.blend() == Blend::Additive;
    MaterialData data{
        .baseColor = toVector(material.baseColor),
        .metallic = static_cast<float>(material.metallic),
        .emission = toVector(material.emission),
        .roughness = static_cast<float>(material.roughness),
        .specular = toVector(material.specular),
        .exponent = static_cast<float>(shading == Shading::HalfLambert ? material.wrapPower : material.shininess),
        .ambient = toVector(material.ambient.value_or(material.baseColor)),
        .kind = kindOf(surface, shading),
        .mirror = toVector(material.reflect),
        .luminance = static_cast<float>(material.luminance.value_or(whiteOf(scene))),
        .opacity = usesOpacity ? static_cast<float>(material.opacity) : 1,
        .transmission = static_cast<float>(material.transmission)};
    if (shading == Shading::Pbr) {
        data.specular = glm::min(double{dielectricReflectance} * surface.reflectanceTint, 1.0) * surface.specularWeight;
        data.exponent = static_cast<float>(surface.specularWeight);
    }
    // The G-buffer has room for only one of these two maps.
    if (const auto& map = surface.textures[SpecularMap].bitmap; map && surface.textures[EmissionMap].bitmap)
        data.specular *= meanOf(map->resident());
    return data;
}

}  // namespace

MaterialTable materialTableOf(const Scene& scene, const FlatScene& flatScene) {
    MaterialTable table{{dataOf({.material = scene.ground.material}, scene)}};
    for (const Surface& surface : flatScene.surfaces) table.data.push_back(dataOf(surface, scene));
    const std::vector<double> densities = emitterDensitiesOf(flatScene);
    for (std::size_t i = 0; i < densities.size(); ++i)
        table.data[i + 1].emitterDensity = static_cast<float>(densities[i]);
    if (scene.ground.enabled) table.kinds = table.data.front().kind;
    for (const Instance& instance : flatScene.instances) table.kinds |= table.data[instance.surface + 1].kind;
    return table;
}

bool followsExposure(const Scene& scene, const FlatScene& flatScene) {
    const auto follows = [&](const Material& material) {
        return shadingOf(material, scene.render) == Shading::Unlit && !material.luminance &&
               !conventionsOf(scene.render).white;
    };
    return (scene.ground.enabled && follows(scene.ground.material)) ||
           std::ranges::any_of(flatScene.surfaces, follows, &Surface::material);
}

}  // namespace airlight
