#include "render/shadows/shadow_pass.h"

#include <algorithm>

#include "render/shadows/terrain_shadows.h"

namespace airlight {
namespace {

bool mayCastShadows(const DirectionalLight& beam, const FrameParams& params) {
    // Past the horizon's dip at the top of the scene, the planet has hidden a body already.
    const double dip =
        std::sqrt(2 * glm::max(params.bounds.high.y + params.altitude, 0.0) / 6.36e6) + (2 * bodyAngularRadius);
    const bool hasSet = params.hasAir() && beam.role != SkyRole::None && beam.toLight.y < -dip;
    return beam.shadows && !hasSet;
}

bool castsShadows(const DirectionalLight& beam, const FrameParams& params) {
    return mayCastShadows(beam, params) && params.meshBounds.radius() > 0;
}

/// Depth is 0 nearest the light, and one half at the scene's centre.
double depthRangeOf(const FrameParams& params) { return 2.02 * params.meshBounds.radius(); }

RasterView cascadeViewOf(const FrameParams& params, Vec3 toLight, const Sphere& sphere) {
    const glm::dmat3 basis = basisLookingAlong(-toLight);
    const glm::dmat4 rows(glm::dvec4(basis[0] / sphere.radius, 0), glm::dvec4(basis[1] / sphere.radius, 0),
                          glm::dvec4(-toLight / depthRangeOf(params), 0.5), glm::dvec4(0, 0, 0, 1));
    const double texel = 2 * sphere.radius / params.quality.cascadeSide;
    return {sphere.centre, glm::transpose(rows), params.quality.shadowErrorTexels * texel, 0, true};
}

}  // namespace

Shadows addShadows(const PassContext& context, const World& world, const GpuScene& scene, VisibleRange visible,
                   const LampMaps& lampMaps) {
    using namespace gpu;
    const FrameParams& params = context.params;
    context.graph.label("shadows");
    const FlatScene& flatScene = scene.flatScene();
    const bool anyShadows = lampMaps.anyShadows() || std::ranges::any_of(params.beams, &DirectionalLight::shadows);
    const Casters casters{world, scene, scene.hasBlendedShadows() && anyShadows,
                          flatScene.terrain && flatScene.surfaces[flatScene.terrain->surface].material.shadows,
                          std::ranges::any_of(flatScene.surfaces,
                                              [](const Surface& surface) { return surface.absorption() != Vec3(0); })};
    const Args ofLamps = addLampShadows(context, casters, lampMaps) +
                         Args{constant(shared::kTints, casters.tints), constant(shared::kTintDepths, casters.absorbs)};

    const std::vector<Sphere> cascades = fitCascades(params, visible);
    const auto casting =
        std::ranges::count_if(params.beams, [&](const DirectionalLight& beam) { return castsShadows(beam, params); });
    const int resolution = params.quality.cascadeSide;
    const ShadowMaps maps(context, casters, "cascade", resolution, static_cast<int>(casting * cascades.size()), false);
    std::array<shared::CascadeData, shared::maxBeams> data{};
    int layer = 0;
    for (std::size_t beam = 0; beam < params.beams.size(); ++beam) {
        if (!castsShadows(params.beams[beam], params)) continue;
        const Vec3 toLight = params.beams[beam].toLight;
        const glm::dmat3 basis = basisLookingAlong(-toLight);
        const Vec3 eye = params.viewpoint.position;
        const double range = depthRangeOf(params);
        data.at(beam) = {
            .right = basis[0],
            .depthRange = static_cast<float>(range),
            .up = basis[1],
            .texel = 1.0F / static_cast<float>(resolution),
            .depthPlane = {-toLight / range, 0.5 - (glm::dot(eye - params.meshBounds.centre(), toLight) / range)}};
        for (std::size_t i = 0; i < cascades.size(); ++i, ++layer) {
            const Sphere sphere = snapped(cascades[i], cascades.back(), basis, resolution);
            const double scale = 0.5 / sphere.radius;
            data.at(beam).maps[i] = {scale, 0.5 + scale * glm::dvec2((eye - sphere.centre) * basis), layer};
            maps.add(cascadeViewOf(params, toLight, sphere), layer);
        }
    }
    std::vector<std::optional<Vec3>> toLights;
    for (const DirectionalLight& beam : params.beams) {
        toLights.push_back(mayCastShadows(beam, params) ? std::optional(beam.toLight) : std::nullopt);
    }
    const ImageId sweeps = casters.terrain ? addTerrainShadows(context, scene.terrain(), toLights, data)
                                           : context.graph.blank(ImageShape::Array);
    return {ofLamps + maps.args(shared::shadowMapSlot, shared::beamTintsSlot) +
                Args{uniforms(shared::cascadesSlot, data), sampled(shared::terrainShadowsSlot, sweeps),
                     constant(shared::kTerrainShadows, casters.terrain)},
            ofLamps};
}

}  // namespace airlight
