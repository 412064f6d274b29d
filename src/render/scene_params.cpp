#include "render/scene_params.h"

#include <airlight/area_light.h>

#include <algorithm>

#include "assets/framing.h"
#include "assets/weathering.h"
#include "render/fog/medium_params.h"
#include "scene/classic.h"
#include "scene/daylight.h"

namespace airlight {
namespace {

/// In the open, and in stratified fog that only the sky and beams light, the fog column has all the answers.
bool needsCache(const FrameParams& params) {
    const bool hasVolumes = std::ranges::count(params.fogs, FogKind::Volume, &Fog::kind) > 0;
    const bool anyInTheWay = !params.bounds.empty() || hasVolumes || (params.ground && params.quality.cacheFitsStill);
    const bool tracesLamps = !params.quality.lightsInTurns && lampMapsOf(params).lampsLeftOut > 0;
    if (params.bendsLight) return true;
    if (!params.indirect) {
        return (anyInTheWay && params.sky.model != SkyModel::None) || tracesLamps ||
               (!params.classic && !params.bounds.empty() && std::ranges::any_of(params.lamps, hasArea));
    }
    return anyInTheWay || (!params.fogs.empty() && !params.lamps.empty());
}

/// The ground as the fog and the radiance cache see it, which know nothing of textures, wetness or water.
Material meanGroundOf(const Scene& scene, const FlatScene& flatScene, const std::optional<PlacedWater>& water,
                      double height) {
    const Surface ground = groundSurfaceOf(scene, flatScene);
    Vec3 color = toVector(ground.material.baseColor) * wetDarkening(ground.material);
    if (const auto& bitmap = ground.textures[BaseColorMap].bitmap)
        color *= Vec3(meanOf(bitmap->resident(), TextureContent::Color));
    if (water && water->height > height) {
        constexpr double surfaceAlbedo = 0.066;
        color = glm::mix(
            Vec3(surfaceAlbedo), color,
            glm::exp(-2 * (water->height - height) * (water->absorption + water->turbidity * (1.0 - water->albedo))));
    }
    Material material = ground.material;
    material.baseColor = toColor(color);
    return material;
}

/// Shares the lights out among frames that can each shadow all of theirs, and whose mean is the whole picture.
std::vector<FrameParams> inBatches(const FrameParams& params) {
    FrameParams unlit = params;
    unlit.lamps.clear();
    std::erase_if(unlit.beams, std::not_fn(isBody));
    std::vector<FrameParams> batches{unlit};
    std::size_t faces = 0;
    for (const Light& lamp : params.lamps) {
        faces += params.bounds.empty() ? 0 : facesNeededBy(lamp);
        if (faces > LampMaps::mostFaces) {
            batches.push_back(unlit);
            faces = facesNeededBy(lamp);
        }
        batches.back().lamps.push_back(lamp);
    }
    const std::span others = std::span(params.beams).subspan(unlit.beams.size());
    for (std::size_t i = 0; i < others.size(); ++i) {
        const std::size_t batch = i / (shared::maxBeams - unlit.beams.size());
        if (batch == batches.size()) batches.push_back(unlit);
        batches[batch].beams.push_back(others[i]);
    }
    const auto gain = static_cast<double>(batches.size());
    for (FrameParams& batch : batches) {
        for (Light& lamp : batch.lamps) lamp.color = toColor(gain * toVector(lamp.color));
        for (DirectionalLight& beam : batch.beams) beam.illuminance *= isBody(beam) ? 1 : gain;
    }
    return batches;
}

}  // namespace

FrameParams frameParamsOf(const Scene& scene, const World& world, DeviceClass device) {
    const RenderSettings& render = scene.render;
    const FlatScene& flatScene = *world.geometry();
    const Conventions conventions = conventionsOf(render);
    const QualitySettings quality = qualityOf(render, device);
    // A simplified level's normals stray too, which is not worth what it saves in a light scene.
    const bool simplifies =
        conventions.simplifiesMeshes && !render.wireframe && flatScene.triangleCount() > quality.fullMeshTriangles;
    FrameParams params{.size = quality.drawnSize,
                       .quality = quality,
                       .device = device,
                       .seed = render.seed,
                       .indirect = render.indirect && conventions.hasSurroundings,
                       .classic = render.classic,
                       .wireframe = render.wireframe,
                       .fullMeshes = !simplifies,
                       .shading = render.shading,
                       .viewpoint = resolveCamera(scene, flatScene, 1.0 * render.size.width / render.size.height),
                       .section = scene.camera.section,
                       .bounds = flatScene.bounds,
                       .meshBounds = flatScene.meshBounds,
                       .beams = world.lights.beams,
                       .lamps = world.lights.lamps,
                       .profiles = world.profiles,
                       .sky = conventions.hasSurroundings ? turnedSky(scene) : Sky{.model = SkyModel::None},
                       .nightSky = world.lights.nightSky,
                       .altitude = altitudeOf(scene),
                       .panorama = conventions.hasSurroundings ? world.panorama : nullptr,
                       .fogs = world.fogs,
                       .clouds = conventions.hasSurroundings ? world.clouds : std::vector<PlacedCloud>(),
                       .classicFog = scene.classicFog};
    if (params.classicFog && !params.classicFog->luminance) params.classicFog->luminance = conventions.white;
    if (!render.classic) params.water = placeWater(scene);
    params.bendsLight = params.water || std::ranges::any_of(flatScene.surfaces, &Surface::bendsLight);
    params.catchesShadows = scene.ground.enabled && scene.ground.shadowCatcher;
    if (const std::optional<double> height = groundHeight(scene, flatScene.bounds))
        params.ground = {*height, meanGroundOf(scene, flatScene, params.water, *height)};
    return params;
}

PictureParams pictureParamsOf(const Scene& scene, const World& world, PictureContent content, DeviceClass device,
                              const std::optional<Tile>& tile) {
    FrameParams whole = frameParamsOf(scene, world, device);
    whole.layers = content == PictureContent::Layers;
    whole.usesCache = needsCache(whole);
    if (tile) {
        whole.wholeView = std::exchange(whole.viewpoint, whole.viewpoint.cropped(tile->centre, tile->half));
        whole.size = {tile->size.x, tile->size.y};
        whole.quality = qualityOf(scene.render, device, whole.size);
    }
    PictureParams picture{materialTableOf(scene, world), visibleIn(whole, *world.geometry()),
                          conventionsOf(scene.render).decodesSrgb};
    whole.mirrorsSky =
        whole.bendsLight || picture.materials.smoothPanes || (picture.materials.kinds & shared::smoothMaterial) != 0;
    for (FrameParams& params : whole.quality.lightsInTurns ? inBatches(whole) : std::vector{whole}) {
        settleMedium(params);
        LampMaps maps = lampMapsOf(params);
        picture.batches.push_back({std::move(params), std::move(maps)});
    }
    // Batches share a still's samples, so long as each keeps enough to smooth its edges.
    const int samples = whole.quality.samples;
    const auto batches = static_cast<int>(picture.batches.size());
    picture.samplesPerBatch = std::max((samples + batches - 1) / batches, std::min(samples, 9));
    return picture;
}

}  // namespace airlight
