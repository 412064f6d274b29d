// Buffers and images. Every image stays in VK_IMAGE_LAYOUT_GENERAL.
#pragma once

#include <cstddef>
#include <vector>

#include "gpu/device.h"

namespace airlight::gpu {

/// `Table` is mapped like `Upload`, but lies on the device where it can. It is scarce.
enum class Memory { Device, Upload, Readback, Table };

struct BufferRange {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize offset = 0, size = VK_WHOLE_SIZE;
};

class Buffer {
public:
    Buffer() = default;
    Buffer(const Device& device, std::size_t size, Memory memory = Memory::Device);

    BufferRange range() const { return {*buffer_, 0, size_}; }
    std::size_t size() const { return size_; }

    /// Null for Memory::Device.
    std::byte* data() const { return memory_.mapped; }

private:
    Allocation memory_;
    Owned<VkBuffer> buffer_;
    std::size_t size_ = 0;
};

/// On a device with ray tracing.
VkDeviceAddress addressOf(const Device& device, BufferRange range);

inline VkDeviceSize alignedUp(VkDeviceSize value, VkDeviceSize alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

enum class ImageShape { Flat, Array, Volume };

struct ImageSpec {
    int width = 1, height = 1;
    int depth = 1;  ///< Layers of an array, or slices of a volume.
    ImageShape shape = ImageShape::Flat;
    VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;
    VkImageUsageFlags usage = VK_IMAGE_USAGE_STORAGE_BIT;  ///< Sampling and transfers are always allowed.
    int levels = 1;
    VkBool32 writtenByLayer = VK_FALSE;  ///< As an array that is drawn into always is.

    bool isAttachment() const {
        return (usage & (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)) != 0;
    }

    bool layersApart() const { return shape == ImageShape::Array && (writtenByLayer != VK_FALSE || isAttachment()); }

    bool operator==(const ImageSpec&) const = default;
};

/// For a texture with every level.
ImageSpec mipmapped(int width, int height, VkFormat format);

class Image {
public:
    Image() = default;
    Image(const Device& device, const ImageSpec& spec);

    const ImageSpec& spec() const { return spec_; }
    bool exists() const { return *image_ != VK_NULL_HANDLE; }
    VkImage handle() const { return *image_; }
    VkImageView view() const { return *view_; }
    VkImageSubresourceRange whole() const;

    /// One layer of an attachment.
    VkImageView layerView(int layer) const { return layerViews_.empty() ? view() : *layerViews_.at(layer); }

private:
    ImageSpec spec_;
    Allocation memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
    std::vector<Owned<VkImageView>> layerViews_;
};

}  // namespace airlight::gpu
