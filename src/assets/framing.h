// Fills in what [camera] leaves unset, from the models' cameras and the scene's bounds.
#pragma once

#include <span>

#include "assets/flat_scene.h"
#include "optics/viewpoint.h"

namespace airlight {

Viewpoint resolveCamera(const Scene& scene, const FlatScene& flatScene, double aspect);

/// Whether what the camera leaves unset comes from the scene's bounds, and not from a model's camera.
bool framesItself(const Camera& camera, const FlatScene& flatScene);

/// Moves the viewpoint, without turning it, so that the instances fill the picture about `target`.
void frame(Viewpoint& view, std::span<const Instance> instances, Vec3 target);

}  // namespace airlight
