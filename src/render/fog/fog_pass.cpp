#include "render/fog/fog_pass.h"

#include <fmt/format.h>

#include "render/fog/fog_lists.h"
#include "shaders/air_shafts_comp.h"
#include "shaders/compose_comp.h"
#include "shaders/fog_columns_comp.h"
#include "shaders/fog_light_comp.h"
#include "shaders/fog_sum_comp.h"
#include "shaders/lamp_core_comp.h"
#include "shaders/lamp_light_comp.h"
#include "shaders/smoothing_comp.h"
#include "shaders/tile_reach_comp.h"
#include "shaders/volume_clouds_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

glm::ivec3 cellsOf(const FroxelGridData& grid) { return {grid.cells, grid.nearSlices + grid.farSlices}; }

ImageId addColumns(const PassContext& context, const Args& inputs, glm::ivec2 cells) {
    Graph& graph = context.graph;
    graph.label("fog columns");
    const ImageId reach =
        graph.image("fog reach", {.width = cells.x, .height = cells.y, .format = VK_FORMAT_R32_SFLOAT});
    const ImageId columns =
        graph.image("fog columns", {.width = cells.x, .height = cells.y, .format = VK_FORMAT_R32G32B32A32_UINT});
    context.compute(shaders::tile_reach_comp, inputs + Args{target(0, reach)}, {cells.x, cells.y});
    context.compute(shaders::fog_columns_comp, inputs + Args{texels(0, reach), target(1, columns)}, {cells.x, cells.y});
    return columns;
}

ImageId addDiffuseShares(const PassContext& context, const Args& inputs, glm::ivec3 cells,
                         const std::optional<BouncedFogLight>& bounced) {
    if (!bounced) return context.graph.blank(ImageShape::Volume);
    const glm::ivec3 size = (cells + 3) / glm::ivec3(4, 4, 2);
    const ImageId shares = context.graph.image(
        "diffuse shares", {size.x, size.y, size.z, ImageShape::Volume, VK_FORMAT_R16G16B16A16_SFLOAT});
    context.graph.label("bounce in fog");
    context.compute(bounced->onAir, inputs + bounced->args + Args{target(0, shares)}, {size.x, size.y, size.z});
    return shares;
}

}  // namespace

Froxels addFogLight(const PassContext& context, const FogMedium& medium, const Args& inputs,
                    const std::optional<BouncedFogLight>& bounced) {
    const FrameParams& params = context.params;
    Graph& graph = context.graph;
    const glm::ivec3 cells = cellsOf(medium.grid);
    const auto volume = [&](const char* name, bool needed, VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT) {
        const glm::ivec3 size = needed ? cells : glm::ivec3(1);
        return graph.image(name, {size.x, size.y, size.z, ImageShape::Volume, format});
    };
    const bool hasFog = !params.fogs.empty();
    const bool addsLight = medium.lampsGlow || medium.hasClouds || (bounced && hasFog);
    const ImageId airShafts = volume("air shafts", params.airShafts, VK_FORMAT_R16G16B16A16_SFLOAT);
    const ImageId lit = volume("froxels", hasFog);
    const ImageId scatterers = volume("scatterers", addsLight);
    const ImageId extents = volume("extents", addsLight);
    const ImageId details = volume("fog details", medium.hasDetail && !params.quality.marchesPixels);
    const bool smooths = medium.lampsGlow && medium.lampsCastShadows && context.sample < params.quality.smoothedSamples;
    // The extents have served by then, so their image takes the smoothed result.
    Froxels result{{sampled(airShaftsSlot, airShafts), sampled(froxelsSlot, smooths ? extents : lit),
                    sampled(fogDetailsSlot, details)},
                   scatterers};
    if (!context.renewsSmoothLight() || (!hasFog && !params.airShafts)) return result;

    const Args overColumns = inputs + Args{texels(0, addColumns(context, inputs, cells))};
    const auto add = [&](std::string_view label, const Shader& shader, const Args& own, int threads = 1) {
        graph.label(label);
        context.compute(shader, overColumns + own, {cells.x, cells.y, threads});
    };
    if (params.airShafts) {
        add("fog air shafts", shaders::air_shafts_comp,
            {target(1, airShafts), sampled(2, addDiffuseShares(context, inputs, cells, bounced))});
    }
    if (!hasFog) return result;
    const int slabs = medium.threadPerSlab ? cells.z / slicesPerSlab : 1;
    add("fog light", shaders::fog_light_comp,
        {sampled(airShaftsSlot, airShafts), target(1, lit), target(2, scatterers), target(3, details),
         target(4, extents)},
        slabs);
    const Args marched{target(1, lit), texels(2, scatterers), texels(3, extents)};
    if (bounced) add("bounce in fog", bounced->onFog, marched + bounced->args, slabs);
    if (medium.hasClouds) add("volume clouds", shaders::volume_clouds_comp, marched);
    for (const LampGroup& group : medium.lampGroups) {
        if (medium.lampsGlow) add("fog lamps", shaders::lamp_light_comp, marched + group.args, slabs);
    }
    add("fog sums", shaders::fog_sum_comp, {target(1, lit), target(2, scatterers), target(3, details)});
    if (smooths) add("fog smoothing", shaders::smoothing_comp, {texels(1, lit), target(2, extents)});
    return result;
}

Composed addCompose(const PassContext& context, const FogMedium& medium, const Froxels& froxels, const Args& inputs,
                    const ImageId& surfaces) {
    const FrameParams& params = context.params;
    Graph& graph = context.graph;
    graph.label("fog compose");
    const Size layerSize = params.layers ? params.size : Size{1, 1};
    const Composed composed{
        graph.image("radiance", {params.size.width, params.size.height}),
        graph.image("fog layers", {layerSize.width, layerSize.height, Composed::LayerCount, ImageShape::Array})};
    const Args perPixel = inputs + froxels.args + Args{target(2, composed.radiance), target(3, composed.layers)};
    context.compute(shaders::compose_comp, perPixel + Args{texels(0, surfaces)}, context.pixels());

    graph.label("fog lamp cores");
    for (std::size_t index = 0; medium.lampsGlow && index < medium.lampGroups.size(); ++index) {
        const LampGroup& group = medium.lampGroups[index];
        LampCores cores = lampCoresOf(params, group.lamps, medium.grid);
        if (cores.tileCount == 0) continue;
        const ImageId table = cores.table.upload(graph, fmt::format("lamp cores {}", index));
        context.compute(shaders::lamp_core_comp,
                        perPixel + group.args + Args{sampled(0, froxels.scatterers), texels(4, table)},
                        {cores.tileSide, cores.tileSide, cores.tileCount});
    }
    return composed;
}

}  // namespace airlight
