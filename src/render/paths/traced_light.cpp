#include "render/paths/traced_light.h"

#include <fmt/format.h>

#include "render/gi/probe_data.h"
#include "shaders/gather_blend_comp.h"
#include "shaders/gather_end_comp.h"
#include "shaders/gather_smooth_comp.h"
#include "shaders/gather_start_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

ImageId layersOver(Graph& graph, const std::string& name, glm::ivec2 blocks, int layers) {
    return graph.image(name, {blocks.x, blocks.y, layers, ImageShape::Array});
}

void addPaths(const PassContext& context, const PathInputs& scene, const PathGrid& grid, const Args& directLights,
              const ImageId& raw, const ImageId& places, const FogChecks* checks) {
    Graph& graph = context.graph;
    bool checked = checks == nullptr;
    const auto gather = [&](Wave& wave) {
        const Arg starts = storage(0, wave.buffer("path starts", 3 * sizeof(glm::vec4)));
        graph.compute(shaders::gather_start_comp, wave.args() + directLights + Args{starts},
                      linearThreads(wave.pathCount()));
        const std::optional<Wave> riders = wave.riders();
        if (riders) checks->start(*riders);
        const BufferId visibilities = wave.traceWithFirstShadows(scene.budget.segments);
        if (riders) checks->end(*riders, visibilities);
        checked = checked || riders;
        graph.compute(shaders::gather_end_comp,
                      wave.args() + Args{starts, partialTarget(1, raw), partialTarget(surroundSlot, places),
                                         storage(visibilitiesSlot, visibilities)},
                      linearThreads(wave.blockCount()));
    };
    Wave::forEach(context, scene, grid, gather, checked ? nullptr : &checks->grid);
    if (checked) return;
    Wave::forEach(context, scene, checks->grid, [&](Wave& wave) {
        checks->start(wave);
        checks->end(wave, wave.traceWithFirstShadows(scene.budget.segments));
    });
}

}  // namespace

Gathered addGather(const PassContext& context, const PathInputs& scene, const Args& directLights,
                   const GatherHistory& before, std::optional<double> mostFrames, const FogChecks* checks) {
    const FrameParams& params = context.params;
    const QualitySettings& quality = params.quality;
    Graph& graph = context.graph;
    const PathGrid grid(context, scene, scene.budget.blockSide, scene.budget.perBlock, context.lighting());
    const glm::ivec2 blocks = grid.data.blocks;
    const ImageId lookups =
        graph.image("lookups", {blocks.x, blocks.y, 2, ImageShape::Array, VK_FORMAT_R32G32B32A32_UINT});
    const Args result{texels(lookupsSlot, lookups), constant(kTraced, true),
                      data(blocksSlot, BlockData{grid.data.blockPick, grid.data.blockSide, grid.data.sun})};
    if (!context.renewsSmoothLight()) return {result};

    graph.label("bounce paths");
    const ImageSpec placesSpec{.width = blocks.x, .height = blocks.y, .format = VK_FORMAT_R32G32B32A32_UINT};
    const ImageSpec lightSpec{blocks.x, blocks.y, gatherLayers, ImageShape::Array};
    const bool hasHistory = before.light && before.light.spec() == lightSpec && mostFrames > 1;
    const ImageId places = graph.imageBeside("gather places", placesSpec, before.places, mostFrames.has_value());
    const ImageId raw = layersOver(graph, "gathered", blocks, rawLayers);
    addPaths(context, scene, grid, directLights, raw, places, checks);

    graph.label("bounce filter");
    const Args common = context.view + Args{data(waveSlot, grid.data), texels(1, places)};
    ImageId light = graph.imageBeside("gather blend", lightSpec, before.light, mostFrames.has_value());
    graph.compute(shaders::gather_blend_comp,
                  scene.args + common +
                      Args{data(0, FilterData{before.pick, hasHistory ? static_cast<float>(*mostFrames) : 1}),
                           texels(3, raw), target(4, light), texels(5, hasHistory ? before.light : raw),
                           texels(6, hasHistory ? before.places : places), constant(kHistory, mostFrames.has_value())},
                  {blocks.x, blocks.y});
    const GatherHistory history{light, places, grid.data.blockPick};
    for (int level = 1, stride = 3; level <= quality.filterLevels; ++level, stride += 4) {
        const bool last = level == quality.filterLevels;
        const ImageId source = std::exchange(light, layersOver(graph, fmt::format("gather level {}", level),
                                                               last ? glm::ivec2(1) : blocks, gatherLayers));
        // The wide level's taps turn, or one bright path would leave a grid.
        const double angle = level > 1 ? 2 * pi * glm::fract(grid.data.pattern * std::numbers::phi) : 0;
        const FilterData filter{.stride = stride,
                                .reach = quality.filterReach,
                                .leastBlur = quality.denoises ? 0 : 3.6F / static_cast<float>(stride * stride),
                                .turn = {std::cos(angle), std::sin(angle)}};
        graph.compute(shaders::gather_smooth_comp,
                      common + Args{data(0, filter), texels(3, source), target(4, light), target(5, lookups),
                                    constant(kLastLevel, last)},
                      {blocks.x, blocks.y});
    }
    return {result, history};
}

}  // namespace airlight
