#include "host/queue.h"

namespace airlight::gpu {

Queue::Queue(const Device& device, std::uint32_t index) : family(index), device_(device) {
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

VkResult Queue::finish() const {
    const Owned<VkFence> owned = device_.create(vkCreateFence, vkDestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
    VkFence fence = *owned;
    if (submit({VK_STRUCTURE_TYPE_SUBMIT_INFO}, fence) != VK_SUCCESS) return waitIdle();
    return vkWaitForFences(device_.handle, 1, &fence, VK_TRUE, UINT64_MAX);
}

VkResult Queue::waitIdle() const {
    const std::scoped_lock lock(mutex_);
    return vkQueueWaitIdle(handle_);
}

}  // namespace airlight::gpu
