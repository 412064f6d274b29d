#include "support/plain_device.h"
#include <airlight/atmosphere.h>
#include <gtest/gtest.h>

namespace airlight::test {

namespace {

std::function<void(const std::string&)> validationListener() {
#ifdef _WIN32
    // Wine has no validation layers.
    return {};
#else
    return [](const std::string& message) { ADD_FAILURE() << message; };
#endif
}

gpu::DeviceHandles openPlainDevice(const gpu::Instance& instance) {
    VkPhysicalDevice physical = instance.physicalDevices().at(gpu::chooseDevice(instance.devices(), "auto").index);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
    const AirlightRequirements needs = airlightRequirements();
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .pEnabledFeatures = &needs.features};
    VkDevice device = VK_NULL_HANDLE;
    gpu::check(vkCreateDevice(physical, &info, nullptr, &device), "open the device");
    return {vkGetInstanceProcAddr, instance.handle, physical, device};
}

}  // namespace

PlainDevice::PlainDevice()
    : instance_(validationListener()),
      handles_(openPlainDevice(instance_)),
      owner_(handles_.device, [](VkDevice device) { vkDestroyDevice(device, nullptr); }),
      device_(handles_) {}

void PlainDevice::run(const std::function<void(gpu::Recorder&)>& record) {
    const auto pool =
        device_.create(vkCreateCommandPool, vkDestroyCommandPool, {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, *pool, {}, 1};
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    gpu::check(vkAllocateCommandBuffers(device_.handle, &info, &commands), "allocate a command buffer");
    gpu::check(vkBeginCommandBuffer(commands, &begin), "record commands");
    gpu::Recorder recorder(device_, pipelines_, gpu::Recorder::Timing::Off);
    recorder.begin(commands);
    record(recorder);
    recorder.end();
    gpu::check(vkEndCommandBuffer(commands), "record commands");
    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device_.handle, 0, 0, &queue);
    const VkSubmitInfo work{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    gpu::check(vkQueueSubmit(queue, 1, &work, VK_NULL_HANDLE), "draw");
    gpu::check(vkQueueWaitIdle(queue), "draw");
}

}  // namespace airlight::test
