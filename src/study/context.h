// A study's context, which is the geometry that shades, and the sensors at which it counts the sun.
#pragma once

#include <airlight/study.h>

#include "trace/ray_scene.h"

namespace airlight::study {

struct Sensor {
    Vec3 position{0};
    glm::vec3 normal{0};  ///< 0 takes sun from every side.
    glm::vec3 color{1};
    float distance = 0;  ///< Infinite for sky.
    bool outlined = false;

    bool isSky() const { return std::isinf(distance); }
};

/// A sensor for each pixel, from the top.
struct SensorGrid {
    Viewpoint eye;
    Size size;
    std::vector<Sensor> sensors;
};

class Context {
public:
    /// Of a frozen scene. A plan stands on the ground, even if the scene has none.
    Context(const Scene& scene, StudyView view, AssetLibrary& library);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// What the view sees first; or the points of a level plane, with the walls that cut it outlined.
    SensorGrid sensorGrid(Size size, std::optional<double> plane) const;

    /// Lifted just clear of a surface that it may lie on.
    Sensor sensorAt(const Point& point) const;

    bool buries(const Point& point) const;

    /// For up to 64 sensors near each other, what is left of the sun's light at each.
    void light(std::span<const Sensor* const> sensors, Vec3 toSun, std::span<float> shares) const;

private:
    Viewpoint planOf(double aspect) const;
    Sensor seenAlong(const Ray& ray, double near) const;
    double clearanceAt(Vec3 point) const;
    Vec3 startOf(const Sensor& sensor, Vec3 toSun) const;
    void outline(SensorGrid& grid, bool onPlane) const;

    Scene scene_;
    StudyView view_;
    FlatScene flatScene_;
    RayScene rays_;
    std::optional<double> ground_;
    std::optional<double> opaqueGround_;  ///< The scene's own, and not one that a plan adds.
};

/// Calls `visit` with the pixels of each tile of 8x8 that show a sensor, on all cores. It reports between bands of
/// tiles.
void forEachTile(const SensorGrid& grid, const Progress& progress,
                 const std::function<void(std::span<const Sensor* const>)>& visit);

}  // namespace airlight::study
