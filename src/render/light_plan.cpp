#include "render/light_plan.h"

#include <algorithm>

#include "core/limits.h"

namespace airlight {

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

}  // namespace airlight
