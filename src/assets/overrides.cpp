#include "assets/overrides.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/failure.h"
#include "core/text.h"

namespace airlight {
namespace {

template <class Change>
const Change* changeNamed(const std::vector<Change>& changes, const std::string& name) {
    const auto found = std::ranges::find(changes, name, &Change::name);
    return found == changes.end() ? nullptr : &*found;
}

template <class Change, class Part>
void warnOfStrays(const std::vector<Change>& changes, const std::vector<Part>& parts, std::string_view what,
                  Diagnostic place, Warnings& warnings) {
    for (const Change& change : changes) {
        if (std::ranges::find(parts, change.name, &Part::name) != parts.end()) continue;
        std::vector<std::string_view> names(parts.size());
        std::ranges::transform(parts, names.begin(), [](const Part& part) { return std::string_view(part.name); });
        place.message = fmt::format("it has no {} named \"{}\"", what, change.name);
        place.remedy = suggest(change.name, names).substr(0, 200);
        warnings.push_back(place);
    }
}

bool isHidden(const ModelAsset& asset, const Model& model, int node) {
    if (node < 0 || model.nodes.empty()) return false;
    const NodeOverride* change = changeNamed(model.nodes, asset.nodes[node].name);
    return (change != nullptr && change->hidden) || isHidden(asset, model, asset.nodes[node].parent);
}

template <class Value>
void take(Value& value, const std::optional<Value>& given) {
    if (given) value = *given;
}

template <class Value>
void take(std::optional<Value>& value, const std::optional<Value>& given) {
    if (given) value = given;
}

void apply(const LampOverride& change, Light& light) {
    light.hidden = light.hidden || change.hidden;
    take(light.position, change.position);
    take(light.direction, change.direction);
    take(light.intensity, change.intensity);
    take(light.color, change.color);
    take(light.range, change.range);
    take(light.innerAngle, change.innerAngle);
    take(light.outerAngle, change.outerAngle);
    take(light.shadows, change.shadows);
    take(light.fogGain, change.fogGain);
    take(light.radius, change.radius);
    take(light.temperature, change.temperature);
    light.group = change.group;
}

void apply(const MaterialOverride& change, Material& material) {
    // A key of another shading model asks for that model.
    const bool glossy = material.shading == Shading::Phong || material.shading == Shading::BlinnPhong;
    if (!glossy && (change.specular || change.shininess)) material.shading = Shading::BlinnPhong;
    if (change.metallic || change.roughness || change.transmission || change.clearcoat || change.sheen ||
        change.translucency || change.anisotropy || change.iridescence)
        material.shading = Shading::Pbr;
    take(material.shading, change.shading);
    take(material.baseColor, change.baseColor);
    take(material.metallic, change.metallic);
    take(material.roughness, change.roughness);
    take(material.emission, change.emission);
    take(material.cull, change.cull);
    take(material.shadows, change.shadows);
    // A file always says how it blends, which would leave a new opacity without effect.
    if (change.opacity && material.blend == Blend::Opaque) material.blend.reset();
    take(material.luminance, change.luminance);
    take(material.opacity, change.opacity);
    take(material.blend, change.blend);
    take(material.alphaCutoff, change.alphaCutoff);
    take(material.transmission, change.transmission);
    take(material.winding, change.winding);
    take(material.wireframe, change.wireframe);
    take(material.depthBias, change.depthBias);
    take(material.ambient, change.ambient);
    take(material.specular, change.specular);
    take(material.shininess, change.shininess);
    take(material.reflect, change.reflect);
    take(material.wrapPower, change.wrapPower);
    take(material.textureScale, change.textureScale);
    take(material.ior, change.ior);
    take(material.solid, change.solid);
    take(material.frosted, change.frosted);
    take(material.attenuationColor, change.attenuationColor);
    take(material.attenuationDistance, change.attenuationDistance);
    take(material.clearcoat, change.clearcoat);
    take(material.clearcoatRoughness, change.clearcoatRoughness);
    take(material.sheen, change.sheen);
    take(material.sheenRoughness, change.sheenRoughness);
    take(material.translucency, change.translucency);
    take(material.translucencyColor, change.translucencyColor);
    take(material.anisotropy, change.anisotropy);
    take(material.anisotropyRotation, change.anisotropyRotation);
    take(material.iridescence, change.iridescence);
    take(material.iridescenceIor, change.iridescenceIor);
    take(material.iridescenceThickness, change.iridescenceThickness);
    take(material.wetness, change.wetness);
    material.texture = change.texture;
    material.normalTexture = change.normalTexture;
    material.metalRoughTexture = change.metalRoughTexture;
    material.emissionTexture = change.emissionTexture;
}

void chooseVariant(ModelAsset& asset, const std::string& name) {
    if (name.empty()) return;
    const std::vector<std::string_view> names(asset.variants.begin(), asset.variants.end());
    if (names.empty()) reject("it has no variants, and so none named \"{}\"", name);
    const std::size_t chosen = chooseName(name, names, "variant");
    for (Instance& instance : asset.instances) {
        if (instance.variants && instance.variants->contains(chosen)) instance.surface = instance.variants->at(chosen);
    }
}

}  // namespace

glm::dmat4 overriddenPlacement(const ModelAsset& asset, const Model& model, int node) {
    if (node < 0 || model.nodes.empty()) return glm::dmat4{1};
    const ModelNode& part = asset.nodes[node];
    const glm::dmat4 above = overriddenPlacement(asset, model, part.parent);
    const NodeOverride* change = changeNamed(model.nodes, part.name);
    if (change == nullptr) return above;
    return above * placement(part.origin + change->position, change->rotation, change->scale) *
           placement(-part.origin, Vec3(0), Vec3(1));
}

ModelAsset withOverrides(ModelAsset asset, const Model& model) {
    chooseVariant(asset, model.variant);
    warnOfStrays(model.nodes, asset.nodes, "node", {.file = model.file}, asset.warnings);
    warnOfStrays(model.lamps, asset.lights, "lamp", {.file = model.file}, asset.warnings);
    warnOfStrays(model.materials, asset.surfaces, "material", {.file = model.file}, asset.warnings);

    for (Instance& instance : asset.instances) {
        // To name the material of a model's edge lines is to ask for them.
        if (instance.withoutEdges && changeNamed(model.materials, asset.surfaces[instance.surface].name) == nullptr)
            instance.mesh = instance.withoutEdges;
    }
    std::erase_if(asset.instances, [&](const Instance& instance) {
        const MaterialOverride* change = changeNamed(model.materials, asset.surfaces[instance.surface].name);
        return instance.mesh->clusters.empty() || (change != nullptr && change->hidden) ||
               isHidden(asset, model, instance.node);
    });
    for (Instance& instance : asset.instances)
        instance.transform = overriddenPlacement(asset, model, instance.node) * instance.transform;
    for (Surface& surface : asset.surfaces) {
        surface.material.emission = toColor(toVector(surface.material.emission) * model.emissionGain);
        if (const MaterialOverride* change = changeNamed(model.materials, surface.name))
            apply(*change, surface.material);
    }
    for (ModelLight& lamp : asset.lights) {
        const glm::dmat4 moved = overriddenPlacement(asset, model, lamp.node);
        Light& light = lamp.light;
        light.position = transformPoint(moved, light.position);
        light.direction = glm::dmat3(moved) * light.direction;
        light.shadows = model.lightShadows;
        light.hidden = !model.lights || isHidden(asset, model, lamp.node);
        if (const LampOverride* change = changeNamed(model.lamps, lamp.name)) apply(*change, light);
    }
    return asset;
}

}  // namespace airlight
