#include "gpu/pipelines.h"

#include <algorithm>
#include <array>

namespace airlight::gpu {
namespace {

std::vector<VkSpecializationMapEntry> constantsIn(std::span<const std::uint32_t> words) {
    constexpr std::size_t headerWords = 5;
    constexpr std::uint32_t decorateWithOneOperand = (4U << 16U) | 71U;
    constexpr std::uint32_t specId = 1;
    std::vector<VkSpecializationMapEntry> entries;
    for (std::size_t at = headerWords; at < words.size(); at += words[at] >> 16U) {
        if (words[at] == decorateWithOneOperand && words[at + 2] == specId) {
            entries.push_back({words[at + 3], words[at + 3] * 4, 4});
        }
    }
    return entries;
}

}  // namespace

Pipeline Pipelines::find(const Key& key) {
    const auto found = pipelines_.find(key);
    if (found == pipelines_.end()) return nullptr;
    found->second.lastUse = ++uses_;
    return found->second.pipeline;
}

Pipeline Pipelines::keep(const Key& key, VkPipeline made) {
    Pipeline pipeline = std::make_shared<Owned<VkPipeline>>(device_.handle, made, device_.vkDestroyPipeline);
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
        entry.constants = constantsIn(shader.words);
        entry.handle = device_.create(device_.vkCreateShaderModule, device_.vkDestroyShaderModule,
                                      {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = shader.words.size_bytes(),
                                       .pCode = shader.words.data()});
    }
    return entry;
}

std::vector<std::int32_t> Pipelines::usedValues(std::initializer_list<const Shader*> shaders, Constants constants) {
    std::vector<std::int32_t> values;
    for (const Shader* shader : shaders) {
        if (shader == nullptr) continue;
        for (const VkSpecializationMapEntry& entry : module(*shader).constants)
            values.push_back(constants[entry.constantID]);
    }
    return values;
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
    std::vector<std::pair<int, VkDescriptorType>> key;
    for (const Binding& binding : bindings) key.emplace_back(binding.slot, binding.type);
    Layout& entry = layouts_[key];
    if (*entry.pipeline != VK_NULL_HANDLE) return entry;
    std::vector<VkDescriptorSetLayoutBinding> slots;
    for (const Binding& binding : bindings)
        slots.push_back({static_cast<std::uint32_t>(binding.slot), binding.type, 1, VK_SHADER_STAGE_ALL});
    entry.set = device_.create(device_.vkCreateDescriptorSetLayout, device_.vkDestroyDescriptorSetLayout,
                               {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                .bindingCount = static_cast<std::uint32_t>(slots.size()),
                                .pBindings = slots.data()});
    VkDescriptorSetLayout set = *entry.set;
    entry.pipeline = device_.create(
        device_.vkCreatePipelineLayout, device_.vkDestroyPipelineLayout,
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
    check(device_.vkCreateComputePipelines(device_.handle, VK_NULL_HANDLE, 1, &info, nullptr, &made),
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
    const std::uint32_t colors = program.colorFormat == VK_FORMAT_UNDEFINED ? 0 : 1;
    const VkPipelineRenderingCreateInfo rendering{
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,   nullptr, 0, colors, &program.colorFormat,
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
    const VkPipelineColorBlendAttachmentState mixing{.blendEnable = program.filters ? VK_TRUE : VK_FALSE,
                                                     .srcColorBlendFactor = VK_BLEND_FACTOR_DST_COLOR,
                                                     .alphaBlendOp = VK_BLEND_OP_MAX,
                                                     .colorWriteMask = 0xF};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = colors,
                                                    .pAttachments = &mixing};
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
    check(device_.vkCreateGraphicsPipelines(device_.handle, VK_NULL_HANDLE, 1, &info, nullptr, &made),
          "compile a shader");
    return keep(key, made);
}

VkSampler Pipelines::sampler(const Sampling& sampling) {
    Owned<VkSampler>& entry = samplers_[sampling];
    if (*entry != VK_NULL_HANDLE) return *entry;
    const bool anisotropic = device_.anisotropy && sampling.mipmaps && sampling.filter == VK_FILTER_LINEAR;
    entry =
        device_.create(device_.vkCreateSampler, device_.vkDestroySampler,
                       {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                        .magFilter = sampling.filter,
                        .minFilter = sampling.filter,
                        .mipmapMode = sampling.mipmaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                        .addressModeU = sampling.wrapU,
                        .addressModeV = sampling.wrapV,
                        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                        .anisotropyEnable = anisotropic ? VK_TRUE : VK_FALSE,
                        .maxAnisotropy = std::min(8.0F, device_.properties.limits.maxSamplerAnisotropy),
                        .compareEnable = sampling.compare ? VK_TRUE : VK_FALSE,
                        .compareOp = sampling.reversed ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL,
                        .maxLod = sampling.mipmaps ? VK_LOD_CLAMP_NONE : 0});
    return *entry;
}

}  // namespace airlight::gpu
