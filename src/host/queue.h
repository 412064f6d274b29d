// The device's one queue. The renderer's thread and a window's both use it, and Vulkan has them take turns.
#pragma once

#include <mutex>

#include "gpu/device.h"

namespace airlight::gpu {

class Queue {
public:
    Queue(const Device& device, std::uint32_t index);

    VkResult submit(const VkSubmitInfo& work, VkFence fence = VK_NULL_HANDLE) const;
    VkResult present(const VkPresentInfoKHR& images) const;

    /// Waits for presenting too, and holds up the other thread.
    VkResult waitIdle() const;

    const std::uint32_t family;

private:
    VkQueue handle_ = VK_NULL_HANDLE;
    mutable std::mutex mutex_;
};

}  // namespace airlight::gpu
