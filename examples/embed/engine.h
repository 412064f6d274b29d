// A small forward renderer with Airlight in its frame. It is Z-up and in centimetres, and its depth is reversed and
// infinite.
#pragma once

#include <cstring>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "gpu.h"

struct Draw {
    glm::mat4 clipFromWorld{};
    glm::vec4 place{}, size{}, color{};
};

struct World {
    std::vector<Draw> solids;
    Draw pane;
    glm::vec3 eye, target;
    AirlightLamp lamp;
    float preExposure;
    AirlightProbeGrid ambient;  ///< An engine's own probes, if it has any.
};

constexpr uint32_t framesInFlight = 2, shadowSide = 1024, cascadeCount = 3;
constexpr VkFormat colorFormat = VK_FORMAT_R16G16B16A16_SFLOAT, depthFormat = VK_FORMAT_D32_SFLOAT,
                   windowFormat = VK_FORMAT_B8G8R8A8_SRGB;
constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

/// All that depends on the window's size.
struct Targets : Scope {
    Targets(const Gpu& gpu, VkExtent2D extent) : size(extent) {
        const AirlightRequirements needs = airlightRequirements();
        color = gpu.image(*this, colorFormat, size, 1,
                          needs.colorUsage | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
        depth = gpu.image(*this, depthFormat, size, 1, needs.depthUsage | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        colorView = gpu.view(*this, color, colorFormat);
        depthView = gpu.view(*this, depth, depthFormat);
    }

    VkExtent2D size;
    VkImage color, depth;
    VkImageView colorView, depthView;
};

class Engine {
public:
    explicit Engine(Gpu& gpu) : gpu_(gpu) {
        const AirlightHost host{vkGetInstanceProcAddr,      gpu.instance, gpu.physical, gpu.device, framesInFlight,
                                AIRLIGHT_Z_UP_RIGHT_HANDED, 0.01};
        const AirlightStatus status = airlightCreate(&host, &atmosphere);
        gpu.undo.emplace_back([made = atmosphere] { airlightDestroy(made); });
        require(status);
        makePipelines();
        shadows_ = gpu.image(gpu, depthFormat, {shadowSide, shadowSide}, cascadeCount + 1,
                             airlightRequirements().shadowUsage | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        allShadows_ = gpu.view(gpu, shadows_, depthFormat, 0, cascadeCount + 1);
        for (uint32_t map = 0; map <= cascadeCount; ++map)
            shadowViews_[map] = gpu.view(gpu, shadows_, depthFormat, map);
    }

    void require(AirlightStatus status) const {
        if (status != AIRLIGHT_OK) throw std::runtime_error(airlightError(atmosphere));
    }

    /// The frame that last used `slot` must have finished.
    void drawWorld(VkCommandBuffer commands, uint32_t slot, double seconds, const World& world,
                   const Targets& targets) {
        const Uniforms uniforms = uniformsOf(world, targets.size);
        const glm::mat4 viewFromWorld = glm::lookAt(world.eye, world.target, up);
        const float zoom = 1 / std::tan(glm::radians(25.0F));
        const glm::mat4 clipFromView({zoom * uniforms.size.y / uniforms.size.x, 0, 0, 0}, {0, -zoom, 0, 0},
                                     {0, 0, 0, -1}, {0, 0, 10, 0});

        // Tell Airlight of the view, the shadow maps and the lamp. It works out the sun's and the sky's light.
        std::array<AirlightShadowMap, cascadeCount + 1> maps{};
        for (uint32_t map = 0; map <= cascadeCount; ++map) {
            std::memcpy(maps[map].clipFromWorld, &uniforms.shadowFromWorld[map], sizeof(glm::mat4));
            maps[map].layer = map;
        }
        AirlightLamp lamp = world.lamp;
        lamp.shadowMapCount = 1;
        lamp.shadowMaps = &maps.back();
        AirlightView view{.area = {{}, targets.size},
                          .preExposure = world.preExposure,
                          .boundsLow = {-1350, 300, 0},
                          .boundsHigh = {1350, 1180, 1000},
                          .cascadeCount = cascadeCount,
                          .cascades = maps.data(),
                          .lampCount = 1,
                          .lamps = &lamp,
                          .ambient = world.ambient.probes != nullptr ? &world.ambient : nullptr};
        std::memcpy(view.viewFromWorld, &viewFromWorld, sizeof(glm::mat4));
        std::memcpy(view.clipFromView, &clipFromView, sizeof(glm::mat4));
        AirlightResources resources;
        require(airlightBeginFrame(atmosphere, seconds));
        require(airlightPrepareView(atmosphere, commands, &view, &resources));
        bindFrame(commands, slot, uniforms, resources, targets);

        transition(commands, shadows_, VK_IMAGE_ASPECT_DEPTH_BIT, VK_IMAGE_LAYOUT_UNDEFINED, general);
        for (uint32_t map = 0; map <= cascadeCount; ++map) {
            beginRendering(commands, {shadowSide, shadowSide}, nullptr, shadowViews_[map], VK_ATTACHMENT_LOAD_OP_CLEAR,
                           1);
            draw(commands, shadow_, world.solids, uniforms.shadowFromWorld[map], 36);
            vkCmdEndRendering(commands);
        }
        transition(commands, shadows_, VK_IMAGE_ASPECT_DEPTH_BIT, general, general);
        transition(commands, targets.color, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED, general);
        transition(commands, targets.depth, VK_IMAGE_ASPECT_DEPTH_BIT, VK_IMAGE_LAYOUT_UNDEFINED, general);
        beginRendering(commands, targets.size, targets.colorView, targets.depthView, VK_ATTACHMENT_LOAD_OP_CLEAR);
        draw(commands, solid_, world.solids, clipFromView * viewFromWorld, 36);
        vkCmdEndRendering(commands);

        // Sky, haze and fog go over the opaque surfaces. The glass then fogs itself.
        const AirlightImages images{targets.colorView, {targets.depthView}, {allShadows_}, {allShadows_}};
        require(airlightRecordView(atmosphere, commands, view.id, &images));
        beginRendering(commands, targets.size, targets.colorView, targets.depthView, VK_ATTACHMENT_LOAD_OP_LOAD);
        draw(commands, glass_, {world.pane}, clipFromView * viewFromWorld, 36);
        vkCmdEndRendering(commands);
        transition(commands, targets.color, VK_IMAGE_ASPECT_COLOR_BIT, general, general);
    }

    void drawWindow(VkCommandBuffer commands, VkImageView window, VkExtent2D size,
                    std::span<const AirlightGizmoLine> lines) const {
        std::vector<Draw> strokes;
        for (const auto& [from, to, width, color] : lines) {
            strokes.push_back({.place = {from[0], from[1], to[0], to[1]},
                               .size = {width, 0, 0, 0},
                               .color = {color[0], color[1], color[2], color[3]}});
        }
        beginRendering(commands, size, window, nullptr, VK_ATTACHMENT_LOAD_OP_CLEAR);
        draw(commands, develop_, {Draw{}}, {}, 3);
        draw(commands, line_, strokes, {}, 6);
        vkCmdEndRendering(commands);
    }

    static constexpr glm::vec3 up{0, 0, 1};
    AirlightAtmosphere* atmosphere = nullptr;

private:
    struct Uniforms {
        std::array<glm::mat4, cascadeCount + 1> shadowFromWorld;
        glm::vec4 eye, lampPosition, lampDirection, lampCandela;
        glm::vec2 size;
    };

    static constexpr VkDescriptorType buffer = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                      image = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    static constexpr std::array types{buffer, image, image, image, buffer};

    Uniforms uniformsOf(const World& world, VkExtent2D size) const {
        const AirlightLamp& lamp = world.lamp;
        const auto vector = [](const float* xyz) { return glm::vec3(xyz[0], xyz[1], xyz[2]); };
        const glm::vec3 bulb = vector(lamp.position);
        Uniforms made{
            .eye = {world.eye, world.preExposure},
            .lampPosition = {bulb, std::cos(glm::radians(lamp.outerAngle))},
            .lampDirection = {glm::normalize(vector(lamp.direction)), std::cos(glm::radians(lamp.innerAngle))},
            .lampCandela = {vector(lamp.candela), 0},
            .size = {size.width, size.height}};
        glm::vec3 toSun;
        glm::vec3 lux;
        require(airlightGetSun(atmosphere, &world.eye.x, &toSun.x, &lux.x));
        float radius = 1000;
        for (uint32_t map = 0; map < cascadeCount; ++map, radius *= 2.5F) {
            const glm::vec3 centre = world.eye + 0.7F * radius * glm::normalize(world.target - world.eye);
            made.shadowFromWorld[map] =
                glm::orthoRH_ZO(-radius, radius, -radius, radius, -1e4F, 1e4F) *
                glm::lookAt(centre, centre - toSun, std::abs(toSun.z) < 0.9 ? up : glm::vec3(1, 0, 0));
        }
        made.shadowFromWorld.back() = glm::perspectiveRH_ZO(glm::radians(2.1F * lamp.outerAngle), 1.0F, 10.0F, 1e4F) *
                                      glm::lookAt(bulb, bulb + vector(lamp.direction), up);
        return made;
    }

    void makePipelines() {
        std::array<VkDescriptorSetLayoutBinding, types.size()> slots{};
        for (uint32_t i = 0; i < types.size(); ++i) slots[i] = {i, types[i], 1, VK_SHADER_STAGE_ALL_GRAPHICS};
        VkDescriptorSetLayout set =
            gpu_.make(gpu_, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                      {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, slots.size(), slots.data()});
        const VkPushConstantRange pushed{VK_SHADER_STAGE_ALL_GRAPHICS, 0, sizeof(Draw)};
        layout_ = gpu_.make(gpu_, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                            {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set, 1, &pushed});
        const std::array<VkDescriptorPoolSize, 2> sizes{{{buffer, 2 * framesInFlight}, {image, 3 * framesInFlight}}};
        VkDescriptorPool pool =
            gpu_.make(gpu_, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                      {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, framesInFlight, 2, sizes.data()});
        const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &set};
        for (uint32_t slot = 0; slot < framesInFlight; ++slot) {
            check(vkAllocateDescriptorSets(gpu_.device, &info, &sets_[slot]));
            uniforms_[slot] = gpu_.mappedBuffer(gpu_, sizeof(Uniforms), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        }
        plain_ = gpu_.make(gpu_, vkCreateSampler, vkDestroySampler, {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO});
        comparing_ = gpu_.make(gpu_, vkCreateSampler, vkDestroySampler,
                               {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                .magFilter = VK_FILTER_LINEAR,
                                .minFilter = VK_FILTER_LINEAR,
                                .compareEnable = VK_TRUE,
                                .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL});
        shadow_ = gpu_.pipeline(layout_, "box.vert", nullptr, {}, VK_COMPARE_OP_LESS);
        solid_ = gpu_.pipeline(layout_, "box.vert", "solid.frag", colorFormat, VK_COMPARE_OP_GREATER);
        glass_ = gpu_.pipeline(layout_, "box.vert", "glass.frag", colorFormat, VK_COMPARE_OP_GREATER);
        develop_ = gpu_.pipeline(layout_, "screen.vert", "develop.frag", windowFormat, VK_COMPARE_OP_ALWAYS);
        line_ = gpu_.pipeline(layout_, "line.vert", "line.frag", windowFormat, VK_COMPARE_OP_ALWAYS);
    }

    void bindFrame(VkCommandBuffer commands, uint32_t slot, const Uniforms& uniforms,
                   const AirlightResources& resources, const Targets& targets) const {
        std::memcpy(uniforms_[slot].second, &uniforms, sizeof(uniforms));
        const VkDescriptorBufferInfo own{uniforms_[slot].first, 0, sizeof(uniforms)};
        const std::array<VkDescriptorImageInfo, types.size()> images{
            {{}, resources.fog, {comparing_, allShadows_, general}, {plain_, targets.colorView, general}}};
        std::array<VkWriteDescriptorSet, types.size()> writes{};
        for (uint32_t i = 0; i < types.size(); ++i) {
            writes[i] = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, sets_[slot], i, 0, 1, types[i], &images[i],
                         i == 0 ? &resources.light : &own};
        }
        vkUpdateDescriptorSets(gpu_.device, writes.size(), writes.data(), 0, nullptr);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &sets_[slot], 0, nullptr);
    }

    void draw(VkCommandBuffer commands, VkPipeline pipeline, const std::vector<Draw>& draws,
              const glm::mat4& clipFromWorld, uint32_t vertices) const {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        for (Draw each : draws) {
            each.clipFromWorld = clipFromWorld;
            vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_ALL_GRAPHICS, 0, sizeof(each), &each);
            vkCmdDraw(commands, vertices, 1, 0, 0);
        }
    }

    Gpu& gpu_;
    VkPipelineLayout layout_{};
    VkPipeline shadow_{}, solid_{}, glass_{}, develop_{}, line_{};
    VkSampler plain_{}, comparing_{};
    VkImage shadows_{};
    VkImageView allShadows_{};
    std::array<VkImageView, cascadeCount + 1> shadowViews_{};
    std::array<VkDescriptorSet, framesInFlight> sets_{};
    std::array<std::pair<VkBuffer, void*>, framesInFlight> uniforms_{};
};
