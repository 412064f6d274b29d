#include "gpu/recorder.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace airlight::gpu {
namespace {

constexpr std::uint32_t mostLabels = 64;
constexpr std::uint32_t setsPerPool = 64;
constexpr std::uint32_t mostOfOneTypePerSet = 32;
constexpr std::size_t uploadBlockBytes = std::size_t{1} << 20U;
constexpr std::size_t uploadAlignment = 256;  // The largest that Vulkan lets a device ask for.
constexpr VkAccessFlags anyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

VkBufferImageCopy topLevelOf(const Image& image, VkDeviceSize offset) {
    const ImageSpec& spec = image.spec();
    return {.bufferOffset = offset,
            .imageSubresource = {image.whole().aspectMask, 0, 0, image.whole().layerCount},
            .imageExtent = {static_cast<std::uint32_t>(spec.width), static_cast<std::uint32_t>(spec.height),
                            static_cast<std::uint32_t>(spec.shape == ImageShape::Volume ? spec.depth : 1)}};
}

}  // namespace

Recorder::Recorder(const Device& owner, Pipelines& pipelines, Timing timing) : device(owner), pipelines_(pipelines) {
    if (timing == Timing::Off || device.properties.limits.timestampComputeAndGraphics == VK_FALSE) return;
    timestamps_ = device.create(device.vkCreateQueryPool, device.vkDestroyQueryPool,
                                {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                 .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                 .queryCount = mostLabels + 1});
}

void Recorder::begin(VkCommandBuffer commands) {
    commands_ = commands;
    retiredImages_.clear();
    retiredBuffers_.clear();
    boundPipelines_.clear();
    labels_.clear();
    uploaded_ = 0;
    setsAllocated_ = 0;
    for (const Owned<VkDescriptorPool>& pool : pools_) device.vkResetDescriptorPool(device.handle, *pool, 0);
    if (*timestamps_ != VK_NULL_HANDLE) device.vkCmdResetQueryPool(commands_, *timestamps_, 0, mostLabels + 1);
}

void Recorder::end() {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                 anyAccess | VK_ACCESS_HOST_READ_BIT};
    device.vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0,
                                nullptr, 0, nullptr);
    if (labels_.empty()) return;
    device.vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *timestamps_, labels_.size());
}

void Recorder::handOver() {
    if (!onHandOver) return;
    // The device may now wait, which is no pass's time.
    label({});
    commands_ = onHandOver();
}

void Recorder::label(std::string_view name) {
    if (*timestamps_ == VK_NULL_HANDLE || labels_.size() == mostLabels) return;
    barrier();
    device.vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *timestamps_, labels_.size());
    labels_.emplace_back(name);
}

std::vector<PassDuration> Recorder::durations() const {
    std::vector<PassDuration> durations;
    if (labels_.empty()) return durations;
    std::vector<std::uint64_t> ticks(labels_.size() + 1);
    check(device.vkGetQueryPoolResults(device.handle, *timestamps_, 0, ticks.size(), std::span(ticks).size_bytes(),
                                       ticks.data(), sizeof(std::uint64_t),
                                       VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read timestamps");
    for (std::size_t i = 0; i < labels_.size(); ++i) {
        const auto elapsed = static_cast<double>(std::max(ticks[i + 1], ticks[i]) - ticks[i]);
        if (labels_[i].empty()) continue;
        durations.push_back({labels_[i], elapsed * device.properties.limits.timestampPeriod * 1e-9});
    }
    return durations;
}

void Recorder::barrier() const {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT, anyAccess};
    device.vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
                                &memory, 0, nullptr, 0, nullptr);
}

BufferRange Recorder::uploadBytes(std::span<const std::byte> bytes) {
    if (bytes.size() > uploadBlockBytes) {
        const Buffer& large = retiredBuffers_.emplace_back(device, bytes.size(), Memory::Upload);
        std::memcpy(large.data(), bytes.data(), bytes.size());
        return large.range();
    }
    if (uploaded_ + bytes.size() > uploads_.size()) {
        retire(std::exchange(uploads_, Buffer(device, uploadBlockBytes, Memory::Upload)));
        uploaded_ = 0;
    }
    std::memcpy(uploads_.data() + uploaded_, bytes.data(), bytes.size());
    const BufferRange range{uploads_.range().buffer, uploaded_, bytes.size()};
    uploaded_ += (bytes.size() + uploadAlignment - 1) / uploadAlignment * uploadAlignment;
    return range;
}

bool Recorder::ensure(Image& image, const ImageSpec& spec) {
    if (image.exists() && image.spec() == spec) return false;
    retiredImages_.push_back(std::exchange(image, Image(device, spec)));
    const VkImageMemoryBarrier toGeneral{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .dstAccessMask = anyAccess,
                                         .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                         .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                         .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .image = image.handle(),
                                         .subresourceRange = image.whole()};
    device.vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                                nullptr, 0, nullptr, 1, &toGeneral);
    if ((spec.usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0) {
        const VkClearColorValue zero{};
        device.vkCmdClearColorImage(commands_, image.handle(), VK_IMAGE_LAYOUT_GENERAL, &zero, 1,
                                    &toGeneral.subresourceRange);
    }
    return true;
}

void Recorder::store(Buffer& buffer, BufferRange upload) {
    if (buffer.size() != upload.size) retire(std::exchange(buffer, Buffer(device, upload.size)));
    copy(upload, buffer.range());
}

VkDescriptorSet Recorder::allocateSet(const Layout& layout) {
    const std::size_t poolIndex = setsAllocated_++ / setsPerPool;
    if (poolIndex == pools_.size()) {
        constexpr std::uint32_t count = setsPerPool * mostOfOneTypePerSet;
        constexpr std::array<VkDescriptorPoolSize, 4> sizes{{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count},
                                                             {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count},
                                                             {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, count},
                                                             {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count}}};
        pools_.push_back(device.create(
            device.vkCreateDescriptorPool, device.vkDestroyDescriptorPool,
            {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, setsPerPool, sizes.size(), sizes.data()}));
    }
    VkDescriptorSetLayout setLayout = *layout.set;
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, *pools_[poolIndex],
                                           1, &setLayout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(device.vkAllocateDescriptorSets(device.handle, &info, &set), "allocate descriptors");
    return set;
}

void Recorder::bindPipeline(VkPipelineBindPoint point, Pipeline pipeline) {
    device.vkCmdBindPipeline(commands_, point, **pipeline);
    boundPipelines_.push_back(std::move(pipeline));
}

void Recorder::bindSet(VkPipelineBindPoint point, const Layout& layout, const Bindings& bindings) {
    VkDescriptorSet set = allocateSet(layout);
    std::vector<VkDescriptorImageInfo> images(bindings.size());
    std::vector<VkDescriptorBufferInfo> buffers(bindings.size());
    std::vector<VkWriteDescriptorSet> writes(bindings.size());
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        const Binding& binding = bindings[i];
        const bool samples = binding.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        images[i] = {samples ? pipelines_.sampler(binding.sampling) : VK_NULL_HANDLE, binding.image, binding.layout};
        buffers[i] = {binding.buffer.buffer, binding.buffer.offset, binding.buffer.size};
        writes[i] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                     .dstSet = set,
                     .dstBinding = static_cast<std::uint32_t>(binding.slot),
                     .descriptorCount = 1,
                     .descriptorType = binding.type,
                     .pImageInfo = &images[i],
                     .pBufferInfo = &buffers[i]};
    }
    device.vkUpdateDescriptorSets(device.handle, writes.size(), writes.data(), 0, nullptr);
    device.vkCmdBindDescriptorSets(commands_, point, *layout.pipeline, 0, 1, &set, 0, nullptr);
}

void Recorder::bind(const Shader& shader, Constants constants, const Bindings& bindings) {
    if (!std::exchange(overlaps_, false)) barrier();
    const Layout& layout = pipelines_.layout(bindings);
    bindPipeline(VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.compute(shader, layout, constants));
    bindSet(VK_PIPELINE_BIND_POINT_COMPUTE, layout, bindings);
}

void Recorder::dispatch(const Shader& shader, Constants constants, const Bindings& bindings, Threads threads) {
    bind(shader, constants, bindings);
    device.vkCmdDispatch(commands_, (threads.x + 7) / 8, (threads.y + 7) / 8, threads.z);
}

void Recorder::dispatch(const Shader& shader, Constants constants, const Bindings& bindings, BufferRange groups) {
    bind(shader, constants, bindings);
    device.vkCmdDispatchIndirect(commands_, groups.buffer, groups.offset);
}

void Recorder::beginRendering(const RenderTarget& target) {
    barrier();
    const auto viewOf = [&](const Image* image) {
        return image != nullptr ? image->layerView(target.layer) : VK_NULL_HANDLE;
    };
    const bool tested = target.depth != nullptr;
    const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = viewOf(target.color),
                                          .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .loadOp = tested ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .clearValue = {.color = {.float32 = {1, 1, 1, 0}}}};
    const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = viewOf(target.depth),
                                          .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .clearValue = {.depthStencil = {target.clearDepth, 0}}};
    const Image& whole = tested ? *target.depth : *target.color;
    const VkExtent3D extent = topLevelOf(whole, 0).imageExtent;
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{0, 0}, {extent.width, extent.height}},
                               .layerCount = 1,
                               .colorAttachmentCount = target.color != nullptr ? 1U : 0U,
                               .pColorAttachments = &color,
                               .pDepthAttachment = tested ? &depth : nullptr};
    device.vkCmdBeginRendering(commands_, &info);
    setViewport(0, 0, whole.spec().width, whole.spec().height);
}

void Recorder::setViewport(int x, int y, int width, int height) const {
    const VkViewport viewport{
        static_cast<float>(x), static_cast<float>(y), static_cast<float>(width), static_cast<float>(height), 0, 1};
    const VkRect2D scissor{{x, y}, {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}};
    device.vkCmdSetViewport(commands_, 0, 1, &viewport);
    device.vkCmdSetScissor(commands_, 0, 1, &scissor);
}

void Recorder::bind(const RasterProgram& program, Constants constants, const Bindings& bindings) {
    const Layout& layout = pipelines_.layout(bindings);
    bindPipeline(VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.raster(program, layout, constants));
    bindSet(VK_PIPELINE_BIND_POINT_GRAPHICS, layout, bindings);
}

void Recorder::endRendering() const { device.vkCmdEndRendering(commands_); }

void Recorder::copy(BufferRange from, BufferRange to) const {
    barrier();
    const VkBufferCopy region{from.offset, to.offset, from.size};
    device.vkCmdCopyBuffer(commands_, from.buffer, to.buffer, 1, &region);
}

void Recorder::copy(const Image& from, BufferRange to) const {
    barrier();
    const VkBufferImageCopy region = topLevelOf(from, to.offset);
    device.vkCmdCopyImageToBuffer(commands_, from.handle(), VK_IMAGE_LAYOUT_GENERAL, to.buffer, 1, &region);
}

void Recorder::copy(BufferRange from, const Image& to) const {
    barrier();
    const VkBufferImageCopy region = topLevelOf(to, from.offset);
    device.vkCmdCopyBufferToImage(commands_, from.buffer, to.handle(), VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    const auto cornerOf = [&](std::uint32_t level) {
        return VkOffset3D{std::max(to.spec().width >> level, 1), std::max(to.spec().height >> level, 1), 1};
    };
    for (std::uint32_t level = 1; level < to.whole().levelCount; ++level) {
        barrier();
        const VkImageBlit halving{{VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1},
                                  {{}, cornerOf(level - 1)},
                                  {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                  {{}, cornerOf(level)}};
        device.vkCmdBlitImage(commands_, to.handle(), VK_IMAGE_LAYOUT_GENERAL, to.handle(), VK_IMAGE_LAYOUT_GENERAL, 1,
                              &halving, VK_FILTER_LINEAR);
    }
}

}  // namespace airlight::gpu
