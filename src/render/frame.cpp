#include "render/frame.h"

#include <numeric>

#include "render/denoise/denoise_pass.h"
#include "render/gi/occlusion_pass.h"
#include "render/night_sky/stars.h"
#include "render/shadows/shadow_pass.h"
#include "render/sky/air_bands.h"
#include "render/sky/sky_pass.h"

namespace airlight {
namespace {

/// Whether nearly all of the sky is hidden from the camera.
bool isIndoors(const FrameParams& params, const RayScene& rays) {
    constexpr int count = 64;
    const gi::DirectionSampler directions(2 * count, gi::Rng(0));
    int open = 0;
    for (int i = 0; i < 2 * count; ++i)
        open += directions[i].y > 0 && !rays.blocks({params.viewpoint.position, directions[i]}, infinity) ? 1 : 0;
    return params.indirect && 10 * open < count;
}

/// The cache is furthest off in rooms, where light takes many bounces to arrive.
bool checksFog(const FrameParams& params, bool indoors) {
    return !params.fogs.empty() && !cacheChecksItsFog(params) && (params.quality.cacheFitsStill || indoors);
}

}  // namespace

const DeviceCache* FrameState::updateCache(const World& world, const FrameParams& params, SampleParams sample) {
    if (sample.index > 0) return cache_;
    lags_ = false;
    if (!params.usesCache) return cache_ = nullptr;
    if (!traced_ || traced_->flatScene != world.geometry()) {
        traced_ = std::make_shared<TracedGeometry>(world.geometry(), world.generation(), traced_.get());
        emitters_ = std::make_shared<Emitters>(*traced_);
    }
    indoors_ = isIndoors(params, traced_->rays);
    CacheStore& store = caches_.at(static_cast<std::size_t>(params.quality.level));
    cache_ = &store.update(graph, {params, traced_}, sample.lag);
    lags_ = store.lags();
    return cache_;
}

FrameState::Reuse FrameState::advanceHistory(const World& world, const PictureParams& picture, SampleParams sample) {
    const FrameParams& params = picture.batches.front().params;
    if (!sample.live || !params.quality.usesHistory || params.layers) {
        history_ = {};
        return {};
    }
    ++history_.frames;
    if (sample.index > 0) return {};
    Reuse reuse{.before = std::exchange(history_.snapshot, FrameSnapshot{params, picture.materials.data,
                                                                         world.geometry(), world.generation()})};
    if (reuse.before) reuse.frames = framesToAverage(*reuse.before, *history_.snapshot);
    history_.frameNumber = reuse.frames > 1 ? history_.frames % 4096 : 0;
    return reuse;
}

FrameState::Traced FrameState::addTracedLight(const PassContext& context, const LampMaps& lampMaps,
                                              const PictureParams& picture, PathInputs scene, double frames) {
    const FrameParams& params = context.params;
    tracer_->update(graph, scene_, traced_);
    const std::vector<shared::PunctualLightData> lamps = lampDataOf(params, lampMaps, params.viewpoint.position);
    std::vector<int> all(lamps.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<int> unmapped = all;
    std::erase_if(unmapped, [&](int index) { return lamps[index].shadowLayer != shared::tracedShadows; });
    const auto emitters = params.indirect ? emitters_ : nullptr;
    graph.label("bounce paths");
    scene.args = std::move(scene.args) + addLampTable(context, "all lamps", lamps, lampMaps, 0, lamps.size()) +
                 addLightTree(context, "light tree", all, emitters);
    scene.terrainId = scene_.flatScene().terrain ? static_cast<int>(scene_.flatScene().instances.size()) : -1;
    scene.budget = indoors_ ? params.quality.indoors : params.quality.outdoors;
    scene.lowHaze = lowHazeTopOf(params).has_value();

    const Gathered gathered = addGather(context, scene, addLightTree(context, "direct light tree", unmapped, emitters),
                                        history_.gathered, frames);
    if (history_.snapshot && context.sample == 0) history_.gathered = gathered.history;
    Traced traced{gathered.args +
                  addReflections(context, scene, (picture.materials.kinds & shared::smoothMaterial) != 0) +
                  gpu::Args{gpu::constant(shared::kTracedLamps, !unmapped.empty())}};
    if (context.renewsSmoothLight() && checksFog(params, indoors_)) {
        traced.fogChecks = addFogChecks(context, scene, addLightTree(context, "emitter tree", {}, emitters),
                                        history_.fogChecks, frames);
    }
    if (history_.snapshot && context.sample == 0) history_.fogChecks = traced.fogChecks;
    return traced;
}

/// After an edit, the picture passes evenly from the frame that built on earlier ones to the mean of its own samples.
gpu::ImageId FrameState::addShown(const PassContext& context, const gpu::ImageId& mean, int samples, double frames,
                                  const std::optional<gpu::Arg>& motion) {
    constexpr double mostFramesShown = 4;
    if (!history_.snapshot) return mean;
    if (context.sample == 0) {
        history_.shown =
            addTemporalResolve(context, mean, history_.shown, 1 - (1 / glm::min(frames, mostFramesShown)), motion);
        history_.edited = frames > 1 ? history_.shown : gpu::ImageId{};
        return history_.shown;
    }
    const double kept = history_.edited ? 1 - (context.sample / (samples - 1.0)) : 0;
    return history_.shown = addTemporalResolve(context, mean, history_.edited, kept, std::nullopt);
}

FrameImages FrameState::addSample(const World& world, const PictureParams& picture, SampleParams sample) {
    using gpu::Args;
    const auto& [params, lampMaps] = picture.batches.at(sample.index / picture.samplesPerBatch);
    const int earlier = sample.index - (sample.index % picture.samplesPerBatch);
    sample.index -= earlier;
    const Reuse reuse = advanceHistory(world, picture, sample);
    const PassContext context(graph, params, sample.index, earlier, history_.frameNumber);
    const DeviceCache* cache = updateCache(world, params, sample);
    scene_.update(graph, world, picture.decodesSrgb);

    const SkyTables sky = addSky(context);
    const FogMedium medium = addFogMedium(context, sky.args, lampMaps);
    graph.label("geometry");
    const GBuffer gbuffer = addGBuffer(context, scene_);
    std::optional<gpu::Arg> motion;
    if (reuse.frames > 1) motion = addMotion(context, gbuffer.args(), *reuse.before, *history_.snapshot);
    const Shadows shadows = addShadows(context, world, scene_, picture.visible.range, lampMaps);
    // Bounced light traces rays on the CPU, while the device draws.
    graph.submit();

    const Args direct = medium.args + shadows.all + gbuffer.args();
    const LitCache lit =
        cache != nullptr ? addCacheLighting(context, *cache, medium, sky.surround, shadows.ofLamps) : noCache(graph);
    Args surfaces = direct + lit.probes + addMaterials(graph, picture.materials) +
                    Args{motion.value_or(gpu::texels(shared::motionSlot, graph.blank()))};
    Traced traced;
    if (cache != nullptr && params.quality.tracesPaths) {
        traced = addTracedLight(context, lampMaps, picture, {*tracer_, surfaces, sky.surround}, reuse.frames);
        surfaces = surfaces + traced.surfaces;
        surfaces.push_back(gpu::texels(shared::occlusionSlot, graph.blank()));
    } else {
        surfaces = surfaces + addSurfaceLookups(context, lit, direct) + addReflections(context, {*tracer_}, false);
        surfaces.push_back(addAmbientOcclusion(context, surfaces));
    }
    const Denoiser denoiser(context, picture.samples(), cache != nullptr && params.quality.tracesPaths);
    surfaces = std::move(surfaces) + denoiser.args();
    const Shaded shaded = addShading(context, medium, surfaces);
    if (earlier + sample.index + 1 == picture.samples()) denoiser.addCorrection(gbuffer.args(), shaded.surfaces);
    addStars(context, gbuffer.distances, shaded.surfaces);

    const Froxels froxels = addFogLight(
        context, medium, direct,
        cache != nullptr ? std::optional(addFogLookups(context, *cache, lit, medium, traced.fogChecks)) : std::nullopt);
    const Transparency transparency = addTransparency(context, scene_, medium, surfaces + froxels.args,
                                                      picture.visible.mostBlendedLayers, sample.layersToPeel);
    const Composed composed = addCompose(context, medium, froxels, direct + transparency.args, shaded.surfaces);
    graph.require(composed.radiance);
    return {addShown(context, composed.radiance, picture.samples(), reuse.frames, motion), composed, shaded,
            transparency};
}

}  // namespace airlight
