// The geometry that sensors are laid on.
#pragma once

#include <airlight/measure.h>
#include <functional>
#include <map>
#include "trace/surface_point.h"

namespace airlight::daylight {

class Site {
public:
    /// All but the library must outlive it.
    Site(const Scene& of, const FlatScene& flat, const RayScene& traced, AssetLibrary& library);

    struct Hit {
        double distance = infinity;
        const Instance* instance = nullptr;
        bool front = true;
    };

    /// Glass counts too.
    Hit firstHit(const Ray& ray, double far = infinity) const;
    /// Within a wall or a piece of furniture.
    bool isInSolid(Vec3 point) const;
    /// Under a roof, and with walls on most sides.
    bool isIndoors(Vec3 point) const;
    /// How far a sensor must stand off a surface there.
    double clearanceAt(Vec3 point) const;
    /// Round the meshes, or with none, round all there is.
    Bounds bounds() const;

    /// With the corners of each triangle, which wind anticlockwise as seen from its front.
    void forEachTriangle(const Instance& instance, const std::function<void(const glm::dmat3&)>& visit) const;
    /// Its shape's, or else its node's.
    std::string nameOf(const Instance& instance) const;

    const Scene& scene;
    const FlatScene& flatScene;
    const RayScene& rays;
    /// Of each [[model]] that shows.
    std::map<std::size_t, std::shared_ptr<const ModelAsset>> models;

private:
    bool isInCupboard(Vec3 point) const;
};

/// Twice its area long.
inline Vec3 areaOf(const glm::dmat3& corners) { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }

/// "up", "south-west" and so on.
std::string facingText(Vec3 normal, double north);

}  // namespace airlight::daylight
