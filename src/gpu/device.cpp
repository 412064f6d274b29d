#include "gpu/device.h"

#include <volk.h>

#include <algorithm>
#include <mutex>
#include <span>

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

Device::Device(const DeviceHandles& handles)
    : handle(handles.device),
      anisotropy(handles.anisotropy),
      rayTracing(handles.rayTracing),
      computeRaster(handles.computeRaster),
      callbacks(handles.callbacks),
      pipelineCache(handles.pipelineCache),
      functions_(std::make_shared<VolkDeviceTable>()),
      allocator_(handles.allocator) {
    // volk reaches a device's functions through globals.
    static std::mutex globals;
    const std::scoped_lock lock(globals);
    volkInitializeCustom(handles.getInstanceProcAddr);
    volkLoadInstanceOnly(handles.instance);
    volkLoadDeviceTable(functions_.get(), handle);
    reinterpret_cast<PFN_vkGetPhysicalDeviceMemoryProperties>(handles.getInstanceProcAddr(
        handles.instance, "vkGetPhysicalDeviceMemoryProperties"))(handles.physicalDevice, &memory_);
    accelerationProperties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR};
    rayProperties = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR, &accelerationProperties};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                    rayTracing ? &rayProperties : nullptr};
    const auto query = reinterpret_cast<PFN_vkGetPhysicalDeviceProperties2>(
        handles.getInstanceProcAddr(handles.instance, "vkGetPhysicalDeviceProperties2"));
    if (query == nullptr) fail(ErrorCode::Device, "the Vulkan instance is older than 1.3");
    query(handles.physicalDevice, &all);
    properties = all.properties;
}

VkDeviceSize Device::memoryBytes() const {
    VkDeviceSize most = 0;
    for (const VkMemoryHeap& heap : std::span(memory_.memoryHeaps, memory_.memoryHeapCount)) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) most = std::max(most, heap.size);
    }
    return most;
}

Allocation Device::allocate(const MemoryRequest& request) const {
    if (allocator_) return allocator_(request);
    const auto& [requirements, needed, wanted, forImage] = request;
    const bool maps = (needed & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0;
    std::uint32_t fullTypes = 0;
    for (const VkMemoryPropertyFlags flags : {needed | wanted, needed}) {
        for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
            const bool allowed = (((requirements.memoryTypeBits & ~fullTypes) >> type) & 1U) != 0;
            if (!allowed || (memory_.memoryTypes[type].propertyFlags & flags) != flags) continue;
            const VkMemoryAllocateFlagsInfo addressable{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                                        VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, rayTracing ? &addressable : nullptr,
                                            requirements.size, type};
            VkDeviceMemory memory = VK_NULL_HANDLE;
            const VkResult result = vk().vkAllocateMemory(handle, &info, callbacks, &memory);
            // The part of a GPU's memory that can be mapped may be small.
            if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY && maps && flags != needed) {
                fullTypes |= 1U << type;
                continue;
            }
            check(result, fmt::format("allocate {} bytes", requirements.size));
            const auto owner = std::make_shared<Owned<VkDeviceMemory>>(handle, memory, vk().vkFreeMemory, callbacks);
            void* mapped = nullptr;
            if (maps) check(vk().vkMapMemory(handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map a buffer");
            return {memory, 0, static_cast<std::byte*>(mapped), owner};
        }
    }
    if (fullTypes != 0) check(VK_ERROR_OUT_OF_DEVICE_MEMORY, fmt::format("allocate {} bytes", requirements.size));
    fail(ErrorCode::Device, "the device has no memory of the kind that is needed");
}

}  // namespace airlight::gpu
