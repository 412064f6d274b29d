// A material as the renderer needs it, whether it came from a scene or from a model.
#pragma once

#include <airlight/scene.h>

#include <array>
#include <memory>

#include "core/math.h"
#include "image/bitmap.h"

namespace airlight {

enum class Wrap { Repeat, Mirror, Clamp };

struct TextureSampling {
    Wrap wrapU = Wrap::Repeat, wrapV = Wrap::Repeat;
    bool nearest = false;
    bool mipmaps = true;

    auto operator<=>(const TextureSampling&) const = default;
};

struct Texture {
    std::shared_ptr<const Bitmap> bitmap;  ///< Null where the material has no such texture.
    TextureSampling sampling;
    int uvSet = 0;
    glm::mat3 uvTransform{1};
};

/// Indexes Surface::textures. Channels are glTF's.
enum TextureSlot : std::uint8_t { BaseColorMap, EmissionMap, MetalRoughMap, NormalMap, OcclusionMap, TextureSlotCount };

struct Surface {
    std::string name;
    Material material;
    double alpha = 1;
    std::optional<double> alphaCutoff;  ///< Unset is opaque.
    double normalScale = 1;
    double occlusionStrength = 1;
    std::array<Texture, TextureSlotCount> textures;

    Cull cull() const { return material.cull.value_or(Cull::Back); }
};

}  // namespace airlight
