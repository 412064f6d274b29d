#include "render/paths/sharp_light.h"
#include "render/gi/probe_data.h"
#include "shaders/area_shadow_end_comp.h"
#include "shaders/area_shadow_filter_comp.h"
#include "shaders/area_shadow_start_comp.h"
#include "shaders/reflection_end_comp.h"
#include "shaders/reflection_start_comp.h"
#include "shaders/underwater_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

PathGrid reflectionGridOf(const PassContext& context, const PathInputs& scene) {
    return {context, scene, context.params.quality.reflectionBlockSide, 1, context.sample};
}

/// `start` takes the place of the scene's args where paths start.
void addSharpPaths(const PassContext& context, const PathInputs& scene, bool refracting, const Args& start,
                   const ImageId& found) {
    Graph& graph = context.graph;
    const QualitySettings& quality = context.params.quality;
    const int segments =
        refracting ? quality.glassSegments : quality.reflectionSegments + (context.params.bendsLight ? 2 : 0);
    graph.label(refracting ? "refractions" : "reflections");
    Wave::forEach(context, scene, reflectionGridOf(context, scene), [&](Wave& wave) {
        const Args args =
            wave.args() + start + Args{constant(kRefracting, refracting), constant(kTraced, quality.tracesPaths)};
        graph.compute(shaders::reflection_start_comp, args, linearThreads(wave.pathCount()));
        wave.trace(refracting ? Wave::Kind::Refracting : Wave::Kind::Sharp, segments);
        graph.compute(shaders::reflection_end_comp, args + Args{partialTarget(0, found)},
                      linearThreads(wave.blockCount()));
    });
}

Args reflectionArgsOf(const WaveData& grid, const ImageId& found) {
    return {texels(reflectionsSlot, found), constant(kReflections, true),
            data(reflectionBlocksSlot, BlockData{grid.blockPick, grid.blockSide})};
}

}  // namespace

Args noSharpLight(Graph& graph) {
    const ImageId blank = graph.blank(ImageShape::Array);
    return {texels(reflectionsSlot, blank), data(reflectionBlocksSlot, BlockData{}), texels(areaShadowsSlot, blank),
            data(areaShadowBlocksSlot, BlockData{})};
}

Args addReflections(const PassContext& context, const PathInputs& scene) {
    const bool bends = context.params.bendsLight;
    const WaveData grid = reflectionGridOf(context, scene).data;
    const ImageId found =
        context.graph.image("reflections", {grid.blocks.x, grid.blocks.y, bends ? 2 : 1, ImageShape::Array});
    addSharpPaths(context, scene, false, {}, found);
    if (bends) addSharpPaths(context, scene, true, {}, found);
    return reflectionArgsOf(grid, found);
}

Args addPaneReflections(const PassContext& context, const PathInputs& scene, const Args& layer) {
    const WaveData grid = reflectionGridOf(context, scene).data;
    const ImageId found = context.graph.image("pane reflections", {grid.blocks.x, grid.blocks.y, 1, ImageShape::Array});
    addSharpPaths(context, scene, false, layer + Args{constant(kBlendedLayer, true)}, found);
    return reflectionArgsOf(grid, found);
}

Args addAreaShadows(const PassContext& context, const PathInputs& scene, const Args& lamps) {
    Graph& graph = context.graph;
    graph.label("lamp shadow rays");
    const PathGrid grid(context, scene, context.params.quality.areaShadowBlockSide, 1, context.sample);
    const glm::ivec2 blocks = grid.data.blocks;
    const ImageId raw = graph.image("area shadow rays", {blocks.x, blocks.y, areaShadowLayers, ImageShape::Array});
    const ImageId ratios = graph.image("area shadows", {blocks.x, blocks.y, 2, ImageShape::Array});
    Wave::forEach(context, scene, grid, [&](Wave& wave) {
        const Args args = wave.args() + lamps + Args{storage(0, wave.buffer("path starts", 3 * sizeof(glm::vec4)))};
        graph.compute(shaders::area_shadow_start_comp, args, linearThreads(wave.pathCount()));
        const BufferId visibilities = wave.traceWithFirstShadows(0);
        graph.compute(shaders::area_shadow_end_comp,
                      args + Args{partialTarget(1, raw), storage(visibilitiesSlot, visibilities)},
                      linearThreads(wave.blockCount()));
    });
    context.compute(shaders::area_shadow_filter_comp, {data(waveSlot, grid.data), texels(0, raw), target(1, ratios)},
                    {blocks.x, blocks.y});
    return {texels(areaShadowsSlot, ratios), constant(kAreaShadows, true),
            data(areaShadowBlocksSlot, BlockData{grid.data.blockPick, grid.data.blockSide})};
}

Args addUnderwater(const PassContext& context, const PathInputs& scene, const Args& inputs, const ImageId& surfaces) {
    const FrameParams& params = context.params;
    const Viewpoint& eye = params.viewpoint;
    const double reach = eye.near + (eye.cornerReach() * (eye.projection == Projection::Orthographic ? 1 : eye.near));
    if (!params.water || eye.position.y - reach > params.water->height) return {};
    context.graph.label("under water");
    WaveData wave = PathGrid(context, scene, 1, 1, context.sample).data;
    wave.lastSegment = params.quality.waterSteps;
    const ImageId layers =
        context.graph.image("water layer", {params.size.width, params.size.height, 2, ImageShape::Array});
    context.compute(shaders::underwater_comp,
                    scene.args + inputs + Args{data(waveSlot, wave), partialTarget(0, surfaces), target(1, layers)},
                    context.pixels());
    return {texels(transparencySlot, layers), constant(kTransparency, true)};
}

}  // namespace airlight
