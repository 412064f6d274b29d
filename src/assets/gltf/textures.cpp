#include "assets/gltf/textures.h"

#include <tbb/parallel_for_each.h>

#include <cmath>

#include "assets/gltf/container.h"
#include "core/out_of_memory.h"

namespace airlight::gltf {
namespace {

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

TextureSampling samplingOf(const tinygltf::Sampler& sampler) {
    return {
        wrapOf(sampler.wrapS), wrapOf(sampler.wrapT), sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST,
        sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST && sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR};
}

glm::mat3 uvTransformOf(const tinygltf::Value* transform) {
    const double angle = numberOr(memberOf(transform, "rotation"), 0);
    const glm::dvec2 scale = vectorOr(memberOf(transform, "scale"), 1);
    const glm::dvec2 offset = vectorOr(memberOf(transform, "offset"), 0);
    return glm::dmat3(scale.x * Vec3(std::cos(angle), -std::sin(angle), 0),
                      scale.y * Vec3(std::sin(angle), std::cos(angle), 0), Vec3(offset, 1));
}

Bitmap decodeImage(const Document& document, const tinygltf::Image& image, TextureContent content) {
    if (image.bufferView >= 0) return decodeBitmap(bytesOfView(document.model, image.bufferView), content);
    return decodeBitmap(readUri(image.uri, document.folder), content);
}

}  // namespace

TextureUse useOf(const tinygltf::Value* info) {
    return {indexOf(memberOf(info, "index")), std::max(indexOf(memberOf(info, "texCoord")), 0),
            memberOf(memberOf(info, "extensions"), "KHR_texture_transform")};
}

void TextureLoader::request(Texture& texture, const TextureUse& use) {
    if (use.index < 0) return;
    const tinygltf::Model& model = document_.model;
    const tinygltf::Texture& source = at(model.textures, use.index, "texture");
    if (source.sampler >= 0) texture.sampling = samplingOf(at(model.samplers, source.sampler, "sampler"));
    const double set = numberOr(memberOf(use.transform, "texCoord"), use.uvSet);
    if (set > 1) document_.warn("only two UV sets are read; a texture on a later set uses the first");
    texture.uvSet = set == 1 ? 1 : 0;
    texture.uvTransform = uvTransformOf(use.transform);

    Request request{&texture, {}};
    for (const int image : {indexOf(extensionMember(source.extensions, "EXT_texture_webp", "source")), source.source}) {
        if (image < 0) continue;
        at(model.images, image, "image");
        request.images.push_back(image);
        contents_.try_emplace(image, use.content);
    }
    if (!request.images.empty()) return requests_.push_back(std::move(request));
    for (const auto& [extension, members] : source.extensions) {
        if (members.Has("source")) unreadable_[extension].insert(indexOf(&members.Get("source")));
    }
}

void TextureLoader::decodeChoice(std::size_t choice) {
    const auto needs = [&](const Request& request) {
        return !request.texture->bitmap && choice < request.images.size();
    };
    std::vector<int> fresh;
    for (const Request& request : requests_) {
        if (needs(request) && decoded_.try_emplace(request.images[choice]).second) {
            fresh.push_back(request.images[choice]);
        }
    }
    tbb::parallel_for_each(fresh, [&](int image) {
        decoded_.at(image) = captureBadInput(describeImage(image), [&] {
            return storeTexture(decodeImage(document_, document_.model.images[image], contents_.at(image)));
        });
    });
    for (const Request& request : requests_) {
        if (needs(request)) request.texture->bitmap = decoded_.at(request.images[choice]).value_or(nullptr);
    }
}

std::string TextureLoader::describeImage(int index) const {
    const tinygltf::Image& image = at(document_.model.images, index, "image");
    const std::string& name = image.uri.empty() || isDataUri(image.uri) ? image.name : image.uri;
    return name.empty() ? fmt::format("image {}", index) : fmt::format("image {} \"{}\"", index, name);
}

void TextureLoader::finish() {
    decodeChoice(0);
    decodeChoice(1);
    for (const Request& request : requests_) {
        if (request.texture->bitmap) continue;
        const int image = request.images.front();
        document_.warn(fmt::format("{} is left out: {}", describeImage(image), decoded_.at(image).error().message));
    }
    for (const auto& [extension, images] : unreadable_) {
        const std::string rest = images.size() == 1 ? "is" : fmt::format("and {} more are", images.size() - 1);
        const std::string format = extension == "KHR_texture_basisu" ? "KTX2 (KHR_texture_basisu)" : extension;
        document_.warn(
            fmt::format("{} {} left out: {} is not supported", describeImage(*images.begin()), rest, format));
    }
}

}  // namespace airlight::gltf
