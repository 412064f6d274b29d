// The materials of FBX, Collada and IFC files, out of assimp's lists of properties.
#include <assimp/scene.h>

#include "assets/import/assimp_scene.h"
#include "core/color.h"

namespace airlight::imported {
namespace {

std::optional<double> numberOf(const aiMaterial& material, const char* key, unsigned type = 0, unsigned index = 0) {
    float value = 0;
    return material.Get(key, type, index, value) == AI_SUCCESS ? std::optional<double>(value) : std::nullopt;
}

std::optional<Vec3> colorOf(const aiMaterial& material, const char* key, unsigned type = 0, unsigned index = 0) {
    aiColor3D color;
    if (material.Get(key, type, index, color) != AI_SUCCESS) return std::nullopt;
    return Vec3(color.r, color.g, color.b);
}

Wrap wrapOf(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    int mode = aiTextureMapMode_Wrap;
    material.Get(key, type, index, mode);
    if (mode == aiTextureMapMode_Mirror) return Wrap::Mirror;
    return mode == aiTextureMapMode_Wrap ? Wrap::Repeat : Wrap::Clamp;
}

/// The first of the kinds that the material has.
MapSource mapOf(const aiScene& scene, const aiMaterial& material, std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
        aiString path;
        if (material.Get(AI_MATKEY_TEXTURE(type, 0), path) != AI_SUCCESS || path.length == 0) continue;
        MapSource map{.name = path.C_Str(),
                      .sampling = {wrapOf(material, AI_MATKEY_MAPPINGMODE_U(type, 0)),
                                   wrapOf(material, AI_MATKEY_MAPPINGMODE_V(type, 0))},
                      .uvSet = numberOf(material, AI_MATKEY_UVWSRC(type, 0)) == 1 ? 1 : 0};
        if (const aiTexture* texture = scene.GetEmbeddedTexture(path.C_Str());
            texture != nullptr && texture->mHeight == 0)
            map.embedded = {reinterpret_cast<const char*>(texture->pcData), texture->mWidth};
        std::array<float, 5> placement{0, 0, 1, 1, 0};
        unsigned count = placement.size();
        aiGetMaterialFloatArray(&material, AI_MATKEY_UVTRANSFORM(type, 0), placement.data(), &count);
        map.offset = {placement[0], placement[1]};
        map.scale = {placement[2], placement[3]};
        map.rotation = placement[4];
        return map;
    }
    return {};
}

void readMaps(const aiScene& scene, const aiMaterial& material, MaterialSource& source) {
    source.maps[Diffuse] = mapOf(scene, material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
    source.maps[Opacity] = mapOf(scene, material, {aiTextureType_OPACITY});
    source.maps[Bump] =
        mapOf(scene, material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
    source.maps[Specular] = mapOf(scene, material, {aiTextureType_SPECULAR});
    source.maps[Emission] = mapOf(scene, material, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
    source.maps[Roughness] = mapOf(scene, material, {aiTextureType_DIFFUSE_ROUGHNESS});
    source.maps[Metalness] = mapOf(scene, material, {aiTextureType_METALNESS});
    source.maps[Occlusion] = mapOf(scene, material, {aiTextureType_AMBIENT_OCCLUSION});
    if (material.GetTextureCount(aiTextureType_DIFFUSE) > 1)
        source.unshown.emplace_back("the upper layers of layered textures");
    if (material.GetTextureCount(aiTextureType_DISPLACEMENT) > 0) source.unshown.emplace_back("displacement maps");
    if (material.GetTextureCount(aiTextureType_REFLECTION) > 0) source.unshown.emplace_back("reflection maps");
}

/// Maya and 3ds Max keep their physical materials in properties of their own.
void readFbxValues(const aiScene& scene, const aiMaterial& material, MaterialSource& source) {
    const auto first = [&](const auto& read, std::initializer_list<const char*> keys) {
        decltype(read(material, "", 0, 0)) value;
        for (const char* key : keys) value = value ? value : read(material, key, 0, 0);
        return value;
    };
    source.roughness = first(numberOf, {"$raw.Maya|roughness", "$raw.Maya|specularRoughness",
                                        "$raw.3dsMax|main|roughness", "$raw.3dsMax|Parameters|roughness"});
    source.metallic = first(numberOf, {"$raw.Maya|metallic", "$raw.Maya|metalness", "$raw.3dsMax|main|metalness",
                                       "$raw.3dsMax|Parameters|metalness"});
    if (const auto base = first(colorOf, {"$clr.base", "$raw.Maya|baseColor"})) source.diffuse = base;
    if (source.specular) *source.specular *= numberOf(material, AI_MATKEY_SHININESS_STRENGTH).value_or(1);
    // Blender puts its roughness map here, and its metallic map under the reflection's factor.
    if (MapSource shine = mapOf(scene, material, {aiTextureType_SHININESS}); source.maps[Roughness].name.empty()) {
        source.maps[Roughness] = std::move(shine);
        source.glossy = numberOf(material, "$raw.3dsMax|main|useGlossiness") == 1;
    }
}

/// IFC has colours for a screen, and no reflectances. No paint reflects all light, and a clear style is glass,
/// each of whose two faces is drawn as a pane.
MaterialSource ifcMaterialOf(const aiMaterial& material) {
    constexpr double whitest = 0.8, clearPane = 0.923;
    const Vec3 shown = colorOf(material, AI_MATKEY_COLOR_DIFFUSE).value_or(Vec3(0.75));
    MaterialSource source{
        .name = material.GetName().C_Str(),
        .shading = Shading::Lambert,
        .diffuse = whitest * Vec3(linearFromSrgb(shown.r), linearFromSrgb(shown.g), linearFromSrgb(shown.b))};
    if (source.name == "<IFCDefault>") source = {.name = "default", .shading = Shading::Lambert, .diffuse = Vec3(0.5)};
    if (const double opacity = numberOf(material, AI_MATKEY_OPACITY).value_or(1); opacity < 0.95)
        source.transmission = Vec3(glm::min(std::sqrt(1 - opacity) / clearPane, 1.0));
    return source;
}

MaterialSource materialOf(const aiScene& scene, const aiMaterial& material, Format format) {
    if (format == Format::Ifc) return ifcMaterialOf(material);
    MaterialSource source{.name = material.GetName().C_Str(),
                          .shading = Shading::Phong,
                          .diffuse = colorOf(material, AI_MATKEY_COLOR_DIFFUSE),
                          .ambient = colorOf(material, AI_MATKEY_COLOR_AMBIENT),
                          .specular = colorOf(material, AI_MATKEY_COLOR_SPECULAR),
                          .emission = colorOf(material, AI_MATKEY_COLOR_EMISSIVE),
                          .shininess = numberOf(material, AI_MATKEY_SHININESS),
                          .opacity = numberOf(material, AI_MATKEY_OPACITY).value_or(1)};
    readMaps(scene, material, source);
    if (format == Format::Fbx) readFbxValues(scene, material, source);
    // Exporters disagree on which end is clear, and nobody exports the invisible.
    if (source.opacity <= 0) source.opacity = 1;
    source.mapReplacesColor = true;
    if (!source.maps[Specular].name.empty() && format == Format::Collada) source.specular.reset();

    int mode = aiShadingMode_Phong;
    material.Get(AI_MATKEY_SHADING_MODEL, mode);
    if (mode == aiShadingMode_Blinn) source.shading = Shading::BlinnPhong;
    if (mode == aiShadingMode_Gouraud || mode == aiShadingMode_Flat) source.shading = Shading::Lambert;
    if (mode == aiShadingMode_NoShading) {
        // Collada's <constant> has only an emission.
        source.shading = Shading::Unlit;
        source.diffuse = std::exchange(source.emission, std::nullopt);
        if (source.maps[Diffuse].name.empty()) std::swap(source.maps[Diffuse], source.maps[Emission]);
    }
    return source;
}

}  // namespace

std::vector<MaterialSource> materialsOf(const aiScene& scene, Format format) {
    std::vector<MaterialSource> materials(scene.mNumMaterials);
    // The textures of unused materials are neither loaded nor missed.
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        const unsigned index = mesh->mMaterialIndex;
        if (index < materials.size() && materials[index].name.empty())
            materials[index] = materialOf(scene, *scene.mMaterials[index], format);
    }
    return materials;
}

}  // namespace airlight::imported
