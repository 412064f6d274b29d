#include "gpu/resources.h"

#include <volk.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/failure.h"

namespace airlight::gpu {

Buffer::Buffer(const Device& device, std::size_t size, Memory memory) : size_(std::max<std::size_t>(size, 16)) {
    constexpr VkBufferUsageFlags forRays = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                           VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR |
                                           VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                                           VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
    buffer_ = device.create(device.vk().vkCreateBuffer, device.vk().vkDestroyBuffer,
                            {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                             .size = size_,
                             .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                      VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | (device.rayTracing ? forRays : 0)});
    VkMemoryRequirements requirements;
    device.vk().vkGetBufferMemoryRequirements(device.handle, *buffer_, &requirements);
    constexpr VkMemoryPropertyFlags mapped = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    constexpr std::array<VkMemoryPropertyFlags, 4> wanted{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0,
                                                          VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                                                          VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    memory_ = device.allocate(
        {requirements, memory == Memory::Device ? 0 : mapped, wanted.at(static_cast<std::size_t>(memory)), false});
    check(device.vk().vkBindBufferMemory(device.handle, *buffer_, memory_.memory, memory_.offset), "bind a buffer");
}

VkDeviceAddress addressOf(const Device& device, BufferRange range) {
    const VkBufferDeviceAddressInfo info{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, range.buffer};
    return device.vk().vkGetBufferDeviceAddress(device.handle, &info) + range.offset;
}

ImageSpec mipmapped(int width, int height, VkFormat format) {
    const int levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width, height))));
    return {.width = width, .height = height, .format = format, .usage = 0, .levels = levels};
}

Image::Image(const Device& device, const ImageSpec& spec) : spec_(spec) {
    const bool volume = spec.shape == ImageShape::Volume;
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    const VkExtent3D extent{static_cast<std::uint32_t>(spec.width), static_cast<std::uint32_t>(spec.height),
                            static_cast<std::uint32_t>(volume ? spec.depth : 1)};
    const std::uint32_t longest = volume ? limits.maxImageDimension3D : limits.maxImageDimension2D;
    if (std::max({extent.width, extent.height, extent.depth}) > longest) {
        fail(ErrorCode::OverLimit, "an image of {}x{} is over this device's limit of {} a side", spec.width,
             spec.height, longest);
    }
    image_ = device.create(device.vk().vkCreateImage, device.vk().vkDestroyImage,
                           {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                            .format = spec.format,
                            .extent = extent,
                            .mipLevels = whole().levelCount,
                            .arrayLayers = whole().layerCount,
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .usage = spec.usage | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                     VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements requirements;
    device.vk().vkGetImageMemoryRequirements(device.handle, *image_, &requirements);
    memory_ = device.allocate({requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, true});
    check(device.vk().vkBindImageMemory(device.handle, *image_, memory_.memory, memory_.offset), "bind an image");

    constexpr std::array viewTypes{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_3D};
    VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                               .image = *image_,
                               .viewType = viewTypes.at(static_cast<std::size_t>(spec.shape)),
                               .format = spec.format,
                               .subresourceRange = whole()};
    view_ = device.create(device.vk().vkCreateImageView, device.vk().vkDestroyImageView, view);
    if (spec.shape != ImageShape::Array || !spec.isAttachment()) return;
    view.viewType = VK_IMAGE_VIEW_TYPE_2D;
    view.subresourceRange.layerCount = 1;
    for (std::uint32_t layer = 0; layer < whole().layerCount; ++layer) {
        view.subresourceRange.baseArrayLayer = layer;
        layerViews_.push_back(device.create(device.vk().vkCreateImageView, device.vk().vkDestroyImageView, view));
    }
}

VkImageSubresourceRange Image::whole() const {
    const bool depth = spec_.format == VK_FORMAT_D32_SFLOAT || spec_.format == VK_FORMAT_D16_UNORM;
    return {depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, static_cast<std::uint32_t>(spec_.levels),
            0, static_cast<std::uint32_t>(spec_.shape == ImageShape::Array ? spec_.depth : 1)};
}

}  // namespace airlight::gpu
