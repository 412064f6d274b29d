#include "assets/gltf/materials.h"

#include <cmath>

#include "assets/gltf/specular_glossiness.h"
#include "assets/gltf/textures.h"

namespace airlight::gltf {
namespace {

constexpr const char* glossyExtension = "KHR_materials_pbrSpecularGlossiness";

/// A material whose textures are still to be decoded and baked.
struct Draft {
    Surface surface;
    std::optional<SpecularGlossiness> glossy;
    Texture specularWeightMap;
};

using Requests = std::vector<std::pair<Texture*, TextureUse>>;

Vec3 rgbOf(const std::vector<double>& factor) {
    if (factor.size() < 3) return Vec3(0);
    return glm::clamp(Vec3(factor[0], factor[1], factor[2]), 0.0, 1e12);
}

double shareOr(const tinygltf::Value* value, double absent) { return glm::clamp(numberOr(value, absent), 0.0, 1.0); }

Material factorsOf(const tinygltf::Material& source) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    Material material{.baseColor = toColor(glm::min(rgbOf(pbr.baseColorFactor), 1.0)),
                      .metallic = glm::clamp(pbr.metallicFactor, 0.0, 1.0),
                      .roughness = glm::clamp(pbr.roughnessFactor, 0.0, 1.0),
                      .cull = source.doubleSided ? Cull::None : Cull::Back};
    material.opacity = glm::clamp(at(pbr.baseColorFactor, 3, "base colour component"), 0.0, 1.0);
    material.blend = source.alphaMode == "BLEND" ? Blend::Alpha : Blend::Opaque;
    if (source.alphaMode == "MASK") material.blend = Blend::Mask;
    material.alphaCutoff = source.alphaCutoff;
    return material;
}

void readSpecular(const tinygltf::ExtensionMap& extensions, Draft& draft, Requests& requests) {
    const auto member = [&](const char* name) { return extensionMember(extensions, "KHR_materials_specular", name); };
    // An index of 0 stands for one without end.
    const double ior = numberOr(extensionMember(extensions, "KHR_materials_ior", "ior"), 1.5);
    draft.surface.material.ior = ior == 0 ? 1000 : glm::clamp(ior, 1.0, 1000.0);
    const Vec3 color = vectorOr(member("specularColorFactor"), 1);
    draft.surface.reflectanceTint = glm::clamp(color, 0.0, 1e6);
    draft.surface.specularWeight = shareOr(member("specularFactor"), 1);
    requests.emplace_back(&draft.surface.textures[SpecularMap], useOf(member("specularColorTexture")));
    requests.emplace_back(&draft.specularWeightMap, useOf(member("specularTexture")));
}

void readGlossy(const tinygltf::ExtensionMap& extensions, SpecularGlossiness& glossy, Requests& requests) {
    const auto member = [&](const char* name) { return extensionMember(extensions, glossyExtension, name); };
    glossy.diffuse = glm::clamp(vectorOr(member("diffuseFactor"), 1), 0.0, 1.0);
    glossy.specular = glm::clamp(vectorOr(member("specularFactor"), 1), 0.0, 1.0);
    glossy.specular.a = shareOr(member("glossinessFactor"), 1);
    requests.emplace_back(&glossy.diffuseMap, useOf(member("diffuseTexture")));
    requests.emplace_back(&glossy.specularMap, useOf(member("specularGlossinessTexture")));
}

void readLayers(const tinygltf::ExtensionMap& extensions, Surface& surface, Requests& requests) {
    Material& material = surface.material;
    std::string extension;
    const auto member = [&](const char* name) {
        return extensionMember(extensions, "KHR_materials_" + extension, name);
    };
    const auto colorOr = [&](const char* name, double absent) {
        return toColor(glm::clamp(Vec3(vectorOr(member(name), absent)), 0.0, 1.0));
    };
    const auto want = [&](TextureSlot slot, const char* name) {
        requests.emplace_back(&surface.textures[slot], useOf(member(name))).second.content = contentOf(slot);
    };

    // Rays find the thickness for themselves, so its factor only says that there is a body.
    extension = "volume";
    material.solid = material.transmission > 0 && numberOr(member("thicknessFactor"), 0) > 0;
    if (const double distance = numberOr(member("attenuationDistance"), 0); distance > 0) {
        material.attenuationColor = colorOr("attenuationColor", 1);
        material.attenuationDistance = distance;
    }
    // Below this, a pane's blur is too slight to be worth rays.
    material.frosted = material.transmission > 0 && !material.solid && material.roughness > 0.1;

    extension = "clearcoat";
    material.clearcoat = shareOr(member("clearcoatFactor"), 0);
    material.clearcoatRoughness = shareOr(member("clearcoatRoughnessFactor"), 0);
    surface.coatNormalScale = numberOr(memberOf(member("clearcoatNormalTexture"), "scale"), 1);
    want(CoatMap, "clearcoatTexture");
    want(CoatRoughnessMap, "clearcoatRoughnessTexture");
    want(CoatNormalMap, "clearcoatNormalTexture");

    extension = "sheen";
    material.sheen = colorOr("sheenColorFactor", 0);
    if (material.sheen != Color::grey(0)) material.sheenRoughness = shareOr(member("sheenRoughnessFactor"), 0);
    want(SheenMap, "sheenColorTexture");
    want(SheenRoughnessMap, "sheenRoughnessTexture");

    extension = "diffuse_transmission";
    material.translucency = shareOr(member("diffuseTransmissionFactor"), 0);
    if (material.translucency > 0) material.translucencyColor = colorOr("diffuseTransmissionColorFactor", 1);
    want(TranslucencyMap, "diffuseTransmissionTexture");
    want(TranslucencyColorMap, "diffuseTransmissionColorTexture");

    extension = "anisotropy";
    material.anisotropy = shareOr(member("anisotropyStrength"), 0);
    material.anisotropyRotation = glm::degrees(std::remainder(numberOr(member("anisotropyRotation"), 0), 2 * pi));
    want(AnisotropyMap, "anisotropyTexture");

    extension = "iridescence";
    material.iridescence = shareOr(member("iridescenceFactor"), 0);
    material.iridescenceIor = glm::clamp(numberOr(member("iridescenceIor"), 1.3), 1.0, 10.0);
    material.iridescenceThickness = glm::clamp(numberOr(member("iridescenceThicknessMaximum"), 400), 0.0, 1e5);
    surface.thinnestFilm = glm::clamp(numberOr(member("iridescenceThicknessMinimum"), 100), 0.0, 1e5);
    want(IridescenceMap, "iridescenceTexture");
    want(FilmThicknessMap, "iridescenceThicknessTexture");
}

/// Its items, or none if it is no list.
std::span<const tinygltf::Value> itemsIn(const tinygltf::Value* list) {
    return list != nullptr && list->IsArray() ? list->Get<tinygltf::Value::Array>()
                                              : std::span<const tinygltf::Value>();
}

/// Fills in the factors, and returns the textures that are wanted.
Requests readMaterial(const tinygltf::Material& source, Draft& draft) {
    const tinygltf::ExtensionMap& extensions = source.extensions;
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    Surface& surface = draft.surface;
    surface.name = source.name;
    surface.material = factorsOf(source);
    Requests requests;
    const auto want = [&](TextureSlot slot, const auto& info) {
        requests.emplace_back(&surface.textures[slot], useOf(info)).second.content = contentOf(slot);
    };
    if (extensions.contains("KHR_materials_unlit")) {
        // All else in such a material is a fallback for viewers that light it.
        surface.material.shading = Shading::Unlit;
        want(BaseColorMap, pbr.baseColorTexture);
        return requests;
    }
    if (extensions.contains(glossyExtension)) {
        readGlossy(extensions, draft.glossy.emplace(), requests);
    } else {
        want(BaseColorMap, pbr.baseColorTexture);
        want(MetalRoughMap, pbr.metallicRoughnessTexture);
        readSpecular(extensions, draft, requests);
    }
    const double strength =
        numberOr(extensionMember(extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1);
    surface.material.emission = toColor(rgbOf(source.emissiveFactor) * glm::clamp(strength, 0.0, 1e12));
    surface.material.transmission =
        shareOr(extensionMember(extensions, "KHR_materials_transmission", "transmissionFactor"), 0);
    surface.normalScale = source.normalTexture.scale;
    surface.occlusionStrength = glm::clamp(source.occlusionTexture.strength, 0.0, 1.0);
    want(EmissionMap, source.emissiveTexture);
    want(NormalMap, source.normalTexture);
    want(OcclusionMap, source.occlusionTexture);
    want(TransmissionMap, extensionMember(extensions, "KHR_materials_transmission", "transmissionTexture"));
    readLayers(extensions, surface, requests);
    return requests;
}

Surface finish(Document& document, Baker& baker, Draft& draft) {
    Texture& specular = draft.surface.textures[SpecularMap];
    if (!lieAlike(specular, draft.specularWeightMap) ||
        (draft.glossy && !lieAlike(draft.glossy->diffuseMap, draft.glossy->specularMap))) {
        document.warn(fmt::format("the specular of material \"{}\" is approximate: its textures differ in their UVs",
                                  draft.surface.name));
    }
    if (draft.glossy) convert(*draft.glossy, baker, draft.surface);
    if (draft.specularWeightMap.bitmap) {
        const auto weighted = [](glm::dvec4 color, glm::dvec4 weight) { return glm::dvec4(Vec3(color) * weight.a, 1); };
        specular = baker.bake(specular, draft.specularWeightMap, {"weighted", Baker::Encoding::Srgb, weighted});
    }
    return std::move(draft.surface);
}

}  // namespace

std::vector<Surface> readMaterials(Document& document) {
    const tinygltf::Model& model = document.model;
    std::set<int> used;
    for (const tinygltf::Mesh& mesh : model.meshes) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            used.insert(primitive.material);
            for (const auto& entry : variantMaterialsOf(primitive)) used.insert(entry.second);
        }
    }
    std::vector<Draft> drafts(model.materials.size() + 1);
    TextureLoader textures(document);
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        const Requests requests = readMaterial(model.materials[i], drafts[i]);
        if (!used.contains(static_cast<int>(i))) continue;
        for (const auto& [texture, use] : requests) textures.request(*texture, use);
    }
    readMaterial({}, drafts.back());
    textures.finish();

    Baker baker;
    std::vector<Surface> surfaces;
    for (Draft& draft : drafts) surfaces.push_back(finish(document, baker, draft));
    return surfaces;
}

std::map<std::size_t, int> variantMaterialsOf(const tinygltf::Primitive& primitive) {
    std::map<std::size_t, int> materials;
    for (const tinygltf::Value& mapping :
         itemsIn(extensionMember(primitive.extensions, "KHR_materials_variants", "mappings"))) {
        for (const tinygltf::Value& variant : itemsIn(memberOf(&mapping, "variants")))
            materials.try_emplace(indexOf(&variant), indexOf(memberOf(&mapping, "material")));
    }
    return materials;
}

std::vector<std::string> variantNamesOf(const tinygltf::Model& model) {
    std::vector<std::string> names;
    for (const tinygltf::Value& variant :
         itemsIn(extensionMember(model.extensions, "KHR_materials_variants", "variants"))) {
        const tinygltf::Value* name = memberOf(&variant, "name");
        names.push_back(name != nullptr && name->IsString() ? name->Get<std::string>() : std::to_string(names.size()));
    }
    return names;
}

Surface unlitCopyOf(Surface surface) {
    if (!surface.name.empty()) surface.name += " unlit";
    surface.material.shading = Shading::Unlit;
    surface.material.transmission = 0;
    for (const TextureSlot slot : {MetalRoughMap, NormalMap, OcclusionMap, SpecularMap, TransmissionMap}) {
        surface.textures[slot] = {};
    }
    return surface;
}

}  // namespace airlight::gltf
