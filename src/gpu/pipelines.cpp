#include "gpu/pipelines.h"

#include <volk.h>

#include <algorithm>
#include <array>

namespace airlight::gpu {
namespace {

std::vector<std::int32_t> usedValues(std::initializer_list<const Shader*> shaders, Constants constants) {
    std::vector<std::int32_t> values;
    for (const Shader* shader : shaders) {
        if (shader == nullptr) continue;
        for (const std::uint32_t id : shader->constants) values.push_back(constants[id]);
    }
    return values;
}

/// Makes the table of a pipeline whose groups are generation, miss and hit.
RayPipeline withBindingTable(const Device& device, Pipeline pipeline) {
    const VkPhysicalDeviceRayTracingPipelinePropertiesKHR& limits = device.rayProperties;
    const VkDeviceSize stride = alignedUp(limits.shaderGroupHandleSize, limits.shaderGroupHandleAlignment);
    const VkDeviceSize spacing = alignedUp(stride, limits.shaderGroupBaseAlignment);
    RayPipeline made{std::move(pipeline), Buffer(device, 4 * spacing, Memory::Table)};
    const VkDeviceAddress start = addressOf(device, made.table.range());
    std::uint32_t group = 0;
    for (VkStridedDeviceAddressRegionKHR* region : {&made.generation, &made.miss, &made.hit}) {
        *region = {alignedUp(start, limits.shaderGroupBaseAlignment) + (group * spacing), stride, stride};
        check(device.vk().vkGetRayTracingShaderGroupHandlesKHR(device.handle, **made.pipeline, group++, 1,
                                                               limits.shaderGroupHandleSize,
                                                               made.table.data() + (region->deviceAddress - start)),
              "make a shader binding table");
    }
    return made;
}

}  // namespace

Pipelines::Pipelines(const Device& device, std::size_t kept, std::string_view compiled)
    : device_(device),
      kept_(kept),
      cache_(device.create(
          device.vk().vkCreatePipelineCache, device.vk().vkDestroyPipelineCache,
          {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, nullptr, 0, compiled.size(), compiled.data()})) {}

std::string Pipelines::cacheData() const {
    std::size_t size = 0;
    check(device_.vk().vkGetPipelineCacheData(device_.handle, *cache_, &size, nullptr), "read the pipeline cache");
    std::string data(size, 0);
    check(device_.vk().vkGetPipelineCacheData(device_.handle, *cache_, &size, data.data()), "read the pipeline cache");
    return data;
}

Pipeline Pipelines::find(const Key& key) {
    const auto found = pipelines_.find(key);
    if (found == pipelines_.end()) return nullptr;
    found->second.lastUse = ++uses_;
    return found->second.pipeline;
}

Pipeline Pipelines::keep(const Key& key, VkPipeline made) {
    Pipeline pipeline =
        std::make_shared<Owned<VkPipeline>>(device_.handle, made, device_.vk().vkDestroyPipeline, device_.callbacks);
    pipelines_[key] = {pipeline, ++uses_};
    const auto held = [](const auto& item) { return item.second.pipeline.use_count() > 1; };
    while (pipelines_.size() > kept_) {
        const auto stalest = std::ranges::min_element(
            pipelines_, {}, [&](const auto& item) { return std::pair(held(item), item.second.lastUse); });
        if (held(*stalest)) break;
        pipelines_.erase(stalest);
    }
    return pipeline;
}

const Pipelines::Module& Pipelines::module(const Shader& shader) {
    Module& entry = modules_[&shader];
    if (*entry.handle == VK_NULL_HANDLE) {
        for (const std::uint32_t id : shader.constants) entry.constants.push_back({id, 4 * id, 4});
        entry.handle = device_.create(device_.vk().vkCreateShaderModule, device_.vk().vkDestroyShaderModule,
                                      {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = shader.words.size_bytes(),
                                       .pCode = shader.words.data()});
    }
    return entry;
}

VkPipelineShaderStageCreateInfo Pipelines::stage(const Shader& shader, VkShaderStageFlagBits kind, Constants constants,
                                                 VkSpecializationInfo& specialization) {
    const Module& code = module(shader);
    specialization = {static_cast<std::uint32_t>(code.constants.size()), code.constants.data(), constants.size_bytes(),
                      constants.data()};
    return {
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, *code.handle, "main", &specialization};
}

const Layout& Pipelines::layout(const Bindings& bindings) {
    decltype(layouts_)::key_type key;
    for (const Binding& binding : bindings) {
        if (binding.element > 0) key.pop_back();
        key.emplace_back(binding.slot, binding.type, binding.element + 1);
    }
    Layout& entry = layouts_[key];
    if (*entry.pipeline != VK_NULL_HANDLE) return entry;
    std::vector<VkDescriptorSetLayoutBinding> slots;
    for (const auto& [slot, type, count] : key)
        slots.push_back({static_cast<std::uint32_t>(slot), type, count, VK_SHADER_STAGE_ALL});
    entry.set = device_.create(device_.vk().vkCreateDescriptorSetLayout, device_.vk().vkDestroyDescriptorSetLayout,
                               {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                .bindingCount = static_cast<std::uint32_t>(slots.size()),
                                .pBindings = slots.data()});
    VkDescriptorSetLayout set = *entry.set;
    entry.pipeline = device_.create(
        device_.vk().vkCreatePipelineLayout, device_.vk().vkDestroyPipelineLayout,
        {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set});
    return entry;
}

Pipeline Pipelines::compute(const Shader& shader, const Layout& layout, Constants constants) {
    const Key key{&shader, &layout, usedValues({&shader}, constants)};
    if (Pipeline known = find(key)) return known;
    VkSpecializationInfo specialization;
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage(shader, VK_SHADER_STAGE_COMPUTE_BIT, constants, specialization),
        .layout = *layout.pipeline};
    VkPipeline made = VK_NULL_HANDLE;
    check(device_.vk().vkCreateComputePipelines(device_.handle, cache(), 1, &info, device_.callbacks, &made),
          "compile a shader");
    return keep(key, made);
}

Pipeline Pipelines::raster(const RasterProgram& program, const Layout& layout, Constants constants) {
    const Key key{&program, &layout,
                  usedValues({program.vertex, program.control, program.evaluation, program.fragment}, constants)};
    if (Pipeline known = find(key)) return known;
    std::array<VkSpecializationInfo, 4> specializations{};
    std::vector stages{stage(*program.vertex, VK_SHADER_STAGE_VERTEX_BIT, constants, specializations[0])};
    if (program.fragment != nullptr) {
        stages.push_back(stage(*program.fragment, VK_SHADER_STAGE_FRAGMENT_BIT, constants, specializations[1]));
    }
    const bool patches = program.control != nullptr;
    if (patches) {
        stages.push_back(
            stage(*program.control, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, constants, specializations[2]));
        stages.push_back(
            stage(*program.evaluation, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, constants, specializations[3]));
    }
    const VkPipelineTessellationStateCreateInfo tessellation{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, .patchControlPoints = 1};
    const auto colors = static_cast<std::uint32_t>(program.colorFormats.size());
    const VkPipelineRenderingCreateInfo rendering{
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,   nullptr, 0, colors, program.colorFormats.data(),
        program.filters ? VK_FORMAT_UNDEFINED : depthFormat};
    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = static_cast<std::uint32_t>(program.streams.size()),
        .pVertexBindingDescriptions = program.streams.data(),
        .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(program.attributes.size()),
        .pVertexAttributeDescriptions = program.attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = patches ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : program.topology};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterization{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .polygonMode = program.edges ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = program.filters ? VK_FALSE : VK_TRUE,
        .depthWriteEnable = program.writesDepth ? VK_TRUE : VK_FALSE,
        .depthCompareOp = program.depthTest};
    const VkPipelineColorBlendAttachmentState mixing{
        .blendEnable = program.filters ? VK_TRUE : VK_FALSE,
        .srcColorBlendFactor = program.sums ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_DST_COLOR,
        .dstColorBlendFactor = program.sums ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ZERO,
        .alphaBlendOp = VK_BLEND_OP_MAX,
        .colorWriteMask = 0xF};
    const std::vector attachments(colors, mixing);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = colors,
                                                    .pAttachments = attachments.data()};
    constexpr std::array states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_CULL_MODE,
                                VK_DYNAMIC_STATE_FRONT_FACE};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   states.size(), states.data()};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = static_cast<std::uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pTessellationState = patches ? &tessellation : nullptr,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &rasterization,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = *layout.pipeline};
    VkPipeline made = VK_NULL_HANDLE;
    check(device_.vk().vkCreateGraphicsPipelines(device_.handle, cache(), 1, &info, device_.callbacks, &made),
          "compile a shader");
    return keep(key, made);
}

const RayPipeline& Pipelines::rays(const RayProgram& program, const Layout& layout) {
    RayPipeline& entry = rayPipelines_[{&program, &layout, {}}];
    if (entry.pipeline) return entry;
    VkSpecializationInfo none;
    const std::array stages{stage(*program.generation, VK_SHADER_STAGE_RAYGEN_BIT_KHR, {}, none),
                            stage(*program.miss, VK_SHADER_STAGE_MISS_BIT_KHR, {}, none),
                            stage(*program.closestHit, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, {}, none),
                            stage(*program.anyHit, VK_SHADER_STAGE_ANY_HIT_BIT_KHR, {}, none)};
    constexpr auto group = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR;
    constexpr std::uint32_t unused = VK_SHADER_UNUSED_KHR;
    constexpr std::array<VkRayTracingShaderGroupCreateInfoKHR, 3> groups{{
        {group, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, 0, unused, unused, unused},
        {group, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR, 1, unused, unused, unused},
        {group, nullptr, VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR, unused, 2, 3, unused},
    }};
    const VkRayTracingPipelineCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                                 .stageCount = stages.size(),
                                                 .pStages = stages.data(),
                                                 .groupCount = groups.size(),
                                                 .pGroups = groups.data(),
                                                 .maxPipelineRayRecursionDepth = 1,
                                                 .layout = *layout.pipeline};
    VkPipeline made = VK_NULL_HANDLE;
    check(device_.vk().vkCreateRayTracingPipelinesKHR(device_.handle, VK_NULL_HANDLE, cache(), 1, &info,
                                                      device_.callbacks, &made),
          "compile a shader");
    entry = withBindingTable(device_, std::make_shared<Owned<VkPipeline>>(
                                          device_.handle, made, device_.vk().vkDestroyPipeline, device_.callbacks));
    return entry;
}

VkSampler Pipelines::sampler(const Sampling& sampling) {
    Owned<VkSampler>& entry = samplers_[sampling];
    if (*entry != VK_NULL_HANDLE) return *entry;
    const bool anisotropic = device_.anisotropy && sampling.mipmaps && sampling.filter == VK_FILTER_LINEAR;
    entry =
        device_.create(device_.vk().vkCreateSampler, device_.vk().vkDestroySampler,
                       {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                        .magFilter = sampling.filter,
                        .minFilter = sampling.filter,
                        .mipmapMode = sampling.mipmaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                        .addressModeU = sampling.wrapU,
                        .addressModeV = sampling.wrapV,
                        .addressModeW = sampling.wrapV,
                        .anisotropyEnable = anisotropic ? VK_TRUE : VK_FALSE,
                        .maxAnisotropy = std::min(8.0F, device_.properties.limits.maxSamplerAnisotropy),
                        .maxLod = sampling.mipmaps ? VK_LOD_CLAMP_NONE : 0});
    return *entry;
}

}  // namespace airlight::gpu
