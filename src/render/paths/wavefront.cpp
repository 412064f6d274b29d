#include "render/paths/wavefront.h"

#include <airlight/area_light.h>

#include <algorithm>

#include "shaders/path_direct_comp.h"
#include "shaders/path_end_comp.h"
#include "shaders/path_lamps_comp.h"
#include "shaders/path_shade_comp.h"
#include "shaders/path_shade_in_media_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

/// The last queue counts all the paths of the wave.
constexpr int allPaths = queueCount;

std::size_t capacityOf(const FrameParams& params) {
    const auto pixels = std::size_t{1} * params.size.width * params.size.height;
    return std::min<std::size_t>(params.quality.pathsPerWave, (pixels * 4) + 64);
}

/// The brightest that casts shadows.
int sunOf(const FrameParams& params) {
    const auto strengthOf = [&](const DirectionalLight& beam) {
        const bool hasSet = params.hasAir() && isBody(beam) && beam.toLight.y < -0.1;
        return beam.shadows && !hasSet ? largest(beam.illuminance) : 0;
    };
    const auto brightest = std::ranges::max_element(params.beams, {}, strengthOf);
    return brightest != params.beams.end() && strengthOf(*brightest) > 0
               ? static_cast<int>(brightest - params.beams.begin())
               : -1;
}

}  // namespace

PathGrid::PathGrid(const PassContext& context, const PathInputs& scene, int blockSide, int pathsPerBlock, int turn) {
    const FrameParams& params = context.params;
    const Bounds& bounds = params.meshBounds.empty() ? params.bounds : params.meshBounds;
    const int pattern = (context.frameNumber + turn) % (1 << 20);
    data = {.anchor = params.relative(params.anchor()),
            // Rays are traced in floats, about the middle of the meshes.
            .epsilon = static_cast<float>(1e-6 * bounds.radius()),
            .blocks = (glm::ivec2(params.size.width, params.size.height) + blockSide - 1) / blockSide,
            .blockPick = pickInBlock(blockSide, pattern),
            .blockSide = blockSide,
            .pathsPerBlock = pathsPerBlock,
            .pattern = pattern,
            .terrainId = scene.terrainId,
            .survival = params.quality.pathSurvival,
            .sun = sunOf(params),
            .seed = params.seed,
            .waterMaterial = scene.waterMaterial};
}

void Wave::forEach(const PassContext& context, const PathInputs& scene, const PathGrid& grid,
                   const std::function<void(Wave&)>& declare, const PathGrid* riders) {
    WaveData data = grid.data;
    const int blocks = data.blocks.x * data.blocks.y;
    const int most = static_cast<int>(capacityOf(context.params)) / data.pathsPerBlock;
    const int waves = (blocks + most - 1) / most;
    for (; data.firstBlock < blocks; data.firstBlock += data.blockCount) {
        data.blockCount = std::min((blocks + waves - 1) / waves, blocks - data.firstBlock);
        std::optional<WaveData> riding;
        if (riders != nullptr && data.firstBlock + data.blockCount == blocks) {
            riding = riders->data;
            riding->blockCount = riding->blocks.x * riding->blocks.y;
            riding->firstPath = data.blockCount * data.pathsPerBlock;
            if (std::cmp_greater(riding->firstPath + (riding->blockCount * riding->pathsPerBlock),
                                 capacityOf(context.params)))
                riding.reset();
        }
        Wave wave(context, scene, data, riding);
        declare(wave);
    }
}

std::optional<Wave> Wave::riders() const {
    if (!riders_) return std::nullopt;
    Wave same = *this;
    same.data_ = *riders_;
    // They add to what the wave's own start has written.
    for (Arg& arg : same.fixed_) {
        const int slot = arg.binding.slot;
        arg.keepsRest = arg.keepsRest || slot == shadowRaysSlot || slot == nextRaysSlot || slot == nextPathsSlot ||
                        slot == sumsSlot;
    }
    return same;
}

BufferId Wave::buffer(const char* name, std::size_t bytes, Memory memory) const {
    return context_.graph.buffer(name, bytes * capacityOf(context_.params), memory);
}

Wave::Wave(const PassContext& context, const PathInputs& scene, const WaveData& data, std::optional<WaveData> riders)
    : context_(context),
      scene_(scene),
      data_(data),
      riders_(riders),
      allPaths_(pathCount() + (riders ? riders->blockCount * riders->pathsPerBlock : 0)) {
    const Memory traced = scene.tracer.memory();
    std::vector<QueueData> empty(allPaths + 1, {0, 1, 1, 0});
    empty.back().count = allPaths_;
    queues_ = context.graph.buffer("path queues", std::span(empty).size_bytes(), traced);
    context.graph.upload(queues_, blobOf(empty));
    hits_ = buffer("path hits", sizeof(HitData), traced);
    shadowRays_ = buffer("shadow rays", shadowRaysPerPath * sizeof(RayData), traced);
    visibilities_ = buffer("visibilities", shadowRaysPerPath * sizeof(glm::vec4), traced);
    rays_ = {buffer("path rays", sizeof(RayData), traced), buffer("other path rays", sizeof(RayData), traced)};
    paths_ = {buffer("paths", sizeof(PathData)), buffer("other paths", sizeof(PathData))};
    fixed_ = context.view + scene.args +
             Args{storage(queuesSlot, queues_),
                  storage(hitsSlot, hits_),
                  storage(shadowRaysSlot, shadowRays_),
                  storage(visibilitiesSlot, visibilities_),
                  storage(unshadowedSlot, buffer("unshadowed", shadowRaysPerPath * sizeof(glm::vec4))),
                  storage(endsSlot, buffer("path ends", sizeof(PathEndData))),
                  storage(sumsSlot, buffer("path sums", sizeof(glm::vec4))),
                  sampled(surroundSlot, scene.surround, {.wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT}),
                  constant(kLowHaze, scene.lowHaze),
                  storage(nextRaysSlot, rays_[0]),
                  storage(nextPathsSlot, paths_[0])};
}

Args Wave::argsFor(int segment, int lastSegment) const {
    WaveData own = data_;
    own.segment = segment;
    own.lastSegment = lastSegment;
    return fixed_ + Args{data(waveSlot, own)};
}

RayBatch Wave::batchOf(int segment, bool sharp) const {
    // About half of the paths end at each turn, and a GPU is full with some tens of thousands.
    const int likely = std::max(allPaths_ >> segment, std::min(allPaths_, 1 << 15));
    return {RayBatch::Kind::Nearest,
            rays_.at(segment % 2),
            hits_,
            queues_,
            segment,
            1,
            context_.params.viewpoint.position,
            static_cast<std::size_t>(likely),
            sharp};
}

BufferId Wave::traceWithFirstShadows(int segments) const {
    const BufferId results =
        buffer("first visibilities", shadowRaysPerPath * sizeof(glm::vec4), scene_.tracer.memory());
    std::vector<RayBatch> batches{{RayBatch::Kind::Visibility, shadowRays_, results, queues_, allPaths,
                                   shadowRaysPerPath, context_.params.viewpoint.position,
                                   static_cast<std::size_t>(allPaths_)}};
    if (segments > 0) batches.push_back(batchOf(0, false));
    scene_.tracer.trace(context_.graph, batches);
    if (segments > 0) traceOn(Kind::Gathering, segments);
    return results;
}

void Wave::trace(Kind kind, int segments) const {
    scene_.tracer.trace(context_.graph, {batchOf(0, kind != Kind::Gathering)});
    traceOn(kind, segments);
}

void Wave::traceOn(Kind kind, int segments) const {
    const FrameParams& params = context_.params;
    Graph& graph = context_.graph;
    const bool sharp = kind != Kind::Gathering;
    const bool goesOn = params.indirect || kind == Kind::Refracting;
    const bool meetsLamps = sharp && std::ranges::any_of(params.lamps, hasArea);
    const bool inMedia = !params.fogs.empty() || params.water || scene_.lowHaze;
    const int last = goesOn ? std::min(segments, mostSegments) - 1 : 0;
    for (int segment = 0; segment <= last; ++segment) {
        const int now = segment % 2;
        const Args args = argsFor(segment, last) + Args{storage(raysSlot, rays_.at(now)),
                                                        storage(pathsSlot, paths_.at(now)),
                                                        storage(nextRaysSlot, rays_.at(1 - now)),
                                                        storage(nextPathsSlot, paths_.at(1 - now)),
                                                        constant(kSharpPaths, sharp),
                                                        constant(kIndirect, goesOn)};
        const auto over = [&](int queue, const Shader& shader) {
            graph.compute(shader, args, queues_, queue * sizeof(QueueData));
        };
        if (meetsLamps) over(segment, shaders::path_lamps_comp);
        over(segment, inMedia ? shaders::path_shade_in_media_comp : shaders::path_shade_comp);
        if (!goesOn) return;
        std::vector<RayBatch> batches{{RayBatch::Kind::Visibility, shadowRays_, visibilities_, queues_, segment,
                                       shadowRaysPerPath, params.viewpoint.position,
                                       batchOf(segment, sharp).likelyItems}};
        if (segment < last) batches.push_back(batchOf(segment + 1, sharp));
        scene_.tracer.trace(graph, batches);
        over(segment, shaders::path_direct_comp);
        if (sharp || params.water || segment == last) over(firstEndQueue + segment, shaders::path_end_comp);
    }
}

}  // namespace airlight
