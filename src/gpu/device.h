// A Vulkan device that someone else made. Nothing here submits or waits.
#pragma once

#include <vulkan/vulkan.h>

#include <memory>
#include <string_view>
#include <utility>

struct VolkDeviceTable;

namespace airlight::gpu {

struct DeviceHandles {
    PFN_vkGetInstanceProcAddr getInstanceProcAddr = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    bool anisotropy = false;  ///< Whether samplerAnisotropy was enabled.
    bool rayTracing = false;  ///< Whether ray-tracing pipelines, buffer addresses and descriptor indexing were.
};

/// Fails with a message for users unless `result` is success.
void check(VkResult result, std::string_view action);

/// Destroys a device's child when it goes out of scope.
template <class Handle>
class Owned {
public:
    using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, Handle handle, Destroy destroy) : device_(device), handle_(handle), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
    }

    Handle operator*() const { return handle_; }

private:
    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

class Device {
public:
    explicit Device(const DeviceHandles& handles);

    template <class Info, class Handle>
    Owned<Handle> create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                         typename Owned<Handle>::Destroy destroy, const Info& info) const {
        Handle made = VK_NULL_HANDLE;
        check(make(handle, &info, nullptr, &made), "make a Vulkan object");
        return {handle, made, destroy};
    }

    /// Takes the first type with `needed` and `wanted`, or else with `needed` alone.
    Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags needed,
                                   VkMemoryPropertyFlags wanted) const;

    bool isCpu() const { return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }

    /// The size of its largest heap.
    VkDeviceSize memoryBytes() const;

    /// Only this layer's own files can look inside, as volk's names clash with those of the Vulkan loader.
    const VolkDeviceTable& vk() const { return *functions_; }

    VkDevice handle;
    bool anisotropy, rayTracing;
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR rayProperties{};
    VkPhysicalDeviceAccelerationStructurePropertiesKHR accelerationProperties{};

private:
    std::shared_ptr<VolkDeviceTable> functions_;
    VkPhysicalDeviceMemoryProperties memory_{};
};

}  // namespace airlight::gpu
