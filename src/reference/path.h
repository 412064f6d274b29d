// Follows one path from the camera, through air, fog and surfaces, until roulette ends it.
#pragma once

#include "reference/world.h"

namespace airlight::reference {

/// The path's light is `behind` + `inscatter`.
struct PathResult {
    Vec3 behind{0};  ///< From the opaque surface or the sky, as it reaches the camera.
    Vec3 inscatter{0};
    Vec3 transmittance{0};
    Vec3 normal{0}, albedo{0};
    double coverage = 0;
    double distance = infinity;  ///< To the last surface that the camera's ray came to.
};

/// `white` is the luminance of unlit white that follows the exposure.
/// `beyond` is the pixel's part of the firmament.
PathResult tracePath(const World& world, const Ray& fromCamera, double white, Vec3 beyond, Sampler& sampler);

}  // namespace airlight::reference
