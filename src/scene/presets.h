// Ready-made times of day and weather.
#pragma once

#include <airlight/scene.h>

#include <span>
#include <string_view>

#include "core/math.h"

namespace airlight::presets {

std::span<const std::string_view> names();

struct Landscape {
    Bounds bounds;
    std::optional<double> medianGround;  ///< Half of the terrain lies below this height.
};

/// Replaces the sun, moon, sky, fog and exposure, and fits the fog to the landscape. Fails on an unknown name.
void apply(Scene& scene, std::string_view name, const Landscape& landscape);

}  // namespace airlight::presets
