#include "render/shading/materials.h"

#include <airlight/area_light.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/packing.hpp>

#include "assets/weathering.h"
#include "core/color.h"
#include "core/limits.h"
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

glm::dvec4 meanOf(const Surface& surface, TextureSlot slot) {
    const auto& bitmap = surface.textures.at(slot).bitmap;
    return bitmap ? meanOf(bitmap->resident(), contentOf(slot)) : glm::dvec4(1);
}

/// As layer_texel.glsl packs them, without their directions.
glm::uvec4 meanLayersOf(const Surface& surface) {
    const auto mean = [&](TextureSlot slot) { return glm::vec4(meanOf(surface, slot)); };
    const auto color = [&](TextureSlot slot) {
        return std::uint32_t{glm::packUnorm1x5_1x6_1x5(glm::sqrt(glm::vec3(mean(slot))))};
    };
    return {glm::packUnorm4x8(
                {mean(CoatMap).r, mean(CoatRoughnessMap).g, mean(SheenRoughnessMap).a, mean(TranslucencyMap).a}),
            color(SheenMap) | (color(TranslucencyColorMap) << 16U),
            glm::packUnorm4x8({mean(IridescenceMap).r, mean(FilmThicknessMap).g, mean(AnisotropyMap).b, 0}), 0};
}

int kindOf(const Surface& surface, Shading shading) {
    const auto has = [&](TextureSlot slot) { return surface.textures.at(slot).bitmap != nullptr; };
    const bool pbr = shading == Shading::Pbr;
    const Material& material = surface.material;
    const bool bends = pbr && surface.bendsLight();
    const double leastRoughness =
        glm::min(material.roughness, material.clearcoat > 0 ? material.clearcoatRoughness : 1);
    const std::array<std::pair<int, bool>, 18> traits{{
        {mirroringMaterial, !pbr && material.reflect != Color::grey(0)},
        {additiveMaterial, surface.blend() == Blend::Additive},
        {tintedReflectance, pbr && (has(SpecularMap) || surface.specularWeight != 1 ||
                                    surface.reflectanceTint != Vec3(1) || material.ior != Material{}.ior)},
        {metalMaterial, pbr && material.metallic > 0},
        {smoothMaterial,
         pbr ? leastRoughness < gatheredRoughness || has(MetalRoughMap) || has(CoatRoughnessMap) || material.wetness > 0
             : material.reflect != Color::grey(0)},
        {mappedMetal, has(MetalRoughMap)},
        {mappedSpecular, has(SpecularMap) && !has(EmissionMap)},
        {mappedTransmission, has(TransmissionMap)},
        {coatedMaterial, pbr && material.clearcoat > 0},
        {sheenMaterial, pbr && material.sheen != Color::grey(0)},
        {translucentMaterial, pbr && material.translucency > 0},
        {anisotropicMaterial, pbr && material.anisotropy > 0},
        {iridescentMaterial, pbr && material.iridescence > 0},
        {mappedLayers, pbr && surface.mapsLayers()},
        {transmissiveMaterial, material.transmission > 0},
        {solidMaterial, bends && material.solid},
        {frostedMaterial, bends && !material.solid},
        {wetMaterial, material.wetness > 0},
    }};
    int kind = 1 << static_cast<int>(shading);
    for (const auto& [bit, holds] : traits) kind |= holds ? bit : 0;
    return kind;
}

void addLayers(MaterialData& data, const Surface& surface) {
    const Material& material = surface.material;
    data.absorption = surface.absorption();
    data.sheen = toVector(material.sheen);
    data.sheenRoughness = static_cast<float>(material.sheenRoughness);
    data.backColor = toVector(material.translucencyColor.value_or(Color::grey(-1)));
    data.translucency = static_cast<float>(material.translucency);
    data.coat = static_cast<float>(material.clearcoat);
    data.coatRoughness = static_cast<float>(material.clearcoatRoughness);
    data.anisotropy = static_cast<float>(material.anisotropy);
    data.iridescence = static_cast<float>(material.iridescence);
    data.filmIor = static_cast<float>(material.iridescenceIor);
    data.filmThickness = static_cast<float>(material.iridescenceThickness);
    data.thinnestFilm = static_cast<float>(surface.thinnestFilm);
    data.meanLayers = meanLayersOf(surface);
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
        .transmission = surface.bendsLight() && shading != Shading::Pbr ? 0 : static_cast<float>(material.transmission),
        .wetness = static_cast<float>(material.wetness),
        .ior = static_cast<float>(glm::max(material.ior, 1.001))};
    if (shading == Shading::Pbr) {
        addLayers(data, surface);
        data.specular = glm::min(surface.plainReflectance() * surface.reflectanceTint, 1.0) * surface.specularWeight;
        data.exponent = static_cast<float>(surface.specularWeight);
    }
    // The G-buffer has room for only one of these two maps.
    if (surface.textures[EmissionMap].bitmap) data.specular *= Vec3(meanOf(surface, SpecularMap));
    return data;
}

}  // namespace

MaterialTable materialTableOf(const Scene& scene, const World& world) {
    const FlatScene& flatScene = *world.geometry();
    const Ground& ground = scene.ground;
    const bool catches = ground.enabled && ground.shadowCatcher;
    MaterialTable table;
    SurfaceDetails& details = table.details;
    details.ground = groundSurfaceOf(scene, flatScene);
    if (catches) details.ground = {.material = {.shading = Shading::Lambert, .baseColor = ground.material.baseColor}};
    details.pattern = ground.enabled && !catches && !scene.render.classic ? patternOf(ground) : 0;
    table.data.push_back(dataOf(details.ground, scene));
    table.data.front().kind |= catches ? catcherMaterial : 0;
    for (const Surface& surface : flatScene.surfaces) table.data.push_back(dataOf(surface, scene));
    const std::vector<double> densities = emitterDensitiesOf(flatScene);
    for (std::size_t i = 0; i < densities.size(); ++i)
        table.data[i + 1].emitterDensity = static_cast<float>(densities[i]);
    if (scene.ground.enabled) table.kinds = table.data.front().kind;
    for (const Instance& instance : flatScene.instances) {
        const int kind = table.data[instance.surface + 1].kind;
        constexpr int pane = smoothMaterial | transmissiveMaterial;
        table.kinds |= kind;
        table.smoothPanes = table.smoothPanes || (kind & (pane | bendingMaterial)) == pane;
    }
    details.anyWet = (table.kinds & wetMaterial) != 0;

    // These have no meshes, and keep their own shading whatever overrides the others'.
    details.waterMaterial = static_cast<int>(table.data.size());
    table.data.push_back(dataOf({.material = waterSurfaceMaterial()}, {}));
    table.data.back().kind |= waterMaterial;
    if (scene.water && !scene.water->hidden && !scene.render.classic) table.kinds |= table.data.back().kind;
    std::ranges::copy_if(world.lights.lamps, std::back_inserter(details.areaLights), hasArea);
    for (const Light& lamp : details.areaLights) {
        table.data.push_back({.emission = radianceOf(lamp),
                              .roughness = 1,
                              .kind = pbrMaterial | tintedReflectance,
                              .opacity = 1,
                              .ior = 1.5F});
        table.kinds |= table.data.back().kind;
    }
    limits::require(table.data.size(), std::size_t{1} << 16U, "materials and lamps with a size");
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
