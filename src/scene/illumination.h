// Every light of a scene, with the sun and the moon settled.
#pragma once

#include <airlight/daylight.h>
#include <airlight/diagnostic.h>
#include <airlight/scene.h>

#include <memory>
#include <span>

#include "optics/panorama.h"
#include "scene/night_sky.h"

namespace airlight {

struct Illumination {
    std::vector<DirectionalLight> beams;  ///< The sun and the moon come first. Those that are off are left out.
    std::vector<Light> lamps;             ///< Points and spots.
    NightSky nightSky;
    std::shared_ptr<const Panorama> standardSky;  ///< If the sky is one.

    bool operator==(const Illumination&) const = default;
};

/// A lamp of a model's file.
struct ModelLamp {
    std::size_t model = 0;
    std::string name;
};

/// By its group.
Light dimmed(Light light, const Scene& scene);

/// Through an override, which also loses its keyframes of `hidden`.
void hideLamp(Scene& scene, const ModelLamp& lamp);

/// From a table, a time or a [[light]].
bool hasOwnSun(const Scene& scene);

/// The one of `modelLights` that is the sun, or null. A model's lights have names, and an HDRI's sun has none.
const Light* modelSun(const Scene& scene, std::span<const Light> modelLights);

/// Says so if a model's sun is too dim to be in lux, and is given the real sun's strength; or if a model's
/// directional lamp shines beside another sun.
Warnings doubtsAboutModelSun(const Scene& scene, std::span<const Light> modelLights);

/// Of a scene whose place is settled.
Illumination resolveLights(const Scene& scene, std::span<const Light> modelLights);

/// The sun as a [sun] table, wherever it comes from.
Sun effectiveSun(const Scene& scene, std::span<const Light> modelLights);

/// Points the sun or the moon from true north, whether it is a table, a [[light]] or a model's light. Its strength and
/// colour stay.
void aimBody(Scene& scene, std::span<const Light> modelLights, SkyRole role, Bearing bearing);

}  // namespace airlight
