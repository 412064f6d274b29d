// Descriptors, slot by slot. Passes name them through args.h.
#pragma once

#include <compare>

#include "gpu/resources.h"

namespace airlight::gpu {

struct Sampling {
    VkFilter filter = VK_FILTER_LINEAR;
    VkSamplerAddressMode wrapU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkSamplerAddressMode wrapV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;  ///< And along W.
    bool mipmaps = false;

    auto operator<=>(const Sampling&) const = default;
};

constexpr Sampling unfiltered{.filter = VK_FILTER_NEAREST};

struct Binding {
    int slot = 0;
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    BufferRange buffer{};
    VkImageView image = VK_NULL_HANDLE;
    Sampling sampling{};
    VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;
    VkAccelerationStructureKHR structure = VK_NULL_HANDLE;
    std::uint32_t element = 0;  ///< Of an array, whose bindings come in order.
};

using Bindings = std::vector<Binding>;

inline Binding uniform(int slot, BufferRange range) { return {slot, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, range}; }
inline Binding storage(int slot, BufferRange range) { return {slot, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, range}; }

inline Binding target(int slot, const Image& image) {
    return {slot, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {}, image.view()};
}

inline Binding sampled(int slot, const Image& image, Sampling sampling = {}) {
    return {slot, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {}, image.view(), sampling};
}

}  // namespace airlight::gpu
