#include "render/fog/medium_params.h"

#include <algorithm>

#include "render/sky/air_bands.h"

namespace airlight {
namespace {

/// Shafts in the air are left out where the scene is too small for its shadows to hold any haze to speak of.
/// A room is the exception: even its trace of sunlit haze would outshine its lamps.
bool showsAirShafts(const FrameParams& params) {
    if (params.hasAir() && !params.clouds.empty()) return true;
    if (!params.hasAir() || params.bounds.empty()) return false;
    const shared::AirData air = airDataOf(params);
    const double depthAcross = (air.rayleigh[2] + air.aerosolScattering[2]) * 2e-3 * params.bounds.radius();
    constexpr double trace = 0.002;
    const bool inRoom = depthAcross <= trace && params.quality.shaftsInRooms &&
                        params.meshBounds.distanceTo(params.viewpoint.position) == 0;
    return inRoom || depthAcross > params.quality.leastShaftDepth;
}

/// The part of the scene that is nearest to the camera.
CloudSite cloudSiteOf(const FrameParams& params) {
    constexpr double spacing = 128, leastSpread = 1024;
    const Vec3 eye = params.viewpoint.position;
    const Bounds& bounds = params.bounds;
    const Vec3 floor(eye.x, params.floor(), eye.z);
    const bool near = !bounds.empty() && bounds.distanceTo(floor) < 4 * leastSpread;
    const Vec3 foot = near ? Vec3(steadyCentreOf(bounds).x, floor.y, steadyCentreOf(bounds).z) : Vec3(0, floor.y, 0);
    const Vec3 offset = (near ? glm::clamp(eye, bounds.low, bounds.high) : floor) - foot;
    const double spread = std::max({leastSpread, eye.y - floor.y, bounds.radius() / 4});
    const Vec3 forward = params.viewpoint.forward();
    return {.position =
                foot + Vec3(0, 1, 0) + spacing * glm::trunc(glm::max(offset, Vec3(-infinity, 0, -infinity)) / spacing),
            .eyeY = eye.y,
            .spread = std::exp2(std::ceil(std::log2(spread))),
            .heading = params.mirrorsSky ? std::round(4 * std::atan2(forward.x, forward.z)) / 4 : 0};
}

void limitBeams(FrameParams& params) {
    for (; params.beams.size() > shared::maxBeams; params.beams.pop_back()) {
        const DirectionalLight& beam = params.beams.back();
        params.lamps.push_back({.kind = LightKind::Directional,
                                .direction = -beam.toLight,
                                .intensity = 1,
                                .color = toColor(beam.illuminance),
                                .shadows = beam.shadows,
                                .fogGain = beam.fogGain,
                                .ambient = beam.ambient,
                                .diffuse = beam.diffuse,
                                .specular = beam.specular});
    }
}

}  // namespace

void settleMedium(FrameParams& params) {
    std::ranges::stable_sort(params.fogs, std::greater(), [](const PlacedFog& fog) {
        return fog.kind == FogKind::Volume ? fog.bounds().radius() : infinity;
    });
    params.airShafts = showsAirShafts(params);
    params.cloudSite = cloudSiteOf(params);
    limitBeams(params);
}

}  // namespace airlight
