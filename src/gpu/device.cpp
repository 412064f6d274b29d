#include "gpu/device.h"

#include "core/failure.h"

namespace airlight::gpu {

void check(VkResult result, std::string_view action) {
    if (result == VK_SUCCESS) return;
    Diagnostic cause{.code = ErrorCode::Device, .message = fmt::format("cannot {}: ", action)};
    switch (result) {
        case VK_ERROR_OUT_OF_HOST_MEMORY:
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            cause.message += "the device is out of memory";
            cause.remedy = "Try a smaller picture, or --device cpu";
            break;
        case VK_ERROR_DEVICE_LOST: cause.message += "the device was lost"; break;
        case VK_ERROR_INCOMPATIBLE_DRIVER:
        case VK_ERROR_INITIALIZATION_FAILED:
            cause.message += "there is no working Vulkan driver";
            cause.remedy = "Install your GPU's driver, or mesa-vulkan-drivers to draw without a GPU";
            break;
        case VK_ERROR_LAYER_NOT_PRESENT: cause.message += "vulkan-validationlayers is not installed"; break;
        default: cause.message += fmt::format("Vulkan error {}", static_cast<int>(result));
    }
    throw Failure(cause);
}

Device::Device(const DeviceHandles& handles) : handle(handles.device), anisotropy(handles.anisotropy) {
#define AIRLIGHT_FROM_INSTANCE(name) reinterpret_cast<PFN_##name>(handles.getInstanceProcAddr(handles.instance, #name))
    AIRLIGHT_FROM_INSTANCE(vkGetPhysicalDeviceProperties)(handles.physicalDevice, &properties);
    AIRLIGHT_FROM_INSTANCE(vkGetPhysicalDeviceMemoryProperties)(handles.physicalDevice, &memory_);
    const auto getDeviceProcAddr = AIRLIGHT_FROM_INSTANCE(vkGetDeviceProcAddr);
#define AIRLIGHT_LOAD(name) vk##name = reinterpret_cast<PFN_vk##name>(getDeviceProcAddr(handle, "vk" #name));
    AIRLIGHT_DEVICE_FUNCTIONS(AIRLIGHT_LOAD)
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags needed,
                                       VkMemoryPropertyFlags wanted) const {
    for (const VkMemoryPropertyFlags flags : {needed | wanted, needed}) {
        for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
            const bool allowed = ((requirements.memoryTypeBits >> type) & 1U) != 0;
            if (!allowed || (memory_.memoryTypes[type].propertyFlags & flags) != flags) continue;
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, requirements.size, type};
            VkDeviceMemory memory = VK_NULL_HANDLE;
            check(vkAllocateMemory(handle, &info, nullptr, &memory),
                  fmt::format("allocate {} bytes", requirements.size));
            return {handle, memory, vkFreeMemory};
        }
    }
    fail(ErrorCode::Device, "the device has no memory of the kind that is needed");
}

}  // namespace airlight::gpu
