// What one ray meets. Clusters' boxes make this quick enough for a pointer, with nothing to rebuild after an edit.
#pragma once

#include "assets/flat_scene.h"
#include "optics/viewpoint.h"

namespace airlight {

struct Hit {
    const Instance* instance = nullptr;  ///< Null for the ground.
    double distance = infinity;
    Vec3 point{0};
    Vec3 normal{0, 1, 0};  ///< Of any length, and to either side.
};

/// Brings `nearest` to where the ray meets the instance, if that is nearer. It leaves the point unset.
void pickIn(const Instance& instance, Cull cull, const Ray& ray, Hit& nearest);

/// Culled faces are passed through, as the camera does.
std::optional<Hit> pick(const FlatScene& flatScene, std::optional<double> ground, const Ray& ray);

}  // namespace airlight
