#include "host/host.h"

#include "core/failure.h"

namespace airlight::gpu {
namespace {

std::uint32_t drawingQueueFamily(VkPhysicalDevice device) {
    std::uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (std::uint32_t family = 0; family < count; ++family) {
        if ((families[family].queueFlags & needed) == needed) return family;
    }
    fail(ErrorCode::Device, "the device has no queue that both draws and computes");
}

/// A CPU pays more for anisotropic filtering than the picture gains.
bool usesAnisotropy(VkPhysicalDevice device, const DeviceInfo& info) {
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(device, &features);
    return features.samplerAnisotropy == VK_TRUE && info.type != DeviceType::Cpu;
}

VkDevice createDevice(VkPhysicalDevice physical, std::uint32_t family, bool anisotropy, bool presents) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &priority};
    const VkPhysicalDeviceVulkan13Features recent{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                  .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(physical, &offered);
    const VkPhysicalDeviceFeatures features{
        .tessellationShader = VK_TRUE,
        .fillModeNonSolid = VK_TRUE,
        .samplerAnisotropy = anisotropy ? VK_TRUE : VK_FALSE,
        .shaderStorageImageWriteWithoutFormat = offered.shaderStorageImageWriteWithoutFormat};
    const char* const swapchains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &recent,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = presents ? 1U : 0U,
                                  .ppEnabledExtensionNames = &swapchains,
                                  .pEnabledFeatures = &features};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical, &info, nullptr, &device), "open the device");
    return device;
}

}  // namespace

Host::Host(const DeviceOptions& options)
    : instance_(options.onValidationMessage, options.presents),
      info_(chooseDevice(instance_.devices(), options.device)),
      physical_(instance_.physicalDevices().at(info_.index)),
      presents_(instance_.presentsOn(physical_)),
      queueFamily_(drawingQueueFamily(physical_)),
      logical_(createDevice(physical_, queueFamily_, usesAnisotropy(physical_, info_), presents_)),
      device_(handles()),
      pipelines_(device_),
      recorder_(device_, pipelines_) {
    pool_ = device_.create(vkCreateCommandPool, vkDestroyCommandPool,
                           {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = queueFamily_});
    recorder_.onHandOver = [this] {
        submitCommands();
        return beginCommands();
    };
}

DeviceHandles Host::handles() const {
    return {vkGetInstanceProcAddr, instance_.handle, physical_, logical_.get(), usesAnisotropy(physical_, info_)};
}

VkCommandBuffer Host::beginCommands() {
    if (commandsBegun_ == commands_.size()) {
        const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, *pool_,
                                               VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        VkCommandBuffer made = VK_NULL_HANDLE;
        check(vkAllocateCommandBuffers(device_.handle, &info, &made), "allocate a command buffer");
        commands_.push_back(made);
    }
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(commands_[commandsBegun_], &begin), "record commands");
    return commands_[commandsBegun_++];
}

void Host::submitCommands() {
    VkCommandBuffer last = commands_[commandsBegun_ - 1];
    check(vkEndCommandBuffer(last), "record commands");
    const VkSubmitInfo submission{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &last};
    check(queue_.submit(submission), "draw");
}

std::vector<PassDuration> Host::run(const std::function<void(Recorder&)>& record) {
    check(vkResetCommandPool(device_.handle, *pool_, 0), "reset commands");
    commandsBegun_ = 0;
    try {
        recorder_.begin(beginCommands());
        record(recorder_);
        recorder_.end();
        submitCommands();
    } catch (...) {
        // The caller may now destroy what was handed over.
        queue_.waitIdle();
        throw;
    }
    check(queue_.finish(), "draw");
    return recorder_.durations();
}

}  // namespace airlight::gpu
