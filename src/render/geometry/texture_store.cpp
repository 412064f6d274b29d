#include "render/geometry/texture_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/limits.h"
#include "image/downsampling.h"
#include "render/geometry/geometry_data.h"
#include "render/shaderlib/constants.h"

namespace airlight {
namespace {

static_assert(CoatMap == shared::textureCount && TextureSlotCount == shared::textureCount + shared::layerMapCount);
static_assert(static_cast<int>(Blend::Alpha) == shared::alphaBlend &&
              static_cast<int>(Blend::Additive) == shared::additiveBlend);

/// Averaged alpha against a fixed cutoff would erase thin leaves and close small holes.
int coverageCutoffOf(const Surface& surface) {
    if (!surface.isMasked() || !surface.textures[BaseColorMap].bitmap) return 0;
    const double cutoff = std::ceil(255 * surface.material.alphaCutoff / surface.material.opacity);
    return cutoff > 0 && cutoff <= 255 ? static_cast<int>(cutoff) : 0;
}

/// Two rows for each map from `first` on.
void placeMaps(const Surface& surface, int first, std::span<glm::vec4> uvRows) {
    for (std::size_t i = 0; i < uvRows.size(); ++i) {
        const Texture& texture = surface.textures.at(first + (i / 2));
        uvRows[i] = {glm::transpose(texture.uvTransform)[static_cast<int>(i % 2)], texture.uvSet};
    }
}

int halvingsOf(Size size, int longestSide) {
    int halvings = 0;
    while (std::max(size.width, size.height) >> halvings > longestSide) ++halvings;
    return halvings;
}

}  // namespace

shared::TexturingData texturingOf(const Surface& surface, const RasterView& view) {
    const Material& material = surface.material;
    const bool solidPartsOnly = surface.isBlended() && !view.blended;
    shared::TexturingData data{
        .opacity = static_cast<float>(material.opacity),
        .alphaCutoff = solidPartsOnly ? shared::solidAlpha : static_cast<float>(material.alphaCutoff),
        .normalScale = static_cast<float>(surface.normalScale),
        .occlusionStrength = static_cast<float>(surface.occlusionStrength),
        .transmitted = toVector(material.baseColor) * material.transmission * (1 - material.metallic),
        .depthBias = view.forShadows ? 0 : static_cast<float>(material.depthBias),
        .absorption = surface.absorption(),
        .reflectance = static_cast<float>(surface.plainReflectance() * surface.specularWeight),
        .blend = static_cast<int>(surface.blend()),
        .hasSolidParts = surface.hasSolidParts() ? 1 : 0,
        .levelsHoldCoverage = coverageCutoffOf(surface) > 0 ? 1 : 0,
        .refracts = surface.refracts() ? 1 : 0};
    placeMaps(surface, 0, data.uvRows);
    return data;
}

gpu::Sampling samplingOf(const TextureSampling& sampling) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    return {sampling.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR, modes.at(static_cast<std::size_t>(sampling.wrapU)),
            modes.at(static_cast<std::size_t>(sampling.wrapV)), sampling.mipmaps};
}

gpu::ImageId addTexture(gpu::Graph& graph, const std::shared_ptr<const Bitmap>& bitmap, VkFormat format,
                        int longestSide, int cutoff) {
    const int halvings = halvingsOf(bitmap->size, longestSide);
    const Size size = halvedSize(bitmap->size, halvings);
    const gpu::ImageId id = graph.image("", gpu::mipmapped(size.width, size.height, format));
    graph.add({.writes = {id}}, gpu::uniqueVersion(), [=](gpu::Recorder& recorder) {
        const gpu::Image& image = id.resource->image;
        const auto fillTop = [&](int threshold, bool withLevels) {
            const gpu::Staging staging = recorder.stage(std::size_t{4} * size.width * size.height);
            downsample(*bitmap, halvings, threshold,
                       {reinterpret_cast<std::uint8_t*>(staging.bytes.data()), staging.bytes.size()});
            bitmap->rgba.evict();
            recorder.copy(staging.range, image);
            if (withLevels) recorder.generateMipmaps(image);
            recorder.limitStaging();
        };
        fillTop(cutoff, true);
        if (cutoff == 0) return;
        // Magnified, the alpha itself gives smooth outlines.
        recorder.barrier(VK_PIPELINE_STAGE_TRANSFER_BIT);
        fillTop(0, false);
    });
    graph.require(id);
    return id;
}

TextureStore::Key TextureStore::keyOf(const Surface& surface, int slot) const {
    const bool srgb = decodesSrgb_ && contentOf(slot) == TextureContent::Color;
    return {surface.textures.at(slot).bitmap, srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM,
            slot == BaseColorMap ? coverageCutoffOf(surface) : 0};
}

int TextureStore::longestSideAfforded() const {
    for (int side = limits::textureSide;; side /= 2) {
        std::size_t bytes = 0;
        for (const auto& entry : images_) {
            const Size size = halvedSize(entry.first.bitmap->size, halvingsOf(entry.first.bitmap->size, side));
            bytes += std::size_t{16} * size.width * size.height / 3;
        }
        if (bytes <= budget_.bytes || side == 1) return side;
    }
}

void TextureStore::update(gpu::Graph& graph, const FlatScene& flatScene, bool decodesSrgb) {
    decodesSrgb_ = decodesSrgb;
    blank_ = graph.blank(gpu::ImageShape::Flat, VK_FORMAT_R8G8B8A8_UNORM);
    std::map<Key, gpu::ImageId> previous = std::exchange(images_, {});
    const auto want = [&](const Surface& surface) {
        for (int slot = 0; slot < TextureSlotCount; ++slot) {
            if (surface.textures.at(slot).bitmap) images_[keyOf(surface, slot)];
        }
    };
    std::ranges::for_each(flatScene.surfaces, want);
    want({.textures = flatScene.groundTextures});
    const int side = longestSideAfforded();
    if (std::exchange(longestSide_, side) != side) {
        previous.clear();
        if (std::cmp_less(side, limits::textureSide) && budget_.onWarning) {
            budget_.onWarning(
                {.code = ErrorCode::OverLimit,
                 .message = fmt::format("the textures do not fit in {} MiB of the device's memory, so they "
                                        "are shrunk to at most {} pixels a side",
                                        budget_.bytes >> 20U, side)});
        }
    }
    for (auto& [key, image] : images_) {
        const auto kept = previous.find(key);
        image = kept != previous.end() ? kept->second : addTexture(graph, key.bitmap, key.format, side, key.cutoff);
    }
}

int TextureStore::bind(gpu::Args& args, const Surface& surface, int first, int count, int firstBinding,
                       int wanted) const {
    int bits = 0;
    for (int i = 0; i < count; ++i) {
        const Texture& texture = surface.textures.at(first + i);
        const bool used = texture.bitmap && (wanted & (1 << i)) != 0;
        args.push_back(gpu::sampled(firstBinding + i, used ? images_.at(keyOf(surface, first + i)) : blank_,
                                    samplingOf(texture.sampling)));
        bits |= used ? 1 << i : 0;
    }
    return bits;
}

gpu::Args TextureStore::argsFor(const Surface& surface, const RasterView& view) const {
    const shared::TexturingData data = texturingOf(surface, view);
    gpu::Args args;
    int bits = bind(args, surface, 0, shared::textureCount, shared::firstTextureSlot,
                    view.forShadows ? (1 << BaseColorMap) | (1 << TransmissionMap) : ~0);
    if (view.layers) {
        shared::LayerMappingData mapping{
            .coatNormalScale = static_cast<float>(surface.coatNormalScale),
            .anisotropyRotation = static_cast<float>(glm::radians(surface.material.anisotropyRotation))};
        placeMaps(surface, CoatMap, mapping.uvRows);
        const int maps = bind(args, surface, CoatMap, shared::layerMapCount, shared::firstLayerMapSlot, ~0);
        args = std::move(args) +
               gpu::Args{gpu::data(shared::layerMappingSlot, mapping), gpu::constant(shared::kLayerMaps, maps)};
        bits |= 1 << CoatMap;
    }
    const bool holes = surface.isMasked() || (surface.isBlended() && !view.blended);
    return std::move(args) + gpu::Args{gpu::uniforms(shared::texturingSlot, data),
                                       gpu::constant(shared::kTextures, bits), gpu::constant(shared::kCutout, holes)};
}

}  // namespace airlight
