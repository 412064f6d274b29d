// A material as the renderer needs it, whether it came from a scene or from a model.
#pragma once

#include <airlight/scene.h>

#include <algorithm>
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

    bool operator==(const Texture&) const = default;
};

/// Indexes Surface::textures. Channels are glTF's.
enum TextureSlot : std::uint8_t {
    BaseColorMap,
    EmissionMap,
    MetalRoughMap,
    NormalMap,
    OcclusionMap,      ///< Has no effect on a blended surface.
    SpecularMap,       ///< sRGB. Multiplies `specular`, or `reflectanceTint`. With an EmissionMap, only its mean does.
    TransmissionMap,   ///< Red.
    CoatMap,           ///< Red. This and the rest are a material's layers.
    CoatRoughnessMap,  ///< Green.
    CoatNormalMap,
    SheenMap,              ///< sRGB.
    SheenRoughnessMap,     ///< Alpha.
    TranslucencyMap,       ///< Alpha.
    TranslucencyColorMap,  ///< sRGB.
    AnisotropyMap,         ///< The direction in red and green, and the strength in blue.
    IridescenceMap,        ///< Red.
    FilmThicknessMap,      ///< Green.
    TextureSlotCount
};

inline TextureContent contentOf(std::size_t slot) {
    const bool isColor = slot == BaseColorMap || slot == EmissionMap || slot == SpecularMap || slot == SheenMap ||
                         slot == TranslucencyColorMap;
    return isColor ? TextureContent::Color : TextureContent::Data;
}

/// Of a Material or its override, in the order of the first slots.
template <class Keys>
std::array<const std::filesystem::path*, 4> textureFilesOf(const Keys& material) {
    return {&material.texture, &material.emissionTexture, &material.metalRoughTexture, &material.normalTexture};
}

struct Surface {
    std::string name;
    Material material;
    double normalScale = 1;
    double occlusionStrength = 1;
    double specularWeight = 1;  ///< Scales a `pbr` dielectric's whole specular lobe.
    Vec3 reflectanceTint{1};    ///< Scales its reflectance at normal incidence.
    double coatNormalScale = 1;
    double thinnestFilm = 100;  ///< Nanometres, where its map is 0.
    std::array<Texture, TextureSlotCount> textures;

    Cull cull() const { return material.cull.value_or(Cull::Back); }
    Blend blend() const {
        const Blend given = material.blend.value_or(material.opacity < 1 ? Blend::Alpha : Blend::Opaque);
        return given == Blend::Alpha && bendsLight() ? Blend::Mask : given;
    }

    /// Solid or frosted glass. It is drawn as an opaque surface, and rays find what is behind it.
    bool bendsLight() const {
        return material.transmission > 0 && (material.solid || material.frosted) && material.shading == Shading::Pbr &&
               material.opacity == 1 && material.blend != Blend::Additive;
    }

    bool refracts() const { return material.solid && bendsLight(); }

    /// Per metre, inside it.
    Vec3 absorption() const {
        return refracts()
                   ? -glm::log(glm::max(toVector(material.attenuationColor), 1e-9)) / material.attenuationDistance
                   : Vec3(0);
    }

    /// Of a dielectric, at normal incidence.
    double plainReflectance() const { return std::pow((material.ior - 1) / (material.ior + 1), 2); }

    /// Whether its layers vary from point to point, or have axes of their own.
    bool mapsLayers() const {
        const auto isSet = [](const Texture& texture) { return texture.bitmap != nullptr; };
        return material.anisotropy > 0 || (material.clearcoat > 0 && isSet(textures[NormalMap])) ||
               std::any_of(textures.begin() + CoatMap, textures.end(), isSet);
    }

    bool castsShadows() const {
        return material.shadows && blend() != Blend::Additive && !(blend() == Blend::Alpha && material.opacity == 0);
    }
    bool isMasked() const { return blend() == Blend::Mask; }

    /// Whether any of it can be opaque.
    bool hasSolidParts() const {
        return !isBlended() || (blend() == Blend::Alpha && material.opacity == 1 && material.transmission == 0);
    }

    /// Whether what lies behind it shows.
    bool isBlended() const {
        return blend() == Blend::Alpha || blend() == Blend::Additive || (material.transmission > 0 && !bendsLight());
    }

    /// Whether its shadow is tinted.
    bool passesLight() const { return isBlended() || bendsLight(); }

    bool operator==(const Surface&) const = default;
};

}  // namespace airlight
