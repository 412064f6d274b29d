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

VkDevice createDevice(VkPhysicalDevice physical, std::uint32_t family, bool anisotropy, bool presents, bool tracesRays,
                      bool computeRaster) {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &priority};
    const VkBool32 forRays = tracesRays ? VK_TRUE : VK_FALSE;
    const VkBool32 forRaster = computeRaster ? VK_TRUE : VK_FALSE;
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR, nullptr, VK_TRUE};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR, &pipelines, VK_TRUE};
    VkPhysicalDeviceVulkan12Features older{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                           .pNext = tracesRays ? &structures : nullptr,
                                           .shaderBufferInt64Atomics = forRaster,
                                           .shaderSampledImageArrayNonUniformIndexing = forRays,
                                           .runtimeDescriptorArray = forRays,
                                           .timelineSemaphore = VK_TRUE,
                                           .bufferDeviceAddress = forRays};
    const VkPhysicalDeviceVulkan13Features recent{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = &older, .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(physical, &offered);
    const VkPhysicalDeviceFeatures features{
        .tessellationShader = VK_TRUE,
        .multiDrawIndirect = VK_TRUE,
        .drawIndirectFirstInstance = VK_TRUE,
        .fillModeNonSolid = VK_TRUE,
        .samplerAnisotropy = anisotropy ? VK_TRUE : VK_FALSE,
        .shaderStorageImageWriteWithoutFormat = offered.shaderStorageImageWriteWithoutFormat,
        .shaderSampledImageArrayDynamicIndexing = forRays,
        .shaderInt64 = forRaster};
    std::vector<const char*> extensions;
    if (tracesRays) extensions.assign(rayTracingExtensions.begin(), rayTracingExtensions.end());
    if (presents) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &recent,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical, &info, nullptr, &device), "open the device");
    return device;
}

}  // namespace

Host::FrameInFlight::FrameInFlight(const Device& device, Pipelines& pipelines, std::uint32_t queueFamily)
    : recorder(device, pipelines),
      pool(device.create(vkCreateCommandPool, vkDestroyCommandPool,
                         {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = queueFamily})) {}

Host::Host(const DeviceOptions& options)
    : instance_(options.onValidationMessage, options.presents),
      info_(chooseDevice(instance_.devices(), options.device)),
      physical_(instance_.physicalDevices().at(info_.index)),
      presents_(instance_.presentsOn(physical_)),
      tracesRays_(tracesRays(info_, options.rays)),
      computeRaster_(rastersInCompute(physical_, info_, options)),
      queueFamily_(drawingQueueFamily(physical_)),
      logical_(createDevice(physical_, queueFamily_, usesAnisotropy(physical_, info_), presents_, tracesRays_,
                            computeRaster_)),
      device_(handles()),
      cacheFile_(device_.properties),
      pipelines_(device_, Pipelines::usuallyKept, cacheFile_.read()),
      frames_{{{device_, pipelines_, queueFamily_}, {device_, pipelines_, queueFamily_}}} {
    const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                         VK_SEMAPHORE_TYPE_TIMELINE};
    timeline_ = device_.create(vkCreateSemaphore, vkDestroySemaphore, {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type});
    for (FrameInFlight& frame : frames_) {
        frame.recorder.onSubmit = [this, &frame](Recorder::Wait wait) {
            submitCommands(frame);
            if (wait == Recorder::Wait::Yes) waitFor(submissions_);
            return beginCommands(frame);
        };
    }
}

Host::~Host() {
    drain();
    cacheFile_.write(pipelines_);
}

DeviceHandles Host::handles() const {
    return {vkGetInstanceProcAddr, instance_.handle, physical_, logical_.get(), usesAnisotropy(physical_, info_),
            tracesRays_,           computeRaster_};
}

VkCommandBuffer Host::beginCommands(FrameInFlight& frame) const {
    if (frame.commandsBegun == frame.commands.size()) {
        const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, *frame.pool,
                                               VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        VkCommandBuffer made = VK_NULL_HANDLE;
        check(vkAllocateCommandBuffers(device_.handle, &info, &made), "allocate a command buffer");
        frame.commands.push_back(made);
    }
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                         .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(frame.commands[frame.commandsBegun], &begin), "record commands");
    return frame.commands[frame.commandsBegun++];
}

void Host::submitCommands(FrameInFlight& frame) {
    VkCommandBuffer last = frame.commands[frame.commandsBegun - 1];
    check(vkEndCommandBuffer(last), "record commands");
    const std::uint64_t number = submissions_ + 1;
    VkSemaphore timeline = *timeline_;
    const VkTimelineSemaphoreSubmitInfo values{
        VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, nullptr, 0, nullptr, 1, &number};
    const VkSubmitInfo submission{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                  .pNext = &values,
                                  .commandBufferCount = 1,
                                  .pCommandBuffers = &last,
                                  .signalSemaphoreCount = 1,
                                  .pSignalSemaphores = &timeline};
    check(queue_.submit(submission), "draw");
    frame.lastSubmission = submissions_ = number;
}

void Host::waitFor(std::uint64_t submission) const {
    VkSemaphore timeline = *timeline_;
    const VkSemaphoreWaitInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &timeline, &submission};
    check(vkWaitSemaphores(device_.handle, &info, UINT64_MAX), "draw");
}

void Host::drain() const noexcept { queue_.waitIdle(); }

void Host::submit(const std::function<void(Recorder&)>& record) {
    // The other frame's pools and buffers are made only if two are ever in flight.
    if (!std::exchange(idle_, false)) newest_ = 1 - newest_;
    FrameInFlight& frame = frames_.at(newest_);
    try {
        waitFor(frame.lastSubmission);
        check(vkResetCommandPool(device_.handle, *frame.pool, 0), "reset commands");
        frame.commandsBegun = 0;
        frame.recorder.begin(beginCommands(frame));
        record(frame.recorder);
        frame.recorder.end();
        submitCommands(frame);
    } catch (...) {
        // The caller may now destroy what was submitted.
        drain();
        throw;
    }
}

std::vector<PassDuration> Host::wait() {
    waitFor(submissions_);
    idle_ = true;
    for (FrameInFlight& frame : frames_) frame.recorder.release();
    return frames_.at(newest_).recorder.durations();
}

}  // namespace airlight::gpu
