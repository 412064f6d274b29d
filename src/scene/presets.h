// Ready-made times of day and weather.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/scene.h>

#include <span>
#include <string_view>

#include "scene/illumination.h"

namespace airlight::presets {

std::span<const std::string_view> names();

struct Landscape {
    Bounds bounds;
    std::optional<double> medianGround;  ///< Half of the terrain lies below this height.
    std::optional<double> lowestGround;  ///< And none below this.
    std::vector<ModelLamp> parallelLamps;
};

/// Replaces the sun, moon, sky, clouds, fog and exposure, and fits the fog to the landscape. Fails on an unknown name.
/// If keyframes or lights go with them, it returns one warning that names those.
Warnings apply(Scene& scene, std::string_view name, const Landscape& landscape);

/// All that a preset holds.
void copyLighting(const Scene& from, Scene& to);

/// Unset unless it is the name of one of the user's own, or of a scene file.
std::optional<Scene> loadOwn(std::string_view name);

}  // namespace airlight::presets
