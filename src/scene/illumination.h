// Every light of a scene, with the sun and the moon settled.
#pragma once

#include <airlight/scene.h>

#include <span>

#include "scene/firmament.h"

namespace airlight {

struct Illumination {
    std::vector<Beam> beams;   ///< The sun and the moon come first. Those that are off are left out.
    std::vector<Light> lamps;  ///< Points and spots.
    Firmament firmament;

    bool operator==(const Illumination&) const = default;
};

/// Of a scene whose place is settled.
Illumination resolveLights(const Scene& scene, std::span<const Light> modelLights);

/// The [[light]] that is the sun or the moon, or null.
const Light* lightInRole(const Scene& scene, SkyRole role);

/// The sun as a [sun] table, wherever it comes from.
Sun effectiveSun(const Scene& scene, std::span<const Light> modelLights);

/// Points the sun or the moon from true north, whether it is a table, a [[light]] or a model's light. Its strength and
/// colour stay.
void aimBody(Scene& scene, std::span<const Light> modelLights, SkyRole role, Bearing bearing);

}  // namespace airlight
