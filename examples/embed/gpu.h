// The Vulkan that any engine has. Only the line that enables features knows of Airlight.
#pragma once

#include <airlight/atmosphere.h>

#include <array>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "window.h"

inline void check(VkResult result) {
    if (result < 0) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

/// Destroys what it was given, last first.
struct Scope {
    ~Scope() {
        for (; !undo.empty(); undo.pop_back()) undo.back()();
    }
    std::vector<std::function<void()>> undo;
};

struct Gpu : Scope {
    explicit Gpu(const Window& window) {
        const AirlightRequirements needs = airlightRequirements();
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = needs.apiVersion};
        VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
        info.enabledExtensionCount = Window::extensions().size();
        info.ppEnabledExtensionNames = Window::extensions().data();
        check(vkCreateInstance(&info, nullptr, &instance));
        undo.emplace_back([made = instance] { vkDestroyInstance(made, nullptr); });
        check(window.createSurface(instance, &surface));
        undo.emplace_back([owner = instance, made = surface] { vkDestroySurfaceKHR(owner, made, nullptr); });
        uint32_t one = 1;
        check(vkEnumeratePhysicalDevices(instance, &one, &physical));

        // The first queue family of a desktop GPU draws, computes and presents.
        const float priority = 1;
        const char* swapchains = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
        const VkDeviceQueueCreateInfo queues{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        const VkPhysicalDeviceVulkan13Features own{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                   .dynamicRendering = VK_TRUE};
        const VkDeviceCreateInfo deviceInfo{
            VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &own, 0, 1, &queues, 0, nullptr, 1, &swapchains, &needs.features};
        check(vkCreateDevice(physical, &deviceInfo, nullptr, &device));
        undo.emplace_back([made = device] { vkDestroyDevice(made, nullptr); });
        vkGetDeviceQueue(device, 0, 0, &queue);
    }

    template <class Info, class Handle, class Destroy>
    Handle make(Scope& scope, VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                Destroy destroy, const Info& info) const {
        Handle made{};
        check(create(device, &info, nullptr, &made));
        scope.undo.emplace_back([=, owner = device] { destroy(owner, made, nullptr); });
        return made;
    }

    VkDeviceMemory allocate(Scope& scope, const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) const {
        VkPhysicalDeviceMemoryProperties memory;
        vkGetPhysicalDeviceMemoryProperties(physical, &memory);
        uint32_t type = 0;
        while ((needs.memoryTypeBits >> type & 1U) == 0 || (memory.memoryTypes[type].propertyFlags & flags) != flags)
            ++type;
        return make(scope, vkAllocateMemory, vkFreeMemory,
                    {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
    }

    std::pair<VkBuffer, void*> mappedBuffer(Scope& scope, VkDeviceSize size, VkBufferUsageFlags usage) const {
        VkBuffer buffer = make(scope, vkCreateBuffer, vkDestroyBuffer,
                               {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, size, usage});
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(device, buffer, &needs);
        VkDeviceMemory memory =
            allocate(scope, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        void* data = nullptr;
        check(vkBindBufferMemory(device, buffer, memory, 0));
        check(vkMapMemory(device, memory, 0, size, 0, &data));
        return {buffer, data};
    }

    VkImage image(Scope& scope, VkFormat format, VkExtent2D size, uint32_t layers, VkImageUsageFlags usage) const {
        VkImage made = make(scope, vkCreateImage, vkDestroyImage,
                            {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                             nullptr,
                             0,
                             VK_IMAGE_TYPE_2D,
                             format,
                             VkExtent3D{size.width, size.height, 1},
                             1,
                             layers,
                             VK_SAMPLE_COUNT_1_BIT,
                             {},
                             usage});
        VkMemoryRequirements needs;
        vkGetImageMemoryRequirements(device, made, &needs);
        check(vkBindImageMemory(device, made, allocate(scope, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
        return made;
    }

    VkImageView view(Scope& scope, VkImage of, VkFormat format, uint32_t layer = 0, uint32_t layers = 1) const {
        const VkImageAspectFlags aspect =
            format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
        return make(scope, vkCreateImageView, vkDestroyImageView,
                    {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, nullptr, 0, of,
                     layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D, format, VkComponentMapping{},
                     VkImageSubresourceRange{aspect, 0, 1, layer, layers}});
    }

    VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind, const std::string& name) {
        std::ifstream file(SHADER_DIR + name + ".spv", std::ios::binary);
        const std::vector<char> code(std::istreambuf_iterator<char>(file), {});
        VkShaderModule module = make(*this, vkCreateShaderModule, vkDestroyShaderModule,
                                     {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size(),
                                      reinterpret_cast<const uint32_t*>(code.data())});
        return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, module, "main"};
    }

    /// It blends by alpha. Without `fragment` it has no colour, and with VK_COMPARE_OP_ALWAYS no depth.
    VkPipeline pipeline(VkPipelineLayout layout, const char* vertex, const char* fragment, VkFormat color,
                        VkCompareOp test) {
        std::vector stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertex)};
        if (fragment != nullptr) stages.push_back(stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment));
        const auto colors = static_cast<uint32_t>(stages.size() - 1);
        const VkBool32 tested = test != VK_COMPARE_OP_ALWAYS ? VK_TRUE : VK_FALSE;
        // clang-format off
        const VkPipelineRenderingCreateInfo targets{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, colors, &color, tested == VK_TRUE ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED};
        const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
        const VkPipelineInputAssemblyStateCreateInfo assembly{VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, nullptr, 0, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
        const VkPipelineViewportStateCreateInfo viewport{VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, nullptr, 1};
        const VkPipelineRasterizationStateCreateInfo raster{.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
        const VkPipelineMultisampleStateCreateInfo samples{VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, nullptr, 0, VK_SAMPLE_COUNT_1_BIT};
        const VkPipelineDepthStencilStateCreateInfo depth{VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, nullptr, 0, tested, tested, test};
        const VkPipelineColorBlendAttachmentState over{VK_TRUE, VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA, VK_BLEND_OP_ADD, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_OP_MAX, 0xF};
        const VkPipelineColorBlendStateCreateInfo blend{VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, nullptr, 0, VK_FALSE, {}, colors, &over};
        const std::array states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
        const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2, states.data()};
        const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, &targets, 0, colors + 1, stages.data(), &input, &assembly, nullptr, &viewport, &raster, &samples, &depth, &blend, &dynamic, layout};
        // clang-format on
        VkPipeline made{};
        check(vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, &made));
        undo.emplace_back([made, owner = device] { vkDestroyPipeline(owner, made, nullptr); });
        return made;
    }

    VkInstance instance{};
    VkSurfaceKHR surface{};
    VkPhysicalDevice physical{};
    VkDevice device{};
    VkQueue queue{};
};

inline void transition(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect, VkImageLayout from,
                       VkImageLayout to) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .image = image,
                                       .subresourceRange = {aspect, 0, 1, 0, VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
}

/// Either view may be null. Colour is cleared to black.
inline void beginRendering(VkCommandBuffer commands, VkExtent2D size, VkImageView color, VkImageView depth,
                           VkAttachmentLoadOp load, float farDepth = 0) {
    VkRenderingAttachmentInfo colors{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                     .imageView = color,
                                     .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                     .loadOp = load};
    VkRenderingAttachmentInfo depths = colors;
    depths.imageView = depth;
    depths.clearValue.depthStencil.depth = farDepth;
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{}, size},
                               .layerCount = 1,
                               .colorAttachmentCount = color != nullptr ? 1U : 0U,
                               .pColorAttachments = &colors,
                               .pDepthAttachment = depth != nullptr ? &depths : nullptr};
    const VkViewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    vkCmdBeginRendering(commands, &info);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}
