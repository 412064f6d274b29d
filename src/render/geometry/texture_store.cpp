#include "render/geometry/texture_store.h"

#include <bit>

#include "render/geometry/geometry_data.h"

namespace airlight {
namespace {

static_assert(TextureSlotCount == shared::textureCount);

VkFormat formatOf(int slot) {
    return slot == BaseColorMap || slot == EmissionMap ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
}

gpu::Sampling samplingOf(const TextureSampling& sampling) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    return {sampling.nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR, modes.at(static_cast<std::size_t>(sampling.wrapU)),
            modes.at(static_cast<std::size_t>(sampling.wrapV)), sampling.mipmaps};
}

}  // namespace

void TextureStore::update(gpu::Recorder& recorder, const Stage& stage) {
    recorder.ensure(blank_, {.format = VK_FORMAT_R8G8B8A8_UNORM});
    std::map<Key, gpu::Image> previous = std::exchange(images_, {});
    for (const Surface& surface : stage.surfaces) {
        for (int slot = 0; slot < TextureSlotCount; ++slot) {
            const Key key{surface.textures.at(slot).bitmap, formatOf(slot)};
            if (!key.first) continue;
            images_.insert(previous.extract(key));
            if (recorder.ensure(images_[key], mipmapped(key.first->size, key.second))) {
                recorder.copy(recorder.upload(key.first->rgba), images_[key]);
            }
        }
    }
}

gpu::Bindings TextureStore::bindings(gpu::Recorder& recorder, const Surface& surface) const {
    shared::TexturingData data{.alpha = static_cast<float>(surface.material.opacity),
                               .alphaCutoff = static_cast<float>(surface.material.alphaCutoff),
                               .normalScale = static_cast<float>(surface.normalScale),
                               .occlusionStrength = static_cast<float>(surface.occlusionStrength)};
    gpu::Bindings bindings;
    for (int slot = 0; slot < TextureSlotCount; ++slot) {
        const Texture& texture = surface.textures.at(slot);
        const glm::mat3 rows = glm::transpose(texture.uvTransform);
        for (int axis = 0; axis < 2; ++axis) data.uvRows[(2 * slot) + axis] = {rows[axis], texture.uvSet};
        const gpu::Image& image = texture.bitmap ? images_.at({texture.bitmap, formatOf(slot)}) : blank_;
        bindings.push_back(gpu::sampled(shared::firstTextureSlot + slot, image, samplingOf(texture.sampling)));
    }
    bindings.push_back(gpu::uniform(shared::texturingSlot, recorder.upload(data)));
    return bindings;
}

gpu::ImageSpec mipmapped(Size size, VkFormat format) {
    const int levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
    return {.width = size.width, .height = size.height, .format = format, .usage = 0, .levels = levels};
}

int textureBitsOf(const Surface& surface) {
    int bits = 0;
    for (int slot = 0; slot < TextureSlotCount; ++slot) bits |= surface.textures.at(slot).bitmap ? 1 << slot : 0;
    return bits;
}

}  // namespace airlight
