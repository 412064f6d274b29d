#include "render/gi/cache_lighting.h"

#include <fmt/format.h>

#include "render/gi/cache/fog_rays.h"
#include "shaders/air_share_comp.h"
#include "shaders/fog_bounce_comp.h"
#include "shaders/fog_check_comp.h"
#include "shaders/gather_comp.h"
#include "shaders/mix_probes_comp.h"
#include "shaders/propagate_comp.h"
#include "shaders/surface_lookup_comp.h"
#include "shaders/surfel_lamps_comp.h"
#include "shaders/surfel_light_comp.h"
#include "shaders/surfel_rays_comp.h"

namespace airlight {

using namespace gpu;
using namespace shared;

namespace {

ImageSpec words(int width, int height, int layers) {
    return {width, height, layers, ImageShape::Array, VK_FORMAT_R32G32B32A32_UINT};
}

/// Where the cache lies, as seen from `origin`.
Arg placeOf(const DeviceCache& cache, Vec3 origin) {
    const gi::Region& region = cache.built->inputs.region;
    return data(cacheSlot, CacheData{region.corner - origin, static_cast<float>(region.side)});
}

/// By rays, as the cascades are fine only where the camera looks.
BufferId addSurfelShadows(const PassContext& context, const DeviceCache& cache, const RayTracer& tracer) {
    Graph& graph = context.graph;
    const std::vector<DirectionalLight>& beams = context.params.beams;
    const std::size_t surfels = cache.places.size / (2 * sizeof(glm::vec4)), count = surfels * beams.size();
    const BufferId visibilities = graph.buffer("surfel visibilities", count * sizeof(glm::vec4), tracer.memory());
    if (beams.empty()) return visibilities;
    Version version = graph.identify(cache.built);
    for (const DirectionalLight& beam : beams) version = versionOf(version, beam.toLight, beam.shadows);
    graph.cached({visibilities}, version, [&] {
        const BufferId rays = graph.buffer("surfel rays", count * sizeof(RayData), tracer.memory());
        const BufferId queue = graph.buffer("surfel queue", sizeof(QueueData), tracer.memory());
        graph.upload(queue, blobOf(QueueData{.count = static_cast<int>(surfels)}));
        context.compute(shaders::surfel_rays_comp, {storage(0, cache.places), storage(1, rays), storage(2, queue)},
                        linearThreads(surfels));
        // The surfels lie where their scene did. Among walls that have moved on, the sun would find those of a room.
        tracer.trace(graph, {{.kind = RayBatch::Kind::Visibility,
                              .rays = rays,
                              .results = visibilities,
                              .queues = queue,
                              .raysPerItem = static_cast<int>(beams.size()),
                              .eye = cache.built->origin,
                              .earlier = true}});
    });
    return visibilities;
}

/// Measured from the anchor, so that neither the sun nor the camera changes it.
ImageId addLampsOnSurfels(const PassContext& context, const DeviceCache& cache, const FogMedium& medium,
                          const Args& lampShadows, const ImageSpec& spec) {
    Graph& graph = context.graph;
    ImageId lit = graph.blank(ImageShape::Array, spec.format);
    for (std::size_t index = 0; index < medium.lampGroups.size(); ++index) {
        const ImageId before = std::exchange(lit, graph.image(fmt::format("surfel lamps {}", index % 2), spec));
        graph.compute(shaders::surfel_lamps_comp,
                      medium.lampGroups[index].anchored + lampShadows +
                          Args{placeOf(cache, context.params.anchor()), texels(0, cache.surfels), target(1, lit),
                               texels(2, before)},
                      threadsFor(spec));
    }
    return lit;
}

ImageId addProbes(Graph& graph, const DeviceCache& cache, const ImageId& radiances) {
    const ImageSpec spec{tableWidth, cache.emitted.spec().height, harmonicCount, ImageShape::Array};
    ImageId probes = graph.image("probes", spec);
    ImageId spare = graph.image("spare probes", spec);
    graph.compute(shaders::gather_comp,
                  {texels(0, cache.emitted), target(1, probes), texels(2, radiances), texels(3, cache.probeLinks)},
                  threadsFor(cache.probeLinks.spec()));
    for (const ImageId* mixes : {&cache.hanging, &cache.smoothing, &cache.hanging}) {
        std::swap(probes, spare);
        graph.compute(shaders::mix_probes_comp, {texels(0, spare), target(1, probes), texels(2, *mixes)},
                      threadsFor(spec));
    }
    return probes;
}

}  // namespace

LitCache noCache(Graph& graph) {
    return {{data(cacheSlot, CacheData{}),
             texels(cellsSlot, graph.blank(ImageShape::Array, VK_FORMAT_R32G32B32A32_UINT)),
             texels(probesSlot, graph.blank(ImageShape::Array))}};
}

LitCache addCacheLighting(const PassContext& context, const DeviceCache& cache, const RayTracer& tracer,
                          const FogMedium& medium, const ImageId& surround, const Args& lampShadows) {
    Graph& graph = context.graph;
    graph.label("bounce");
    const ImageSpec spec = words(tableWidth, cache.surfels.spec().height, 1);
    const Arg place = placeOf(cache, context.params.viewpoint.position);
    const ImageId fromLamps = addLampsOnSurfels(context, cache, medium, lampShadows, spec);
    ImageId radiances = graph.image("surfel radiances", spec);
    ImageId spare = graph.image("spare surfel radiances", spec);
    graph.compute(shaders::surfel_light_comp,
                  context.steadyView + medium.args +
                      Args{place, texels(0, cache.surfels), target(1, radiances), texels(2, fromLamps),
                           storage(3, addSurfelShadows(context, cache, tracer)), sampled(4, surround)},
                  threadsFor(spec));
    // The longest links come last, when the light has spread too far for a few of them to find most of it.
    for (int power = 0; power < cache.surfelLinks.spec().depth / (linksPerSurfel / 2); ++power) {
        std::swap(radiances, spare);
        graph.compute(shaders::propagate_comp,
                      {texels(0, cache.surfels), target(1, radiances), texels(2, spare), texels(3, cache.surfelLinks),
                       data(4, power)},
                      threadsFor(spec));
    }
    return {{place, texels(cellsSlot, cache.cells), texels(probesSlot, addProbes(graph, cache, radiances))}, radiances};
}

Args addSurfaceLookups(const PassContext& context, const LitCache& lit, const Args& inputs) {
    const FrameParams& params = context.params;
    const int side = params.quality.blockSide;
    const glm::ivec2 count =
        params.usesCache ? (glm::ivec2(params.size.width, params.size.height) + side - 1) / side : glm::ivec2(1);
    const glm::ivec2 pick = pickInBlock(side, context.sample);
    const ImageId lookups = context.graph.image("lookups", words(count.x, count.y, 2));
    const Args blocks{data(blocksSlot, BlockData{pick, side})};
    if (params.usesCache) {
        context.graph.label("bounce lookup");
        context.compute(shaders::surface_lookup_comp, inputs + lit.probes + blocks + Args{target(0, lookups)},
                        {count.x, count.y});
    }
    return blocks + Args{texels(lookupsSlot, lookups)};
}

BouncedFogLight addFogLookups(const PassContext& context, const DeviceCache& cache, const LitCache& lit,
                              const FogMedium& medium, ImageId checks) {
    Graph& graph = context.graph;
    if (!checks) checks = graph.blank(ImageShape::Array);
    if (cache.built->inputs.keepsMap && context.renewsSmoothLight()) {
        graph.label("bounce rays");
        const gi::FogRays rays =
            gi::traceFog(cache.built->scene, *cache.built->cache.map, cache.built->emitters, context);
        const glm::ivec2 cells = rays.cells;
        const ImageId links = graph.table("fog links", words(cells.x, cells.y, 2 * fogPoints), rays.links);
        const ImageId points =
            graph.table("fog points", {cells.x, cells.y, fogPointFields * fogPoints, ImageShape::Array}, rays.points);
        checks = graph.image("fog checks", {cells.x, cells.y, 2, ImageShape::Array});
        context.compute(shaders::fog_check_comp,
                        medium.args + lit.probes +
                            Args{target(0, checks), texels(1, points), texels(2, lit.radiances), texels(3, links)},
                        {cells.x, cells.y});
    }
    return {shaders::fog_bounce_comp, shaders::air_share_comp, lit.probes + Args{texels(4, checks)}};
}

}  // namespace airlight
