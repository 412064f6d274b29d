#include "atmosphere/host_frames.h"

#include "core/limits.h"

namespace airlight {
namespace {

constexpr int mostIdleFrames = 256;
constexpr std::size_t mostFramesInFlight = 16;

gpu::Allocation allocateWith(const AirlightAllocator& allocator, const gpu::MemoryRequest& request) {
    const AirlightMemoryRequest asked{request.requirements, request.needed, request.wanted,
                                      request.forImage ? VK_TRUE : VK_FALSE};
    const auto given = std::make_shared<AirlightMemory>();
    gpu::check(allocator.allocate(allocator.user, &asked, given.get()), "get memory from the host's allocator");
    const std::shared_ptr<void> owner(given.get(),
                                      [allocator, given](void*) { allocator.release(allocator.user, given.get()); });
    const bool visible = (request.needed & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0;
    if (given->memory == VK_NULL_HANDLE || given->offset % request.requirements.alignment != 0)
        reject("the allocator gave no memory, or an offset that is not aligned");
    if (visible && given->mapped == nullptr) reject("the allocator must map host-visible memory");
    return {given->memory, given->offset, visible ? static_cast<std::byte*>(given->mapped) : nullptr, owner};
}

gpu::DeviceHandles checkedHandles(const AirlightHost& host) {
    if (host.getInstanceProcAddr == nullptr || host.instance == nullptr || host.physicalDevice == nullptr ||
        host.device == nullptr)
        reject("getInstanceProcAddr, instance, physicalDevice and device are all needed");
    VkFormatProperties floats;
    reinterpret_cast<PFN_vkGetPhysicalDeviceFormatProperties>(
        host.getInstanceProcAddr(host.instance, "vkGetPhysicalDeviceFormatProperties"))(
        host.physicalDevice, VK_FORMAT_R32G32B32A32_SFLOAT, &floats);
    if ((floats.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) == 0)
        fail(ErrorCode::Device, "the device cannot filter 32-bit float images");
    gpu::DeviceHandles handles{host.getInstanceProcAddr, host.instance, host.physicalDevice, host.device};
    handles.callbacks = host.allocationCallbacks;
    handles.pipelineCache = host.pipelineCache;
    if ((host.allocator.allocate == nullptr) != (host.allocator.release == nullptr))
        reject("an allocator needs both allocate and release");
    if (host.allocator.allocate != nullptr) handles.allocator = std::bind_front(allocateWith, host.allocator);
    return handles;
}

}  // namespace

HostFrames::HostFrames(const AirlightHost& host) : space(host), device_(checkedHandles(host)), pipelines_(device_) {
    if (device_.properties.apiVersion < airlightRequirements().apiVersion)
        fail(ErrorCode::Device, "{} lacks Vulkan 1.3", device_.properties.deviceName);
    limits::require(host.framesInFlight, mostFramesInFlight, "frames in flight");
    while (slots_.size() < std::max(host.framesInFlight, 1U))
        slots_.push_back({gpu::Recorder(device_, pipelines_, gpu::Recorder::Timing::Off), {}});
}

void HostFrames::begin(double seconds) {
    if (!std::isfinite(seconds)) reject("the time is {}", seconds);
    seconds_ = seconds;
    slot_ = slot_ ? (*slot_ + 1) % slots_.size() : 0;
    Slot& slot = slots_[*slot_];
    slot.recorder.begin(VK_NULL_HANDLE);
    slot.dropped.clear();
    for (auto& entry : views_) entry.second.collect(*slot_);
    std::erase_if(views_, [](const auto& entry) { return entry.second.idleFrames > mostIdleFrames; });
}

void HostFrames::recordFor(std::uint32_t id, VkCommandBuffer commands,
                           const std::function<void(gpu::Recorder&)>& work) {
    if (commands == VK_NULL_HANDLE) reject("the command buffer is null");
    Slot& slot = slots_[*slot_];
    slot.recorder.resume(commands);
    try {
        work(slot.recorder);
    } catch (...) {
        slot.dropped.push_back(views_.extract(id));
        throw;
    }
    slot.recorder.end();
}

AirlightResources HostFrames::prepare(VkCommandBuffer commands, const AirlightView& view) {
    if (!slot_) reject("call airlightBeginFrame first");
    FrameParams params = keys.paramsAt(seconds_);
    params.device = device_.isCpu() ? DeviceClass::Cpu : DeviceClass::Gpu;
    ViewPlan plan(std::move(params), view, space);
    AirlightResources resources{};
    recordFor(view.id, commands, [&](gpu::Recorder& recorder) {
        resources = views_[view.id].prepare(recorder, pipelines_, std::move(plan), *slot_);
    });
    return resources;
}

void HostFrames::record(VkCommandBuffer commands, std::uint32_t id, const AirlightImages& images) {
    const auto found = views_.find(id);
    if (found == views_.end() || !found->second.plan) reject("call airlightPrepareView for view {} first", id);
    found->second.plan->requireImages(images);
    recordFor(id, commands, [&](gpu::Recorder& recorder) { found->second.record(recorder, images); });
}

std::optional<AirlightLight> HostFrames::lightOf(std::uint32_t id) const {
    const auto found = views_.find(id);
    return found == views_.end() ? std::nullopt : found->second.light;
}

}  // namespace airlight
