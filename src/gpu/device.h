// A Vulkan device that someone else made. Nothing here submits or waits.
#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <memory>
#include <string_view>
#include <utility>

struct VolkDeviceTable;

namespace airlight::gpu {

struct MemoryRequest {
    VkMemoryRequirements requirements;
    VkMemoryPropertyFlags needed, wanted;
    bool forImage;
};

/// Its memory is given back with the last copy of `owner`.
struct Allocation {
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    std::byte* mapped = nullptr;  ///< If it had to be host-visible.
    std::shared_ptr<void> owner{};
};

struct DeviceHandles {
    PFN_vkGetInstanceProcAddr getInstanceProcAddr = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    bool anisotropy = false;     ///< Whether samplerAnisotropy was enabled.
    bool rayTracing = false;     ///< Whether ray-tracing pipelines, buffer addresses and descriptor indexing were.
    bool computeRaster = false;  ///< Whether 64-bit atomics were too, so that compute shaders draw the triangles.

    // A host engine's own, if it gives them.
    std::function<Allocation(const MemoryRequest&)> allocator{};
    const VkAllocationCallbacks* callbacks = nullptr;
    VkPipelineCache pipelineCache = VK_NULL_HANDLE;
};

/// Fails with a message for users unless `result` is success.
void check(VkResult result, std::string_view action);

/// Destroys a device's child when it goes out of scope.
template <class Handle>
class Owned {
public:
    using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, Handle handle, Destroy destroy, const VkAllocationCallbacks* callbacks)
        : device_(device), handle_(handle), destroy_(destroy), callbacks_(callbacks) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        std::swap(callbacks_, other.callbacks_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, callbacks_);
    }

    Handle operator*() const { return handle_; }

private:
    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
    const VkAllocationCallbacks* callbacks_ = nullptr;
};

class Device {
public:
    explicit Device(const DeviceHandles& handles);

    template <class Info, class Handle>
    Owned<Handle> create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                         typename Owned<Handle>::Destroy destroy, const Info& info) const {
        Handle made = VK_NULL_HANDLE;
        check(make(handle, &info, callbacks, &made), "make a Vulkan object");
        return {handle, made, destroy, callbacks};
    }

    /// Takes the first type with `needed` and `wanted`, or else with `needed` alone.
    Allocation allocate(const MemoryRequest& request) const;

    bool isCpu() const { return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }

    /// The size of its largest heap.
    VkDeviceSize memoryBytes() const;

    /// Only this layer's own files can look inside, as volk's names clash with those of the Vulkan loader.
    const VolkDeviceTable& vk() const { return *functions_; }

    VkDevice handle;
    bool anisotropy, rayTracing, computeRaster;
    const VkAllocationCallbacks* callbacks;
    VkPipelineCache pipelineCache;
    VkPhysicalDeviceProperties properties{};
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR rayProperties{};
    VkPhysicalDeviceAccelerationStructurePropertiesKHR accelerationProperties{};

private:
    std::shared_ptr<VolkDeviceTable> functions_;
    std::function<Allocation(const MemoryRequest&)> allocator_;
    VkPhysicalDeviceMemoryProperties memory_{};
};

}  // namespace airlight::gpu
