// Makes one texture from two, where glTF keeps apart what a Surface holds together.
#pragma once

#include <functional>
#include <map>

#include "assets/surface.h"

namespace airlight::gltf {

/// Whether a point of the surface has the same place in both. An absent texture fits any.
bool lieAlike(const Texture& first, const Texture& second);

class Baker {
public:
    enum class Encoding { Srgb, Linear };

    struct Recipe {
        std::string key;  ///< Equal only for recipes that give equal results, so that materials share them.
        Encoding encoding;
        /// Takes texels as linear numbers, from sRGB colours. An absent texture is white.
        std::function<glm::dvec4(glm::dvec4 lead, glm::dvec4 other)> mix;
    };

    /// The result lies as `lead` does, or as `other` if there is no `lead`. If the two do not lie alike, `other` gives
    /// only its mean.
    Texture bake(const Texture& lead, const Texture& other, const Recipe& recipe);

private:
    using Source = std::shared_ptr<const Bitmap>;

    std::map<std::tuple<Source, Source, bool, std::string>, Source> baked_;
};

}  // namespace airlight::gltf
