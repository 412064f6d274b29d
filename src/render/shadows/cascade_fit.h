// Where shadow maps go. Each covers a sphere, so neither the camera's heading nor the sun's changes its size.
#pragma once

#include "render/geometry/gbuffer_pass.h"

namespace airlight {

struct Sphere {
    Vec3 centre{0};
    double radius = 0;

    bool operator==(const Sphere&) const = default;
};

/// Finest first. The last holds all the meshes.
std::vector<Sphere> fitCascades(const FrameParams& params, VisibleRange visible);

/// The sphere moved across the light by less than a texel, onto a grid that is fixed to the scene.
Sphere snapped(Sphere cascade, const Sphere& scene, const glm::dmat3& lightBasis, int resolution);

}  // namespace airlight
