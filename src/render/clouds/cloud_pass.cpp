#include "render/clouds/cloud_pass.h"
#include <algorithm>
#include <glm/gtc/packing.hpp>
#include "optics/cloud_noise.h"
#include "render/clouds/cloud_column.h"
#include "render/sky/air_bands.h"
#include "shaders/cloud_ambient_comp.h"
#include "shaders/cloud_dome_comp.h"
#include "shaders/cloud_march_comp.h"
#include "shaders/cloud_reach_comp.h"
#include "shaders/cloud_shadows_comp.h"
#include "shaders/cloudy_surround_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

constexpr Sampling repeating{.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT, .wrapV = VK_SAMPLER_ADDRESS_MODE_REPEAT};

Arg addCloudTable(Graph& graph, int slot, const std::string& name, const ImageSpec& spec, const CloudTable& table) {
    const ImageId image = graph.image(name, spec);
    graph.upload(image, 1, sizeof(std::uint16_t) * table.values.size(), [&table](std::span<std::byte> bytes) {
        std::ranges::transform(table.values, reinterpret_cast<std::uint16_t*>(bytes.data()), glm::packHalf1x16);
    });
    return sampled(slot, image, repeating);
}

Args addCloudTables(Graph& graph) {
    constexpr VkFormat format = VK_FORMAT_R16_SFLOAT;
    return {addCloudTable(graph, cloudPlansSlot, "cloud plans",
                          {cloudPlanSide, cloudPlanSide, cloudPlanCount, ImageShape::Array, format, 0}, cloudPlans()),
            addCloudTable(graph, cloudBillowsSlot, "cloud billows",
                          {cloudBillowSide, cloudBillowSide, cloudBillowSide, ImageShape::Volume, format, 0},
                          cloudBillows())};
}

/// Runs a shader for each layer, in the order in which rays from the frame's eye meet them.
void forEachLayer(const PassContext& context, const FrameParams& seen, const Shader& shader, const Args& args,
                  Threads threads, int steps, int lightings) {
    const Vec3 eye = seen.viewpoint.position;
    std::vector<const PlacedCloud*> layers;
    for (const PlacedCloud& cloud : seen.clouds) layers.push_back(&cloud);
    std::reverse(layers.begin(),
                 std::ranges::find_if(layers, [&](const PlacedCloud* cloud) { return cloud->base > eye.y; }));
    const Args common = args + addCloudTables(context.graph);
    for (const PlacedCloud* cloud : layers) {
        const CloudShape shape = cloud->shapeFrom(eye, seen.cloudSite.eyeY);
        const float billowSlope =
            4 * billowsAcrossTable * std::abs(shape.billows) * glm::length(glm::vec3(shape.billowU));
        const CloudLayerData data{shape, steps, lightings, seen.quality.cloudFineness, billowSlope};
        context.compute(shader, common + Args{uniforms(0, data), constant(kMoreClouds, cloud != layers.front())},
                        threads);
    }
}

FrameParams seenFromSite(const FrameParams& params) {
    return {.size = {1, 1},
            .quality = params.quality,
            .indirect = params.indirect,
            .viewpoint = {.position = params.cloudSite.position},
            .bounds = params.bounds,
            .ground = params.ground,
            .beams = params.beams,
            .sky = params.sky,
            .altitude = params.altitude,
            .panorama = params.panorama,
            .clouds = params.clouds,
            .cloudSite = params.cloudSite};
}

Arg addCloudShadows(const PassContext& context, const FrameParams& site, const Args& air) {
    const int side = site.quality.cloudShadowSide;
    const auto beams = static_cast<int>(site.beams.size());
    const auto levels = static_cast<int>(cloudLevelsOf(site).size());
    const ImageId shadows = context.graph.image(
        "cloud shadows", {side, side, std::max(beams, 1) * levels, ImageShape::Volume, VK_FORMAT_R16G16B16A16_SFLOAT});
    context.graph.label("cloud shadows");
    if (beams > 0) {
        forEachLayer(context, site, shaders::cloud_shadows_comp, air + Args{target(1, shadows)}, {side, side, beams},
                     site.quality.cloudSteps / 10, 0);
    }
    return sampled(cloudShadowsSlot, shadows);
}

Arg addCloudAmbient(const PassContext& context, const Args& air, const BufferId& clearLight) {
    const ImageId table = context.graph.image("cloud ambient", {cloudLevels, cloudAmbientRows});
    context.compute(shaders::cloud_ambient_comp,
                    air + Args{data(0, solveCloudColumn(context.params)), target(1, table), storage(2, clearLight)},
                    {});
    return sampled(cloudAmbientSlot, table);
}

Arg addCloudDome(const PassContext& context, const FrameParams& site, const Args& air) {
    const QualitySettings& quality = site.quality;
    const int width = context.params.mirrorsSky ? quality.mirroredDomeWidth : quality.cloudDomeWidth;
    const ImageId sums = context.graph.image("dome sums", {width, width / 2, 2, ImageShape::Array});
    const ImageId dome = context.graph.image("cloud dome", {width, width / 2});
    const Args own{target(1, sums), texels(2, context.graph.blank()), constant(kCloudDome, true)};
    forEachLayer(context, site, shaders::cloud_march_comp, air + own, threadsFor(sums.spec()), quality.cloudSteps,
                 quality.cloudLightings + 1);
    context.compute(shaders::cloud_dome_comp, air + Args{texels(0, sums), target(1, dome)}, threadsFor(dome.spec()));
    return sampled(cloudDomeSlot, dome, {.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT});
}

}  // namespace

SkyTables addSky(const PassContext& context) {
    SkyTables clear = addClearSky(context);
    if (context.params.clouds.empty()) return clear;
    const FrameParams site = seenFromSite(context.params);
    // Of the view, only the beams may count, so that these passes outlast a move of the camera.
    const Args atSite{viewFrom(site, site.viewpoint.position).front(), uniforms(airSlot, airDataOf(site))};
    Args cloudy = clear.args + Args{addCloudShadows(context, site, clear.args + atSite)};
    context.graph.label("cloud light");
    cloudy.push_back(addCloudAmbient(context, cloudy + atSite, clear.light));
    cloudy.push_back(addCloudDome(context, site, cloudy + atSite));
    const ImageId surround = context.graph.image("cloudy surround", clear.surround.spec());
    context.compute(shaders::cloudy_surround_comp, cloudy + Args{target(0, surround), texels(1, clear.surround)},
                    threadsFor(surround.spec()));
    return addSkyLight(context, "cloudy sky", cloudy, surround, true);
}

Args addCloudPicture(const PassContext& context, const Args& inputs) {
    const FrameParams& params = context.params;
    Graph& graph = context.graph;
    const bool shows = !params.clouds.empty() && !params.fogOnly;
    const Size size = shows ? params.size : Size{1, 1};
    const Arg history = target(6, graph.image("cloud history", {size.width, size.height, 2, ImageShape::Array}));
    if (!shows) return {sampled(5, graph.blank(ImageShape::Array)), history, constant(kClouds, false)};

    graph.label("clouds");
    const int side = params.quality.cloudBlockSide;
    const glm::ivec2 blocks = (glm::ivec2(size.width, size.height) + side - 1) / side;
    const ImageId reaches =
        graph.image("cloud reaches", {.width = blocks.x, .height = blocks.y, .format = VK_FORMAT_R32_SFLOAT});
    const ImageSpec spec{blocks.x + 2, blocks.y + 2, 2, ImageShape::Array};
    const ImageId sums = graph.image("cloud sums", spec);
    context.compute(shaders::cloud_reach_comp, inputs + Args{target(0, reaches)}, threadsFor(reaches.spec()));
    forEachLayer(context, params, shaders::cloud_march_comp, inputs + Args{target(1, sums), texels(2, reaches)},
                 threadsFor(spec), params.quality.cloudSteps, params.quality.cloudLightings);
    return {sampled(5, sums), history};
}

}  // namespace airlight
