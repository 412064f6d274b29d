#include "render/paths/fog_checks.h"
#include "shaders/fog_check_end_comp.h"
#include "shaders/fog_check_start_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

PathGrid fogCheckGridOf(const PassContext& context, const PathInputs& scene) {
    constexpr int fewestPaths = 16, leastSide = 4;
    const Size size = context.params.size;
    const double pixelsPerBlock = 1.0 * size.width * size.height / context.params.quality.fogCheckBlocks;
    const int side = std::max(static_cast<int>(std::lround(std::sqrt(pixelsPerBlock))), leastSide);
    // A small picture has fewer blocks, which share the paths.
    const auto pathsPerBlock = static_cast<int>(fewestPaths * std::clamp(side * side / pixelsPerBlock, 1.0, 4.0));
    return {context, scene, side, pathsPerBlock, context.lighting()};
}

}  // namespace

FogChecks::FogChecks(const PassContext& context, const PathInputs& scene, Args emitters, ImageId before, double frames)
    : grid(fogCheckGridOf(context, scene)),
      result(context.graph.imageBeside("fog checks", {grid.data.blocks.x, grid.data.blocks.y, 2, ImageShape::Array},
                                       before, frames > 1)),
      graph_(context.graph),
      emitters_(std::move(emitters)),
      before_(std::move(before)),
      // A ratio outlasts a change of the light, so it is averaged for longer.
      kept_(static_cast<float>(before_ && before_.spec() == result.spec() ? std::min(1 - (1 / (frames * frames)), 0.95)
                                                                          : 0)) {}

Arg FogChecks::startsOf(const Wave& wave) const {
    return storage(0, graph_.buffer("fog check starts", 2 * sizeof(glm::vec4) * wave.pathCount()));
}

void FogChecks::start(const Wave& wave) const {
    graph_.compute(shaders::fog_check_start_comp, wave.args() + emitters_ + Args{startsOf(wave)},
                   linearThreads(wave.pathCount()));
}

void FogChecks::end(const Wave& wave, const BufferId& visibilities) const {
    graph_.compute(shaders::fog_check_end_comp,
                   wave.args() + Args{startsOf(wave), partialTarget(1, result), data(lightTreeSlot, kept_),
                                      texels(surroundSlot, kept_ > 0 ? before_ : graph_.blank(ImageShape::Array)),
                                      storage(visibilitiesSlot, visibilities)},
                   linearThreads(wave.blockCount()));
}

}  // namespace airlight
