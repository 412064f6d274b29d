#include "scene/classic.h"

namespace airlight {

Conventions conventionsOf(const RenderSettings& settings) {
    if (!settings.classic) return {};
    return {
        .decodesSrgb = false, .hasSurroundings = false, .simplifiesMeshes = false, .pbr = Shading::Phong, .white = 1};
}

Illumination classicLightsOf(const Scene& scene, std::vector<Light> modelLights) {
    std::vector<Light> lights = std::move(modelLights);
    lights.insert(lights.begin(), scene.lights.begin(), scene.lights.end());
    for (Light& light : lights) {
        if (light.ies.empty()) light.intensity = light.intensity.value_or(1);
        light.color = toColor(pi * toVector(light.color));
        light.shadows = false;
        light.atmosphere = SkyRole::None;
    }
    return resolveLights({.sun = Sun{.illuminance = 0}}, lights);
}

}  // namespace airlight
