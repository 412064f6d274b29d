// A Vulkan device that someone else made. Nothing here submits or waits.
#pragma once

#include <vulkan/vulkan.h>

#include <string_view>
#include <utility>

namespace airlight::gpu {

// clang-format off
#define AIRLIGHT_DEVICE_FUNCTIONS(F)                                                                                   \
    F(AllocateDescriptorSets) F(AllocateMemory) F(BindBufferMemory) F(BindImageMemory) F(CmdBeginRendering)            \
    F(CmdBindDescriptorSets) F(CmdBindIndexBuffer) F(CmdBindPipeline) F(CmdBindVertexBuffers) F(CmdBlitImage)          \
    F(CmdClearColorImage) F(CmdCopyBuffer) F(CmdCopyBufferToImage) F(CmdCopyImageToBuffer) F(CmdDispatch)              \
    F(CmdDraw) F(CmdDrawIndexed) F(CmdEndRendering) F(CmdPipelineBarrier) F(CmdResetQueryPool) F(CmdSetCullMode)       \
    F(CmdSetFrontFace) F(CmdSetScissor) F(CmdSetViewport) F(CmdWriteTimestamp) F(CreateBuffer)                         \
    F(CreateComputePipelines) F(CreateDescriptorPool) F(CreateDescriptorSetLayout) F(CreateGraphicsPipelines)          \
    F(CreateImage) F(CreateImageView) F(CreatePipelineLayout) F(CreateQueryPool) F(CreateSampler)                      \
    F(CreateShaderModule) F(DestroyBuffer) F(DestroyDescriptorPool) F(DestroyDescriptorSetLayout) F(DestroyImage)      \
    F(DestroyImageView) F(DestroyPipeline) F(DestroyPipelineLayout) F(DestroyQueryPool) F(DestroySampler)              \
    F(DestroyShaderModule) F(FreeMemory) F(GetBufferMemoryRequirements) F(GetImageMemoryRequirements)                  \
    F(GetQueryPoolResults) F(MapMemory) F(ResetDescriptorPool) F(UpdateDescriptorSets) F(CmdDispatchIndirect)
// clang-format on

struct DeviceHandles {
    PFN_vkGetInstanceProcAddr getInstanceProcAddr = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    bool anisotropy = false;  ///< Whether samplerAnisotropy was enabled.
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

    VkDevice handle;
    bool anisotropy;
    VkPhysicalDeviceProperties properties{};
#define AIRLIGHT_DECLARE(name) PFN_vk##name vk##name = nullptr;
    AIRLIGHT_DEVICE_FUNCTIONS(AIRLIGHT_DECLARE)
#undef AIRLIGHT_DECLARE

private:
    VkPhysicalDeviceMemoryProperties memory_{};
};

}  // namespace airlight::gpu
