#include "render/sky/sky_pass.h"

#include <fmt/format.h>

#include "render/sky/air_bands.h"
#include "shaders/aerial_comp.h"
#include "shaders/air_depth_comp.h"
#include "shaders/multiple_scattering_comp.h"
#include "shaders/sky_light_comp.h"
#include "shaders/sky_reflection_comp.h"
#include "shaders/sky_tables_comp.h"
#include "shaders/sky_view_comp.h"
#include "shaders/surround_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

constexpr Sampling panoramic{.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT};

ImageId addPanorama(Graph& graph, const std::shared_ptr<const Panorama>& panorama) {
    if (!panorama) return graph.blank();
    const ImageId image =
        graph.image("panorama", mipmapped(panorama->size.width, panorama->size.height, VK_FORMAT_R16G16B16A16_SFLOAT));
    graph.upload(image, graph.identify(panorama), std::span(panorama->texels).size_bytes(),
                 [panorama](std::span<std::byte> bytes) {
                     std::ranges::copy(std::as_bytes(std::span(panorama->texels)), bytes.begin());
                 });
    return image;
}

/// For scattering.glsl. Each round of multiple scattering reads the one before.
Args addAirTables(const PassContext& context) {
    const FrameParams& params = context.params;
    Graph& graph = context.graph;
    const Arg air = uniforms(airSlot, airDataOf(params));
    const ImageId depths = graph.image("air depth", {airDepthSize.x, airDepthSize.y});
    if (params.hasAir()) context.compute(shaders::air_depth_comp, {air, target(0, depths)}, threadsFor(depths.spec()));
    const Args fixed{air,
                     sampled(cloudShadowsSlot, graph.blank(ImageShape::Volume)),
                     sampled(cloudAmbientSlot, graph.blank()),
                     sampled(cloudDomeSlot, graph.blank()),
                     sampled(airDepthSlot, depths),
                     sampled(panoramaSlot, addPanorama(graph, params.panorama),
                             {.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT, .mipmaps = true})};
    Args scattered{sampled(multipleScatteringSlot, graph.blank(ImageShape::Array)),
                   sampled(planetIrradianceSlot, graph.blank())};
    const int rounds = params.hasAir() && params.indirect ? params.quality.airScatteringRounds : 0;
    for (int round = 0; round < rounds; ++round) {
        const auto [columns, rows] = std::pair(multipleScatteringSize.x, multipleScatteringSize.y);
        const ImageId inAir = graph.image(fmt::format("air scattering {}", round),
                                          {columns, rows, multipleScatteringLayers, ImageShape::Array});
        const ImageId onPlanet = graph.image(fmt::format("planet irradiance {}", round), {columns, 1});
        context.compute(shaders::multiple_scattering_comp,
                        fixed + scattered + Args{target(0, inAir), target(1, onPlanet), data(2, round)},
                        {columns, rows});
        scattered = {sampled(multipleScatteringSlot, inAir), sampled(planetIrradianceSlot, onPlanet)};
    }
    return fixed + scattered;
}

}  // namespace

SkyTables addSkyLight(const PassContext& context, const std::string& name, const Args& args, const ImageId& surround,
                      bool cloudy) {
    Graph& graph = context.graph;
    const ImageId reflection =
        graph.image(name + " reflection", {surroundSize.x, surroundSize.y, reflectionLevels, ImageShape::Volume});
    const BufferId light = graph.buffer(name + " light", sizeof(SkyLightData));
    graph.compute(shaders::sky_light_comp, {texels(0, surround), storage(1, light), constant(kClouds, cloudy)},
                  Threads{});
    graph.compute(shaders::sky_reflection_comp, {sampled(0, surround, panoramic), target(1, reflection)},
                  {surroundSize.x, surroundSize.y, reflectionLevels});
    return {args + Args{uniform(skyLightSlot, light), sampled(skyReflectionSlot, reflection, panoramic)}, surround,
            light};
}

SkyTables addClearSky(const PassContext& context) {
    const FrameParams& params = context.params;
    Graph& graph = context.graph;
    graph.label("sky");
    const Args air = addAirTables(context);
    const auto table = [&](const char* name, glm::ivec2 size, int depth, ImageShape shape) {
        return graph.image(name, {size.x, size.y, depth, shape});
    };
    const ImageId skyView = table("sky view", skyViewSize, skyTransmittanceLayer + 1, ImageShape::Array);
    const ImageId aerialLight = table("aerial light", aerialSize, aerialSlices, ImageShape::Volume);
    const ImageId aerialDepth = table("aerial depth", aerialSize, aerialSlices, ImageShape::Volume);
    if (params.hasAir()) {
        context.compute(shaders::sky_view_comp, air + Args{target(0, skyView)},
                        {skyViewSize.x, skyViewSize.y, std::max(params.bodyCount(), 1)});
        const glm::ivec2 filled = aerialSize / (params.quality.coarseSky ? 2 : 1);
        context.compute(shaders::aerial_comp, air + Args{target(0, aerialLight), target(1, aerialDepth)},
                        {filled.x, filled.y});
    }

    const ImageId surround = table("surround", surroundSize, 2, ImageShape::Array);
    context.compute(shaders::surround_comp, air + Args{target(0, surround)}, {surroundSize.x, surroundSize.y, 2});
    const Args tables{sampled(skyViewSlot, skyView), sampled(aerialLightSlot, aerialLight),
                      sampled(aerialDepthSlot, aerialDepth)};
    return addSkyLight(context, "sky", air + tables, surround, false);
}

BufferId addSkyTables(const PassContext& context) {
    const BufferId texels =
        context.graph.buffer("sky tables", sizeof(glm::vec4) * skyTablesSize.x * skyTablesSize.y, Memory::Readback);
    context.compute(shaders::sky_tables_comp, addAirTables(context) + Args{storage(0, texels)},
                    {skyTablesSize.x, skyTablesSize.y});
    context.graph.require(texels);
    return texels;
}

}  // namespace airlight
