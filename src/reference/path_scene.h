// A scene, ready for paths: what a ray meets, and how much light gets from one place to another.
#pragma once

#include "optics/water.h"
#include "reference/air.h"
#include "reference/clouds.h"
#include "reference/fog_tracker.h"
#include "reference/lamp.h"
#include "reference/light_tree.h"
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

/// What is left of a light.
struct Transmittance {
    Vec3 share{0};
    bool unbent = false;  ///< It went straight through glass or water, so no path could have found it.
};

class PathScene {
public:
    /// A shadow catcher needs the scene without its meshes, and then without its ground and fog too.
    enum class Part : std::uint8_t { Whole, Ground, Sky };

    PathScene(const Scene& source, AssetLibrary& library, Part part = Part::Whole);
    PathScene(const PathScene&) = delete;
    PathScene& operator=(const PathScene&) = delete;

    /// Only the camera's rays obey `cull`, and see what casts no shadow.
    Meeting meet(const Ray& ray, double near, bool fromCamera) const;

    /// Through fog and, if the light casts shadows, surfaces; but not clouds. No path finds a point or the sun, so
    /// their light goes straight through glass and water, which stop the rest.
    Transmittance transmittance(const Ray& ray, double far, bool shadows, bool findable, Sampler& sampler) const;

    bool isUnderWater(Vec3 point) const { return water && point.y < water->height; }

    std::span<const FogTracker> fogsAt(Vec3 point) const { return isUnderWater(point) ? waterFog_ : fogs; }

    /// What the water itself leaves of a ray that starts in it.
    Vec3 unabsorbed(const Ray& ray, double distance) const {
        return isUnderWater(ray.origin) ? glm::exp(-water->absorption * glm::min(distance, 1e12)) : Vec3(1);
    }

    bool isWater(const SurfacePoint& point) const { return point.surface == &waterSurface_; }
    bool catchesShadows(const SurfacePoint& point) const {
        return point.surface == &ground_ && scene.ground.shadowCatcher;
    }

    /// Gives the water's surface its waves. After a rough bounce they are all roughness.
    void addWaves(SurfacePoint& point, Vec3 direction, bool showsImage) const;

    Shading shadingOf(const Surface& surface) const { return scene.render.shading.value_or(surface.material.shading); }

    /// Null if light does not come from there.
    const Emitter* emitterAt(const RayHit& hit) const;

    /// Puts out the sun, the moon, the lamps and all that glows.
    void keepOnlySky();

private:
    /// As it stands with all its meshes.
    const FlatScene whole_;

public:
    const Scene scene;
    const FlatScene flatScene;
    const Viewpoint eye;
    const RayScene rays;
    const std::optional<PlacedWater> water;
    const Surround surround;
    std::optional<Air> air;
    std::vector<FogTracker> fogs;
    Clouds clouds;
    std::vector<DirectionalLight> beams;
    NightSky nightSky;
    std::vector<Lamp> lamps;
    std::vector<const Lamp*> ambientLamps;
    std::vector<Emitter> emitters;
    LightTree lampTree, emitterTree;
    bool hasAreaLights = false;
    bool glows = true;
    std::unique_ptr<const PathScene> withoutMeshes, backdrop;  ///< Of a shadow catcher.

private:
    double distanceToGround(const Ray& ray) const;
    double distanceToWater(const Ray& ray) const;
    Meeting meetMesh(const Ray& ray, Vec2 stretch, bool fromCamera) const;
    Meeting meetPlanes(const Ray& ray, double near, bool fromCamera) const;
    Vec3 throughMedia(const Ray& ray, double far, Sampler& sampler) const;
    RayHit nearest(const Ray& ray, Vec2 stretch, bool fromCamera) const;
    void addLamps(const std::vector<Light>& lights, AssetLibrary& library);
    void addEmitters();

    Vec3 origin_;
    std::vector<double> extents_;  ///< Of each instance.
    std::optional<double> groundHeight_;
    Surface ground_, waterSurface_{.material = waterSurfaceMaterial()};
    std::vector<FogTracker> waterFog_;
    std::vector<Surface> lampFaces_;
    std::map<const Instance*, std::size_t> firstEmitters_;
};

/// What passes a surface without turning.
Vec3 passingAt(const SurfacePoint& point, Vec3 transmitted);

}  // namespace airlight::reference
