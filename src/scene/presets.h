// Ready-made times of day and weather.
#pragma once

#include <airlight/scene.h>

#include <span>
#include <string_view>

#include "core/math.h"

namespace airlight::presets {

std::span<const std::string_view> names();

/// Replaces the sun, sky, fog and exposure, and fits the fog to `bounds`. Fails on an unknown name.
void apply(Scene& scene, std::string_view name, const Bounds& bounds);

}  // namespace airlight::presets
