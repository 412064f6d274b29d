// Airlight's own Vulkan instance, and the choice of a device.
#pragma once

#include <airlight/device.h>
#include <vulkan/vulkan.h>

#include <array>

namespace airlight::gpu {

inline constexpr std::array rayTracingExtensions{VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME,
                                                 VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                                                 VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};

class Instance {
public:
    explicit Instance(std::function<void(const std::string&)> onValidationMessage, bool presents = false);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    std::vector<VkPhysicalDevice> physicalDevices() const;
    std::vector<DeviceInfo> devices() const;

    bool presentsOn(VkPhysicalDevice device) const;

    VkInstance handle = VK_NULL_HANDLE;

private:
    std::function<void(const std::string&)> onValidationMessage_;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    bool hasSurfaces_ = false;
};

/// `choice` is as in DeviceOptions.
DeviceInfo chooseDevice(const std::vector<DeviceInfo>& devices, const std::string& choice);

/// Whether the device is to trace the rays. Fails if it must and cannot.
bool tracesRays(const DeviceInfo& device, Rays choice);

/// Whether compute shaders are to draw its triangles. Fails if they must and cannot.
bool rastersInCompute(VkPhysicalDevice physical, const DeviceInfo& device, const DeviceOptions& options);

}  // namespace airlight::gpu
