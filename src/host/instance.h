// Airlight's own Vulkan instance, and the choice of a device.
#pragma once

#include <airlight/device.h>
#include <vulkan/vulkan.h>

namespace airlight::gpu {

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

}  // namespace airlight::gpu
