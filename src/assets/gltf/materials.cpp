#include "assets/gltf/materials.h"

#include <tbb/parallel_for.h>

#include <cmath>

namespace airlight::gltf {
namespace {

using Bitmaps = std::vector<std::shared_ptr<const Bitmap>>;

Bitmaps decodeImages(Document& document) {
    const std::vector<tinygltf::Image>& images = document.model.images;
    std::vector<Result<Bitmap>> decoded(images.size());
    tbb::parallel_for(std::size_t{0}, images.size(), [&](std::size_t i) {
        decoded[i] = capture([&] {
            if (images[i].image.empty()) reject("its file is missing");
            return decodeBitmap(images[i].image);
        });
    });
    Bitmaps bitmaps(images.size());
    for (std::size_t i = 0; i < images.size(); ++i) {
        if (decoded[i]) {
            bitmaps[i] = std::make_shared<Bitmap>(std::move(*decoded[i]));
        } else {
            const std::string name = images[i].uri.empty() ? images[i].name : images[i].uri;
            document.warn(fmt::format("image {} \"{}\" is left out: {}", i, name, decoded[i].error().message));
        }
    }
    return bitmaps;
}

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

TextureSampling samplingOf(const tinygltf::Sampler& sampler) {
    return {
        wrapOf(sampler.wrapS), wrapOf(sampler.wrapT), sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST,
        sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST && sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR};
}

glm::mat3 uvTransformOf(const tinygltf::ExtensionMap& extensions) {
    const auto member = [&](const char* name) { return extensionMember(extensions, "KHR_texture_transform", name); };
    const auto pair = [&](const char* name, double absent) {
        const tinygltf::Value* list = member(name);
        if (list == nullptr || list->ArrayLen() != 2) return glm::dvec2(absent);
        return glm::dvec2(numberOr(&list->Get(0), absent), numberOr(&list->Get(1), absent));
    };
    const double angle = numberOr(member("rotation"), 0);
    const glm::dvec2 scale = pair("scale", 1);
    return glm::dmat3(scale.x * Vec3(std::cos(angle), -std::sin(angle), 0),
                      scale.y * Vec3(std::sin(angle), std::cos(angle), 0), Vec3(pair("offset", 0), 1));
}

template <class Info>
Texture readTexture(Document& document, const Bitmaps& bitmaps, const Info& info) {
    Texture texture;
    if (info.index < 0) return texture;
    const tinygltf::Texture& source = at(document.model.textures, info.index, "texture");
    if (source.source >= 0) texture.bitmap = at(bitmaps, source.source, "image");
    if (source.sampler >= 0) texture.sampling = samplingOf(at(document.model.samplers, source.sampler, "sampler"));
    const double set = numberOr(extensionMember(info.extensions, "KHR_texture_transform", "texCoord"), info.texCoord);
    if (set > 1) document.warn("only two UV sets are read; a texture on a later set uses the first");
    texture.uvSet = set == 1 ? 1 : 0;
    texture.uvTransform = uvTransformOf(info.extensions);
    return texture;
}

Vec3 rgbOf(const std::vector<double>& factor) {
    if (factor.size() < 3) return Vec3(0);
    return glm::clamp(Vec3(factor[0], factor[1], factor[2]), 0.0, 1e12);
}

Surface readMaterial(Document& document, const Bitmaps& bitmaps, const tinygltf::Material& source) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    const double strength =
        numberOr(extensionMember(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1);
    Surface surface;
    surface.name = source.name;
    surface.material = {.baseColor = toColor(glm::min(rgbOf(pbr.baseColorFactor), 1.0)),
                        .metallic = glm::clamp(pbr.metallicFactor, 0.0, 1.0),
                        .roughness = glm::clamp(pbr.roughnessFactor, 0.0, 1.0),
                        .emission = toColor(rgbOf(source.emissiveFactor) * glm::clamp(strength, 0.0, 1e12)),
                        .cull = source.doubleSided ? Cull::None : Cull::Back};
    surface.material.opacity = glm::clamp(at(pbr.baseColorFactor, 3, "base colour component"), 0.0, 1.0);
    surface.material.blend = source.alphaMode == "BLEND" ? Blend::Alpha : Blend::Opaque;
    if (source.alphaMode == "MASK") surface.material.blend = Blend::Mask;
    surface.material.alphaCutoff = source.alphaCutoff;
    surface.normalScale = source.normalTexture.scale;
    surface.occlusionStrength = glm::clamp(source.occlusionTexture.strength, 0.0, 1.0);
    surface.textures[BaseColorMap] = readTexture(document, bitmaps, pbr.baseColorTexture);
    surface.textures[EmissionMap] = readTexture(document, bitmaps, source.emissiveTexture);
    surface.textures[MetalRoughMap] = readTexture(document, bitmaps, pbr.metallicRoughnessTexture);
    surface.textures[NormalMap] = readTexture(document, bitmaps, source.normalTexture);
    surface.textures[OcclusionMap] = readTexture(document, bitmaps, source.occlusionTexture);
    return surface;
}

}  // namespace

std::vector<Surface> readMaterials(Document& document) {
    const Bitmaps bitmaps = decodeImages(document);
    std::vector<Surface> surfaces;
    for (const tinygltf::Material& material : document.model.materials) {
        surfaces.push_back(readMaterial(document, bitmaps, material));
    }
    surfaces.push_back(readMaterial(document, bitmaps, {}));
    return surfaces;
}

}  // namespace airlight::gltf
