// glTF textures, whose images are decoded only if a material asks for them.
#pragma once

#include <set>

#include "assets/gltf/document.h"
#include "assets/surface.h"

namespace airlight::gltf {

/// A material's reference to a texture.
struct TextureUse {
    int index = -1, uvSet = 0;
    const tinygltf::Value* transform = nullptr;  ///< KHR_texture_transform.
    TextureContent content = TextureContent::Color;
};

template <class Info>
TextureUse useOf(const Info& info) {
    const auto transform = info.extensions.find("KHR_texture_transform");
    return {info.index, info.texCoord, transform == info.extensions.end() ? nullptr : &transform->second};
}

/// For a reference inside an extension, which may be null.
TextureUse useOf(const tinygltf::Value* info);

/// Gathers requests, so that their images can be decoded side by side.
class TextureLoader {
public:
    explicit TextureLoader(Document& document) : document_(document) {}

    /// `texture` must stay in place until finish() has given it its bitmap.
    void request(Texture& texture, const TextureUse& use);

    /// Warns once of each image that is missed.
    void finish();

private:
    struct Request {
        Texture* texture;
        std::vector<int> images;  ///< The best comes first.
    };

    void decodeChoice(std::size_t choice);
    std::string describeImage(int index) const;

    Document& document_;
    std::vector<Request> requests_;
    std::map<int, TextureContent> contents_;  ///< By each image's first use.
    std::map<int, Result<std::shared_ptr<const Bitmap>>> decoded_;
    std::map<std::string, std::set<int>> unreadable_;  ///< Images, by the extension that they need.
};

}  // namespace airlight::gltf
