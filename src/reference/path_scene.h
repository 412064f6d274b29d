// A scene, ready for paths: what a ray meets, and how much light gets from one place to another.
#pragma once

#include "reference/air.h"
#include "reference/fog_tracker.h"
#include "reference/light_tree.h"
#include "reference/punctual_light.h"
#include "reference/surround.h"
#include "trace/surface_point.h"

namespace airlight::reference {

struct Emitter {
    const Instance* instance;
    std::uint32_t triangle;
    double area;
};

struct Meeting {
    RayHit hit;                         ///< The ground has a distance, and no instance.
    std::optional<SurfacePoint> point;  ///< Unset for none.
};

class PathScene {
public:
    PathScene(const Scene& source, AssetLibrary& library);
    PathScene(const PathScene&) = delete;
    PathScene& operator=(const PathScene&) = delete;

    /// Only the camera's rays obey `cull`, and see what casts no shadow.
    Meeting meet(const Ray& ray, double near, bool fromCamera) const;

    /// Through fog and, if the light casts shadows, surfaces.
    Vec3 transmittance(const Ray& ray, double far, bool shadows, Sampler& sampler) const;

    Shading shadingOf(const Surface& surface) const { return scene.render.shading.value_or(surface.material.shading); }

    /// Null if light does not come from there.
    const Emitter* emitterAt(const RayHit& hit) const;

    const Scene scene;
    const FlatScene flatScene;
    const Viewpoint eye;
    const RayScene rays;
    const Surround surround;
    std::optional<Air> air;
    std::vector<FogTracker> fogs;
    std::vector<DirectionalLight> beams;
    NightSky nightSky;
    std::vector<PunctualLight> lamps;
    std::vector<const PunctualLight*> ambientLamps;
    std::vector<Emitter> emitters;
    LightTree lampTree, emitterTree;

private:
    double distanceToGround(const Ray& ray) const;
    RayHit nearest(const Ray& ray, Vec2 stretch, bool fromCamera) const;
    void addLamps(const std::vector<Light>& lights, AssetLibrary& library);
    void addEmitters();

    Vec3 origin_;
    std::vector<double> extents_;  ///< Of each instance.
    std::optional<double> groundHeight_;
    Surface ground_;
    std::map<const Instance*, std::size_t> firstEmitters_;
};

/// What passes a surface without turning.
Vec3 passingAt(const SurfacePoint& point, Vec3 transmitted);

}  // namespace airlight::reference
