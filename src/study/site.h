// A scene's geometry as a study sees it, and which of its points the sun reaches.
#pragma once

#include <airlight/study.h>

#include "trace/ray_scene.h"

namespace airlight::study {

struct Spot {
    Vec3 position{0};
    glm::vec3 normal{0};  ///< 0 takes sun from every side.
    glm::vec3 color{1};
    float distance = 0;  ///< Infinite for sky.
    bool outlined = false;

    bool isSky() const { return std::isinf(distance); }
};

/// A spot for each pixel, from the top.
struct Survey {
    Viewpoint eye;
    Size size;
    std::vector<Spot> spots;
};

class Site {
public:
    /// Of a frozen scene. A plan stands on the ground, even if the scene has none.
    Site(const Scene& scene, StudyView view, AssetLibrary& library);
    Site(const Site&) = delete;
    Site& operator=(const Site&) = delete;

    /// What the view sees first; or the points of a level plane, with the walls that cut it outlined.
    Survey survey(Size size, std::optional<double> plane) const;

    /// Lifted just clear of a surface that it may lie on.
    Spot spotOf(const Point& point) const;

    bool buries(const Point& point) const;

    /// For up to 64 spots near each other, what is left of the sun's light at each.
    void light(std::span<const Spot* const> spots, Vec3 toSun, std::span<float> shares) const;

private:
    Viewpoint planOf(double aspect) const;
    Spot seenAlong(const Ray& ray, double near) const;
    double clearanceAt(Vec3 point) const;
    Vec3 startOf(const Spot& spot, Vec3 toSun) const;
    void outline(Survey& survey, bool onPlane) const;

    Scene scene_;
    StudyView view_;
    FlatScene flatScene_;
    RayScene rays_;
    std::optional<double> ground_;
    std::optional<double> opaqueGround_;  ///< The scene's own, and not one that a plan adds.
};

/// Calls `visit` with the pixels of each tile of 8x8 that show a spot, on all cores. It reports between bands of tiles.
void forEachTile(const Survey& survey, const Progress& progress,
                 const std::function<void(std::span<const Spot* const>)>& visit);

}  // namespace airlight::study
