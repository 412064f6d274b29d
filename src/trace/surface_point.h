// What a ray finds where it meets a surface, with its textures read.
#pragma once

#include "trace/ray_scene.h"

namespace airlight {

/// A material's layers at one point, with their maps read.
struct SurfaceLayers {
    double coat = 0, coatRoughness = 0;
    Vec3 coatNormal{0};
    Vec3 sheen{0};
    double sheenRoughness = 0;
    double translucency = 0;
    Vec3 translucencyColor{1};
    double anisotropy = 0;
    Vec3 tangent{0};  ///< Along which it is rougher.
    double iridescence = 0, filmThickness = 0;
};

struct SurfacePoint {
    const Surface* surface = nullptr;
    Vec3 position{0};
    Vec3 faceNormal{0};  ///< Both face the ray.
    Vec3 normal{0};
    bool front = true;
    double error = 0;  ///< How far off the position may be.
    Vec3 color{1};     ///< These multiply the material's keys.
    Vec3 emission{1};
    Vec3 specular{1};
    double metallic = 1, roughness = 1, transmission = 1;
    double coverage = 1;  ///< The share of rays that meet it and do not pass by.
};

/// A triangle's corners in the world.
glm::dmat3 cornersOf(const RayScene& scene, const Instance& instance, std::uint32_t triangle);

/// Of a mesh, or of the flat scene's terrain. `error` is left at 0.
SurfacePoint surfaceAt(const RayScene& scene, const FlatScene& flatScene, const Ray& ray, const RayHit& hit);

/// Those of a material with no maps.
SurfaceLayers plainLayersAt(const SurfacePoint& point);

/// Of the point that surfaceAt() gave for this hit.
SurfaceLayers layersAt(const RayScene& scene, const RayHit& hit, const SurfacePoint& point);

/// Filtered, from the top level.
glm::dvec4 sampled(const Bitmap& bitmap, const TextureSampling& sampling, Vec2 uv, bool srgb);

}  // namespace airlight
