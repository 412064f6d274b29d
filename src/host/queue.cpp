#include "host/queue.h"

namespace airlight::gpu {

Queue::Queue(const Device& device, std::uint32_t index) : family(index) {
    vkGetDeviceQueue(device.handle, family, 0, &handle_);
}

VkResult Queue::submit(const VkSubmitInfo& work, VkFence fence) const {
    const std::scoped_lock lock(mutex_);
    return vkQueueSubmit(handle_, 1, &work, fence);
}

VkResult Queue::present(const VkPresentInfoKHR& images) const {
    const std::scoped_lock lock(mutex_);
    return vkQueuePresentKHR(handle_, &images);
}

VkResult Queue::waitIdle() const {
    const std::scoped_lock lock(mutex_);
    return vkQueueWaitIdle(handle_);
}

}  // namespace airlight::gpu
