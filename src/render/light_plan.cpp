#include "render/light_plan.h"

#include <algorithm>

#include "core/limits.h"
#include "render/fog/fog_data.h"
#include "render/lights/lamps.h"

namespace airlight {
namespace {

template <class Source>
bool hasClassicColors(const Source& light) {
    return light.ambient != Color::grey(0) || light.diffuse != Color{} || light.specular != Color{};
}

bool isBody(const Beam& beam) { return beam.role != SkyRole::None; }

}  // namespace

void addLights(Setting& setting, const Scene& scene, const Stage& stage, AssetLibrary& library) {
    Illumination lights = illuminationOf(scene, stage, library);
    for (const Light& lamp : lights.lamps) {
        if (!lamp.ies.empty()) setting.profiles[lamp.ies] = library.profile(lamp.ies);
    }
    limits::require(setting.profiles.size(), limits::profiles, "IES files");
    setting.firmament = lights.firmament;
    setting.beams = std::move(lights.beams);
    setting.lamps = std::move(lights.lamps);
}

std::vector<Setting> inBatches(const Setting& setting) {
    Setting unlit = setting;
    unlit.lamps.clear();
    std::erase_if(unlit.beams, std::not_fn(isBody));
    std::vector<Setting> batches{unlit};
    std::size_t faces = 0;
    for (const Light& lamp : setting.lamps) {
        faces += setting.bounds.empty() ? 0 : facesNeededBy(lamp);
        if (faces > LampMaps::mostFaces) {
            batches.push_back(unlit);
            faces = facesNeededBy(lamp);
        }
        batches.back().lamps.push_back(lamp);
    }
    const std::span others = std::span(setting.beams).subspan(unlit.beams.size());
    for (std::size_t i = 0; i < others.size(); ++i) {
        const std::size_t batch = i / (shared::maxBeams - unlit.beams.size());
        if (batch == batches.size()) batches.push_back(unlit);
        batches[batch].beams.push_back(others[i]);
    }
    const auto gain = static_cast<double>(batches.size());
    for (Setting& batch : batches) {
        for (Light& lamp : batch.lamps) lamp.color = toColor(gain * toVector(lamp.color));
        for (Beam& beam : batch.beams) beam.illuminance *= isBody(beam) ? 1 : gain;
    }
    return batches;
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

void addLightFeatures(Setting& setting, const LampMaps& maps) {
    const auto anyLamp = [&](const auto& holds) { return std::ranges::any_of(setting.lamps, holds); };
    const auto flag = [](bool on) { return on ? 1 : 0; };
    Features& features = setting.features;
    features.bodyCount = static_cast<int>(std::ranges::count_if(setting.beams, isBody));
    features.beamCount = static_cast<int>(setting.beams.size());
    features.lamps = flag(!setting.lamps.empty()) + flag(setting.lamps.size() > shared::lampsPerWord);
    features.lampShadows = flag(!maps.faces.empty());
    features.lampGlow = flag(!setting.fogs.empty() && anyLamp(glowsInFog));
    features.softLamps = flag(anyLamp([](const Light& lamp) { return lamp.shadows && lamp.radius > 0; }));
    features.profiles = flag(!setting.profiles.empty());
    features.classicLights =
        flag(std::ranges::any_of(setting.beams, hasClassicColors<Beam>) || anyLamp(hasClassicColors<Light>) ||
             anyLamp([](const Light& lamp) { return lamp.attenuation || lamp.spotExponent; }));
}

}  // namespace airlight
