#include "render/frame.h"

#include "render/gi/occlusion_pass.h"
#include "render/night_sky/stars.h"
#include "render/shadows/shadow_pass.h"
#include "render/sky/sky_pass.h"

namespace airlight {

const DeviceCache* FrameState::updateCache(const World& world, const FrameParams& params, SampleParams sample) {
    if (sample.index > 0) return cache_;
    lags_ = false;
    if (!params.usesCache) return cache_ = nullptr;
    if (!traced_ || traced_->stage != world.geometry())
        traced_ = std::make_shared<TracedGeometry>(world.geometry(), world.generation(), traced_.get());
    CacheStore& store = caches_.at(static_cast<std::size_t>(params.quality.level));
    cache_ = &store.update(graph, {params, traced_}, sample.lag);
    lags_ = store.lags();
    return cache_;
}

FrameImages FrameState::addSample(const World& world, const PictureParams& picture, SampleParams sample) {
    using gpu::Args;
    const auto& [params, lampMaps] = picture.batches.at(sample.index / picture.samplesPerBatch);
    const int earlier = sample.index - (sample.index % picture.samplesPerBatch);
    sample.index -= earlier;
    const PassContext context(graph, params, sample.index, earlier);
    const DeviceCache* cache = updateCache(world, params, sample);
    scene_.update(graph, world, picture.decodesSrgb);

    const SkyTables sky = addSky(context);
    const FogMedium medium = addFogMedium(context, sky.args, lampMaps);
    graph.label("geometry");
    const GBuffer gbuffer = addGBuffer(context, scene_);
    const Shadows shadows = addShadows(context, world, scene_, picture.visible.range, lampMaps);
    // Bounced light traces rays on the CPU, while the device draws.
    graph.submit();

    const Args direct = medium.args + shadows.all + gbuffer.args();
    const LitCache lit =
        cache != nullptr ? addCacheLighting(context, *cache, medium, sky.surround, shadows.ofLamps) : noCache(graph);
    Args surfaces = direct + addMaterials(graph, picture.materials) + addSurfaceLookups(context, cache, lit, direct);
    surfaces.push_back(addAmbientOcclusion(context, surfaces));
    const Shaded shaded = addShading(context, medium, surfaces);
    addStars(context, gbuffer.distances, shaded.surfaces);

    const Froxels froxels = addFogLight(
        context, medium, direct, cache != nullptr ? std::optional(addFogLookups(context, *cache, lit, medium)) : std::nullopt);
    const Transparency transparency = addTransparency(context, scene_, medium, surfaces + froxels.args,
                                                      picture.visible.mostBlendedLayers, sample.layersToPeel);
    const Composed composed = addCompose(context, medium, froxels, direct + transparency.args, shaded.surfaces);
    graph.require(composed.radiance);
    return {composed, shaded, transparency};
}

}  // namespace airlight
