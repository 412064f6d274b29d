#include "gpu/recorder.h"

#include <volk.h>

#include <algorithm>

#include "core/failure.h"

namespace airlight::gpu {
namespace {

constexpr std::uint32_t mostLabels = 255;
constexpr std::uint32_t setsPerPool = 256, descriptorsPerPool = 8192;
constexpr std::size_t uploadBlockBytes = std::size_t{1} << 20U;
constexpr std::size_t uploadAlignment = 256;  // The largest that Vulkan lets a device ask for.
constexpr VkAccessFlags anyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
constexpr VkAccessFlags anyWrite = VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_SHADER_WRITE_BIT;

/// Between compute and ray shaders, naming only their accesses spares a GPU from flushing all of its caches.
VkAccessFlags accessesIn(VkPipelineStageFlags stages) {
    constexpr VkPipelineStageFlags indirect = VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
    constexpr VkPipelineStageFlags shaders =
        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR;
    if ((stages & ~(shaders | indirect)) != 0) return anyAccess;
    VkAccessFlags accesses = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_UNIFORM_READ_BIT;
    if ((stages & indirect) != 0) accesses |= VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
    if ((stages & VK_PIPELINE_STAGE_RAY_TRACING_SHADER_BIT_KHR) != 0)
        accesses |= VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR;
    return accesses;
}

VkBufferImageCopy topLevelOf(const Image& image, VkDeviceSize offset) {
    const ImageSpec& spec = image.spec();
    return {.bufferOffset = offset,
            .imageSubresource = {image.whole().aspectMask, 0, 0, image.whole().layerCount},
            .imageExtent = {static_cast<std::uint32_t>(spec.width), static_cast<std::uint32_t>(spec.height),
                            static_cast<std::uint32_t>(spec.shape == ImageShape::Volume ? spec.depth : 1)}};
}

void showToHost(const Recorder& recorder) {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                 anyAccess | VK_ACCESS_HOST_READ_BIT};
    recorder.device.vk().vkCmdPipelineBarrier(recorder.commands(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                              VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                                              &memory, 0, nullptr, 0, nullptr);
}

Owned<VkDescriptorPool> createPool(const Device& device, std::uint32_t sets, std::uint32_t ofEachType) {
    std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, ofEachType},
                                            {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, ofEachType},
                                            {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, ofEachType},
                                            {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, ofEachType}};
    if (device.rayTracing) sizes.push_back({VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR, sets});
    return device.create(device.vk().vkCreateDescriptorPool, device.vk().vkDestroyDescriptorPool,
                         {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, sets,
                          static_cast<std::uint32_t>(sizes.size()), sizes.data()});
}

}  // namespace

Recorder::Recorder(const Device& owner, Pipelines& pipelines, Timing timing) : device(owner), pipelines_(pipelines) {
    if (timing == Timing::Off || device.properties.limits.timestampComputeAndGraphics == VK_FALSE) return;
    timestamps_ = device.create(device.vk().vkCreateQueryPool, device.vk().vkDestroyQueryPool,
                                {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                 .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                 .queryCount = mostLabels + 1});
}

void Recorder::begin(VkCommandBuffer commands) {
    commands_ = commands;
    release();
    labels_.clear();
    uploaded_ = 0;
    for (const auto& pool : std::span(pools_).first(poolsUsed_))
        device.vk().vkResetDescriptorPool(device.handle, *pool, 0);
    poolsUsed_ = setsLeft_ = 0;
    if (*timestamps_ != VK_NULL_HANDLE) device.vk().vkCmdResetQueryPool(commands_, *timestamps_, 0, mostLabels + 1);
}

void Recorder::release() {
    retired_.clear();
    staged_.clear();
}

void Recorder::end() {
    showToHost(*this);
    if (labels_.empty()) return;
    device.vk().vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *timestamps_, labels_.size());
}

void Recorder::submit(Wait wait) {
    if (!onSubmit) return;
    if (wait == Wait::Yes) showToHost(*this);
    commands_ = onSubmit(wait);
    if (wait == Wait::Yes) staged_.clear();
}

void Recorder::label(std::string_view name) {
    if (*timestamps_ == VK_NULL_HANDLE || labels_.size() == mostLabels) return;
    if (!labels_.empty() && labels_.back() == name) return;
    device.vk().vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *timestamps_, labels_.size());
    labels_.emplace_back(name);
}

std::vector<PassDuration> Recorder::durations() const {
    std::vector<PassDuration> durations;
    if (labels_.empty()) return durations;
    std::vector<std::uint64_t> ticks(labels_.size() + 1);
    check(device.vk().vkGetQueryPoolResults(device.handle, *timestamps_, 0, ticks.size(), std::span(ticks).size_bytes(),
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

void Recorder::barrier(VkPipelineStageFlags earlier, VkPipelineStageFlags later) const {
    const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, accessesIn(earlier) & anyWrite,
                                 accessesIn(later)};
    device.vk().vkCmdPipelineBarrier(commands_, earlier, later, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

Staging Recorder::stage(std::size_t bytes) {
    if (bytes > uploadBlockBytes) {
        const Buffer& large = staged_.emplace_back(device, bytes, Memory::Upload);
        return {large.range(), {large.data(), bytes}};
    }
    if (uploaded_ + bytes > uploads_.size()) {
        // Shaders read uniforms straight from it, which over a bus would delay every pass.
        retire(std::make_shared<Buffer>(std::exchange(uploads_, Buffer(device, uploadBlockBytes, Memory::Table))));
        uploaded_ = 0;
    }
    const std::size_t offset = uploaded_;
    uploaded_ += (bytes + uploadAlignment - 1) / uploadAlignment * uploadAlignment;
    return {{uploads_.range().buffer, offset, bytes}, {uploads_.data() + offset, bytes}};
}

void Recorder::limitStaging() {
    constexpr std::size_t mostBytes = std::size_t{8} << 20U;
    std::size_t sum = 0;
    for (const Buffer& buffer : staged_) sum += buffer.size();
    if (sum > mostBytes) submit(Wait::Yes);
}

BufferRange Recorder::uploadBytes(std::span<const std::byte> bytes) {
    const Staging staging = stage(bytes.size());
    std::ranges::copy(bytes, staging.bytes.begin());
    if (bytes.size() > uploadBlockBytes) {
        retire(std::make_shared<Buffer>(std::move(staged_.back())));
        staged_.pop_back();
    }
    return staging.range;
}

Image Recorder::createImage(const ImageSpec& spec) const {
    Image image(device, spec);
    const VkImageMemoryBarrier toGeneral{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .dstAccessMask = anyAccess,
                                         .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
                                         .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                         .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .image = image.handle(),
                                         .subresourceRange = image.whole()};
    device.vk().vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                     0, 0, nullptr, 0, nullptr, 1, &toGeneral);
    if ((spec.usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0) {
        const VkClearColorValue zero{};
        device.vk().vkCmdClearColorImage(commands_, image.handle(), VK_IMAGE_LAYOUT_GENERAL, &zero, 1,
                                         &toGeneral.subresourceRange);
        barrier(VK_PIPELINE_STAGE_TRANSFER_BIT);
    }
    return image;
}

VkDescriptorSet Recorder::allocateSet(const Layout& layout, const Bindings& bindings) {
    VkDescriptorPool pool = VK_NULL_HANDLE;
    if (bindings.size() > descriptorsPerPool) {
        const auto own = std::make_shared<Owned<VkDescriptorPool>>(createPool(device, 1, bindings.size()));
        pool = **own;
        retire(own);
    } else {
        if (setsLeft_ == 0 || bindings.size() > descriptorsLeft_) {
            if (poolsUsed_ == pools_.size()) pools_.push_back(createPool(device, setsPerPool, descriptorsPerPool));
            ++poolsUsed_;
            std::tie(setsLeft_, descriptorsLeft_) = std::pair(setsPerPool, descriptorsPerPool);
        }
        --setsLeft_;
        descriptorsLeft_ -= bindings.size();
        pool = *pools_[poolsUsed_ - 1];
    }
    VkDescriptorSetLayout setLayout = *layout.set;
    const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                           &setLayout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    check(device.vk().vkAllocateDescriptorSets(device.handle, &info, &set), "allocate descriptors");
    return set;
}

void Recorder::bind(VkPipelineBindPoint point, Pipeline pipeline, const Layout& layout, const Bindings& bindings) {
    device.vk().vkCmdBindPipeline(commands_, point, **pipeline);
    retire(std::move(pipeline));
    VkDescriptorSet set = allocateSet(layout, bindings);
    std::vector<VkDescriptorImageInfo> images(bindings.size());
    std::vector<VkDescriptorBufferInfo> buffers(bindings.size());
    std::vector<VkWriteDescriptorSetAccelerationStructureKHR> structures(bindings.size());
    std::vector<VkWriteDescriptorSet> writes(bindings.size());
    for (std::size_t i = 0; i < bindings.size(); ++i) {
        const Binding& binding = bindings[i];
        const bool samples = binding.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        images[i] = {samples ? pipelines_.sampler(binding.sampling) : VK_NULL_HANDLE, binding.image, binding.layout};
        buffers[i] = {binding.buffer.buffer, binding.buffer.offset, binding.buffer.size};
        structures[i] = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, nullptr, 1,
                         &binding.structure};
        writes[i] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                     .pNext = binding.structure != VK_NULL_HANDLE ? &structures[i] : nullptr,
                     .dstSet = set,
                     .dstBinding = static_cast<std::uint32_t>(binding.slot),
                     .dstArrayElement = binding.element,
                     .descriptorCount = 1,
                     .descriptorType = binding.type,
                     .pImageInfo = &images[i],
                     .pBufferInfo = &buffers[i]};
    }
    device.vk().vkUpdateDescriptorSets(device.handle, writes.size(), writes.data(), 0, nullptr);
    device.vk().vkCmdBindDescriptorSets(commands_, point, *layout.pipeline, 0, 1, &set, 0, nullptr);
}

void Recorder::bind(const Shader& shader, Constants constants, const Bindings& bindings) {
    const Layout& layout = pipelines_.layout(bindings);
    bind(VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.compute(shader, layout, constants), layout, bindings);
}

void Recorder::dispatch(const Shader& shader, Constants constants, const Bindings& bindings, Threads threads) {
    bind(shader, constants, bindings);
    device.vk().vkCmdDispatch(commands_, (threads.x + 7) / 8, (threads.y + 7) / 8, threads.z);
}

void Recorder::dispatch(const Shader& shader, Constants constants, const Bindings& bindings, BufferRange groups) {
    bind(shader, constants, bindings);
    device.vk().vkCmdDispatchIndirect(commands_, groups.buffer, groups.offset);
}

void Recorder::traceRays(const RayProgram& program, const Bindings& bindings, std::uint32_t invocations) {
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    const std::uint32_t most = std::min(
        {limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages, limits.maxPerStageResources});
    if (bindings.size() > most) {
        throw Failure(
            {.code = ErrorCode::OverLimit,
             .message = fmt::format("the scene has too many textures for this device's rays, which can read {}", most),
             .remedy = "Use --rays cpu"});
    }
    const Layout& layout = pipelines_.layout(bindings);
    const RayPipeline& rays = pipelines_.rays(program, layout);
    bind(VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, rays.pipeline, layout, bindings);
    const VkStridedDeviceAddressRegionKHR callable{};
    device.vk().vkCmdTraceRaysKHR(commands_, &rays.generation, &rays.miss, &rays.hit, &callable, invocations, 1, 1);
}

void Recorder::beginRendering(const RenderTarget& target) const {
    const bool tested = target.depth != nullptr;
    std::vector<VkRenderingAttachmentInfo> colors;
    for (const Image* color : target.colors) {
        colors.push_back({.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                          .imageView = color->layerView(target.layer),
                          .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                          .loadOp = tested ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
                          .clearValue = {.color = {.float32 = {1, 1, 1, 0}}}});
    }
    const VkRenderingAttachmentInfo depth{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = tested ? target.depth->layerView(target.layer) : VK_NULL_HANDLE,
                                          .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                          .clearValue = {.depthStencil = {target.clearDepth, 0}}};
    const VkExtent3D extent = topLevelOf(tested ? *target.depth : *target.colors.front(), 0).imageExtent;
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{0, 0}, {extent.width, extent.height}},
                               .layerCount = 1,
                               .colorAttachmentCount = static_cast<std::uint32_t>(colors.size()),
                               .pColorAttachments = colors.data(),
                               .pDepthAttachment = tested ? &depth : nullptr};
    device.vk().vkCmdBeginRendering(commands_, &info);
    setViewport(info.renderArea);
}

void Recorder::setViewport(VkRect2D area) const {
    const VkViewport viewport{static_cast<float>(area.offset.x),
                              static_cast<float>(area.offset.y),
                              static_cast<float>(area.extent.width),
                              static_cast<float>(area.extent.height),
                              0,
                              1};
    device.vk().vkCmdSetViewport(commands_, 0, 1, &viewport);
    device.vk().vkCmdSetScissor(commands_, 0, 1, &area);
}

void Recorder::bind(const RasterProgram& program, Constants constants, const Bindings& bindings) {
    const Layout& layout = pipelines_.layout(bindings);
    bind(VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines_.raster(program, layout, constants), layout, bindings);
}

void Recorder::draw(const DrawCall& call) const {
    const VolkDeviceTable& vk = device.vk();
    for (std::uint32_t i = 0; i < call.streams.size(); ++i)
        vk.vkCmdBindVertexBuffers(commands_, i, 1, &call.streams[i].buffer, &call.streams[i].offset);
    vk.vkCmdSetCullMode(commands_, call.cull);
    vk.vkCmdSetFrontFace(commands_, call.clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    constexpr std::uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
    const bool indirect = call.commands.buffer != VK_NULL_HANDLE;
    if (indirect) vk.vkCmdBindIndexBuffer(commands_, call.indices.buffer, call.indices.offset, VK_INDEX_TYPE_UINT32);
    for (std::uint32_t first = call.first; first < call.first + call.count; first += call.mostAtOnce) {
        const std::uint32_t count = std::min(call.first + call.count - first, call.mostAtOnce);
        if (indirect) {
            vk.vkCmdDrawIndexedIndirect(commands_, call.commands.buffer,
                                        call.commands.offset + (VkDeviceSize{stride} * first), count, stride);
        } else {
            vk.vkCmdDraw(commands_, count, 1, first, 0);
        }
    }
}

void Recorder::endRendering() const { device.vk().vkCmdEndRendering(commands_); }

void Recorder::copy(BufferRange from, BufferRange to) const {
    const VkBufferCopy region{from.offset, to.offset, from.size};
    device.vk().vkCmdCopyBuffer(commands_, from.buffer, to.buffer, 1, &region);
}

void Recorder::copy(const Image& from, BufferRange to) const {
    const VkBufferImageCopy region = topLevelOf(from, to.offset);
    device.vk().vkCmdCopyImageToBuffer(commands_, from.handle(), VK_IMAGE_LAYOUT_GENERAL, to.buffer, 1, &region);
}

void Recorder::copy(BufferRange from, const Image& to) const {
    const VkBufferImageCopy region = topLevelOf(to, from.offset);
    device.vk().vkCmdCopyBufferToImage(commands_, from.buffer, to.handle(), VK_IMAGE_LAYOUT_GENERAL, 1, &region);
}

void Recorder::generateMipmaps(const Image& image) const {
    const auto cornerOf = [&](std::uint32_t level) {
        return VkOffset3D{std::max(image.spec().width >> level, 1), std::max(image.spec().height >> level, 1), 1};
    };
    for (std::uint32_t level = 1; level < image.whole().levelCount; ++level) {
        barrier(VK_PIPELINE_STAGE_TRANSFER_BIT);
        const VkImageBlit halving{{VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1},
                                  {{}, cornerOf(level - 1)},
                                  {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                                  {{}, cornerOf(level)}};
        device.vk().vkCmdBlitImage(commands_, image.handle(), VK_IMAGE_LAYOUT_GENERAL, image.handle(),
                                   VK_IMAGE_LAYOUT_GENERAL, 1, &halving, VK_FILTER_LINEAR);
    }
}

}  // namespace airlight::gpu
