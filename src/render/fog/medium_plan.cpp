#include "render/fog/medium_plan.h"

#include <algorithm>

#include "render/fog/fog_encoding.h"
#include "render/lights/lamps.h"
#include "render/sky/air_bands.h"

namespace airlight {
namespace {

/// Shafts in the air are left out where the scene is too small for its shadows to hold any haze to speak of.
/// A room is the exception: even its trace of sunlit haze would outshine its lamps.
bool showsAirShafts(const Setting& setting) {
    if (setting.sky.model != SkyModel::Atmosphere || setting.bounds.empty()) return false;
    const shared::AirData air = airDataOf(setting);
    const double depthAcross = (air.rayleigh[2] + air.aerosolScattering[2]) * 2e-3 * setting.bounds.radius();
    constexpr double trace = 0.002;
    const bool inRoom = depthAcross <= trace && setting.quality != Quality::Draft &&
                        setting.meshBounds.distanceTo(setting.viewpoint.position) == 0;
    return inRoom || depthAcross > (setting.quality == Quality::Final ? trace : 0.05);
}

template <class Source>
bool hasClassicColors(const Source& light) {
    return light.ambient != Color::grey(0) || light.diffuse != Color{} || light.specular != Color{};
}

void limitBeams(Setting& setting) {
    for (; setting.beams.size() > shared::maxBeams; setting.beams.pop_back()) {
        const Beam& beam = setting.beams.back();
        setting.lamps.push_back({.kind = LightKind::Directional,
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

void addLightFeatures(Setting& setting) {
    const auto anyLamp = [&](const auto& holds) { return std::ranges::any_of(setting.lamps, holds); };
    const auto flag = [](bool on) { return on ? 1 : 0; };
    Features& features = setting.features;
    features.bodyCount = static_cast<int>(std::ranges::count_if(setting.beams, isBody));
    features.beamCount = static_cast<int>(setting.beams.size());
    features.lamps = flag(!setting.lamps.empty()) + flag(setting.lamps.size() > shared::lampsPerWord);
    features.lampGlow = flag(!setting.fogs.empty() && anyLamp(glowsInFog));
    features.softLamps = flag(anyLamp([](const Light& lamp) { return lamp.shadows && lamp.radius > 0; }));
    features.profiles = flag(!setting.profiles.empty());
    features.classicLights =
        flag(std::ranges::any_of(setting.beams, hasClassicColors<Beam>) || anyLamp(hasClassicColors<Light>) ||
             anyLamp([](const Light& lamp) { return lamp.attenuation || lamp.spotExponent; }));
}

}  // namespace

void planMedium(Setting& setting) {
    std::ranges::stable_sort(setting.fogs, std::greater(), [](const PlacedFog& fog) {
        return fog.kind == FogKind::Volume ? fog.bounds().radius() : infinity;
    });
    Features& features = setting.features;
    features.projection = static_cast<int>(setting.viewpoint.projection);
    features.air = setting.sky.model == SkyModel::Atmosphere ? 1 : 0;
    features.classicFog = setting.classicFog && !setting.classicFog->hidden ? 1 : 0;
    features.airShafts = showsAirShafts(setting) ? 1 : 0;
    features.marchesPixels = setting.quality == Quality::Final ? 1 : 0;
    features.draft = setting.quality == Quality::Draft ? 1 : 0;
    features.panorama = setting.panorama ? 1 : 0;
    limitBeams(setting);
    addLightFeatures(setting);
    addFogFeatures(setting);
}

}  // namespace airlight
