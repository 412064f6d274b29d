#include "render/frame.h"

#include <airlight/area_light.h>

#include <numeric>

#include "render/clouds/cloud_pass.h"
#include "render/denoise/denoise_pass.h"
#include "render/gi/occlusion_pass.h"
#include "render/lens/lens_pass.h"
#include "render/night_sky/stars.h"
#include "render/paths/sharp_light.h"
#include "render/shadows/shadow_pass.h"
#include "render/sky/air_bands.h"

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

void FrameState::offer(Quality quality, std::shared_ptr<BuiltCache> built) {
    traced_ = built->inputs.geometry;
    emitters_ = std::make_shared<Emitters>(*traced_);
    caches_.at(static_cast<std::size_t>(quality)).offer(std::move(built));
}

const DeviceCache* FrameState::updateCache(const World& world, const FrameParams& params, SampleParams sample) {
    // Things move from sample to sample while a shutter is open.
    if (params.usesCache && (!traced_ || traced_->flatScene != world.geometry())) {
        traced_ = std::make_shared<TracedGeometry>(world.geometry(), world.generation(), traced_.get());
        emitters_ = std::make_shared<Emitters>(*traced_);
    }
    if (sample.index > 0 && params.usesCache == (cache_ != nullptr)) return cache_;
    lags_ = false;
    if (!params.usesCache) return cache_ = nullptr;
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
    if (sample.index > 0) {
        // Later samples are those of a fresh load.
        history_.frameNumber = 0;
        return {};
    }
    Reuse reuse{.before = std::exchange(history_.snapshot, FrameSnapshot{params, picture.materials.data,
                                                                         world.geometry(), world.generation()})};
    if (reuse.before) reuse.frames = framesToAverage(*reuse.before, *history_.snapshot);
    history_.frameNumber = reuse.frames > 1 ? history_.frames % 4096 : 0;
    return reuse;
}

PathInputs FrameState::addPathInputs(const PassContext& context, const LampMaps& lampMaps, const PictureParams& picture,
                                     const gpu::Args& surfaces, const gpu::ImageId& surround) {
    const FrameParams& params = context.params;
    std::vector<shared::PunctualLightData> lamps = lampDataOf(params, lampMaps, params.viewpoint.position);
    std::vector<int> all(lamps.size());
    std::iota(all.begin(), all.end(), 0);
    graph.label("bounce paths");
    return {.tracer = *tracer_,
            .args = surfaces + addLampTable(context, "all lamps", lamps, lampMaps, 0, lamps.size()) +
                    addLightTree(context, "light tree", all, params.indirect ? emitters_ : nullptr),
            .surround = surround,
            .budget = indoors_ ? params.quality.indoors : params.quality.outdoors,
            .terrainId = scene_.flatScene().terrain ? static_cast<int>(scene_.flatScene().instances.size()) : -1,
            .waterMaterial = picture.materials.details.waterMaterial,
            .lowHaze = lowHazeTopOf(params).has_value(),
            .lamps = std::move(lamps)};
}

FrameState::Traced FrameState::addTracedLight(const PassContext& context, const PathInputs& scene, double frames) {
    const FrameParams& params = context.params;
    const std::vector<shared::PunctualLightData>& lamps = scene.lamps;
    std::vector<int> unmapped;
    std::vector<int> withArea;
    for (int index = 0; index < std::ssize(lamps); ++index) {
        if (hasArea(params.lamps[index])) {
            if (lamps[index].shadowLayer != shared::noShadows) withArea.push_back(index);
        } else if (lamps[index].shadowLayer == shared::tracedShadows) {
            unmapped.push_back(index);
        }
    }
    const auto emitters = params.indirect ? emitters_ : nullptr;
    std::optional<FogChecks> checks;
    if (context.renewsSmoothLight() && checksFog(params, indoors_))
        checks.emplace(context, scene, addLightTree(context, "emitter tree", {}, emitters), history_.fogChecks, frames);
    const bool isLive = history_.snapshot && context.sample == 0;
    const Gathered gathered =
        addGather(context, scene, addLightTree(context, "direct light tree", unmapped, emitters), history_.gathered,
                  isLive ? std::optional(frames) : std::nullopt, checks ? &*checks : nullptr);
    if (isLive) history_.gathered = gathered.history;
    Traced traced{gathered.args + gpu::Args{gpu::constant(shared::kTracedLamps, !unmapped.empty())}};
    if (!withArea.empty()) {
        traced.surfaces = std::move(traced.surfaces) +
                          addAreaShadows(context, scene, addLightTree(context, "area light tree", withArea, nullptr));
    }
    if (checks) traced.fogChecks = checks->result;
    if (isLive) history_.fogChecks = traced.fogChecks;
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
    const Args materials = addMaterials(graph, picture.materials);
    const Args details = addSurfaceDetails(context, scene_, picture.materials.details, gbuffer, materials);
    std::optional<gpu::Arg> motion;
    // Even with nothing to build on, or the first frame that moves would stall to make its pipelines and images.
    if (const std::optional<FrameSnapshot>& now = history_.snapshot; now && sample.index == 0)
        motion = addMotion(context, gbuffer.args(), reuse.frames > 1 ? *reuse.before : *now, *now);
    const Shadows shadows = addShadows(context, world, scene_, picture.visible.range, lampMaps);
    // The device starts on these while the rest is being recorded.
    graph.submit();

    if (cache != nullptr) tracer_->update(graph, scene_, traced_, cache->built->inputs.geometry);
    const Args direct = medium.args + shadows.all + gbuffer.args();
    const LitCache lit = cache != nullptr
                             ? addCacheLighting(context, *cache, *tracer_, medium, sky.surround, shadows.ofLamps)
                             : noCache(graph);
    Args surfaces = direct + lit.probes + materials + details + noSharpLight(graph) +
                    Args{motion.value_or(gpu::texels(shared::motionSlot, graph.blank()))};
    const bool gathers = cache != nullptr && params.quality.tracesPaths;
    std::optional<PathInputs> paths;
    if (gathers || params.bendsLight) paths.emplace(addPathInputs(context, lampMaps, picture, surfaces, sky.surround));
    Traced traced;
    if (paths && gathers) {
        traced = addTracedLight(context, *paths, reuse.frames);
        surfaces = std::move(surfaces) + traced.surfaces;
        surfaces.push_back(gpu::texels(shared::occlusionSlot, graph.blank()));
    } else {
        surfaces = std::move(surfaces) + addSurfaceLookups(context, lit, direct);
        surfaces.push_back(addAmbientOcclusion(context, surfaces));
    }
    Args sharp;
    if (paths && (params.bendsLight || (picture.materials.kinds & shared::smoothMaterial) != 0))
        sharp = addReflections(context, *paths);
    const Denoiser denoiser(context, picture.samples(), gathers);
    surfaces = std::move(surfaces) + sharp + denoiser.args();
    const Shaded shaded = addShading(context, medium, surfaces);
    if (earlier + sample.index + 1 == picture.samples()) denoiser.addCorrection(gbuffer.args(), shaded.surfaces);
    addStars(context, gbuffer.distances, shaded.surfaces);

    const Froxels froxels = addFogLight(
        context, medium, direct,
        cache != nullptr ? std::optional(addFogLookups(context, *cache, lit, medium, traced.fogChecks)) : std::nullopt);
    const auto reflect = [&](const Args& layer) {
        return paths && gathers && picture.materials.smoothPanes ? addPaneReflections(context, *paths, layer)
                                                                 : Args{gpu::constant(shared::kReflections, false)};
    };
    const Transparency transparency = addTransparency(context, scene_, medium, surfaces + froxels.args,
                                                      picture.visible.mostBlendedLayers, sample.layersToPeel, reflect);
    Args layers = transparency.args;
    if (paths) layers = layers + addUnderwater(context, *paths, layers + sharp, shaded.surfaces);
    const Args clouds = addCloudPicture(context, direct);
    const Composed composed = addCompose(context, medium, froxels, direct + layers + clouds, shaded.surfaces);
    graph.require(composed.radiance);
    const gpu::ImageId shown = addShown(context, composed.radiance, picture.samples(), reuse.frames, motion);
    return {addDefocus(context, gbuffer.args(), shown, earlier + sample.index, picture.samples()), composed, shaded,
            transparency};
}

}  // namespace airlight
