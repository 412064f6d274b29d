#include "render/geometry/texture_store.h"

#include "render/geometry/geometry_data.h"

namespace airlight {
namespace {

static_assert(TextureSlotCount == shared::textureCount);
static_assert(static_cast<int>(Blend::Alpha) == shared::alphaBlend &&
              static_cast<int>(Blend::Additive) == shared::additiveBlend);

// What a pane's faces reflect of light that meets it squarely.
constexpr double paneReflectance = 0.04;

shared::TexturingData dataOf(const Surface& surface, const RasterView& view) {
    const Material& material = surface.material;
    const bool solidPartsOnly = surface.isBlended() && !view.blended;
    return {.opacity = static_cast<float>(material.opacity),
            .alphaCutoff = solidPartsOnly ? shared::solidAlpha : static_cast<float>(material.alphaCutoff),
            .normalScale = static_cast<float>(surface.normalScale),
            .occlusionStrength = static_cast<float>(surface.occlusionStrength),
            .transmitted =
                toVector(material.baseColor) * material.transmission * (1 - material.metallic) * (1 - paneReflectance),
            .depthBias = view.forShadows ? 0 : static_cast<float>(material.depthBias),
            .blend = static_cast<int>(surface.blend()),
            .hasSolidParts = surface.hasSolidParts() ? 1 : 0};
}

gpu::Sampling samplingOf(const TextureSampling& sampling) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    return {sampling.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR, modes.at(static_cast<std::size_t>(sampling.wrapU)),
            modes.at(static_cast<std::size_t>(sampling.wrapV)), sampling.mipmaps};
}

}  // namespace

VkFormat TextureStore::formatOf(int slot) const {
    const bool color = slot == BaseColorMap || slot == EmissionMap || slot == SpecularMap;
    return color && decodesSrgb_ ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
}

void TextureStore::update(gpu::Recorder& recorder, const Stage& stage) {
    decodesSrgb_ = stage.decodesSrgb;
    recorder.ensure(blank_, {.format = VK_FORMAT_R8G8B8A8_UNORM});
    std::map<Key, gpu::Image> previous = std::exchange(images_, {});
    for (const Surface& surface : stage.surfaces) {
        for (int slot = 0; slot < TextureSlotCount; ++slot) {
            const Key key{surface.textures.at(slot).bitmap, formatOf(slot)};
            if (!key.first) continue;
            images_.insert(previous.extract(key));
            if (recorder.ensure(images_[key],
                                gpu::mipmapped(key.first->size.width, key.first->size.height, key.second))) {
                recorder.copy(recorder.upload(key.first->rgba), images_[key]);
            }
        }
    }
}

gpu::Bindings TextureStore::bindings(gpu::Recorder& recorder, const Surface& surface, const RasterView& view) const {
    shared::TexturingData data = dataOf(surface, view);
    gpu::Bindings bindings;
    for (int slot = 0; slot < TextureSlotCount; ++slot) {
        const Texture& texture = surface.textures.at(slot);
        const glm::mat3 rows = glm::transpose(texture.uvTransform);
        for (int axis = 0; axis < 2; ++axis) data.uvRows[(2 * slot) + axis] = {rows[axis], texture.uvSet};
        const gpu::Image& image = texture.bitmap ? images_.at({texture.bitmap, formatOf(slot)}) : blank_;
        bindings.push_back(gpu::sampled(shared::firstTextureSlot + slot, image, samplingOf(texture.sampling)));
    }
    bindings.push_back(gpu::uniform(shared::texturingSlot, recorder.uploadUniforms(data)));
    return bindings;
}

int textureBitsOf(const Surface& surface) {
    int bits = 0;
    for (int slot = 0; slot < TextureSlotCount; ++slot) bits |= surface.textures.at(slot).bitmap ? 1 << slot : 0;
    return bits;
}

}  // namespace airlight
