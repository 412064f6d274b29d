// Lamps that stand inside a mesh, as a model's do inside their bulbs and shades.
#pragma once

#include "assets/flat_scene.h"

namespace airlight {

/// A lamp in a glowing bulb or shade takes its radius, within which nothing casts a shadow.
void fitLampsToBulbs(std::vector<Light>& lamps, const FlatScene& flatScene);

/// Names the lamps that a small opaque mesh shuts in, away from the camera.
Warnings doubtsAboutLamps(std::span<const Light> lamps, const FlatScene& flatScene, Vec3 camera);

}  // namespace airlight
