#include "render/fog/medium_params.h"

#include <algorithm>

#include "render/sky/air_bands.h"

namespace airlight {
namespace {

/// Shafts in the air are left out where the scene is too small for its shadows to hold any haze to speak of.
/// A room is the exception: even its trace of sunlit haze would outshine its lamps.
bool showsAirShafts(const FrameParams& params) {
    if (params.sky.model != SkyModel::Atmosphere || params.bounds.empty()) return false;
    const shared::AirData air = airDataOf(params);
    const double depthAcross = (air.rayleigh[2] + air.aerosolScattering[2]) * 2e-3 * params.bounds.radius();
    constexpr double trace = 0.002;
    const bool inRoom = depthAcross <= trace && params.quality.shaftsInRooms &&
                        params.meshBounds.distanceTo(params.viewpoint.position) == 0;
    return inRoom || depthAcross > params.quality.leastShaftDepth;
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
    limitBeams(params);
}

}  // namespace airlight
