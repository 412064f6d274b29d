// A camera with nothing left unset, and its rays. LoadedScene::viewpoint() gives a scene's.
#pragma once

#include <airlight/math.h>
#include <airlight/scene.h>

namespace airlight {

struct Ray {
    Vec3 origin, direction;
};

struct Viewpoint {
    Vec3 position{0};
    glm::dmat3 basis{1};  ///< Right, up and back.
    Projection projection = Projection::Perspective;
    double fov = 40;     ///< Degrees, vertical.
    double height = 10;  ///< Metres, if orthographic.
    double near = 0.01;
    double aspect = 1;
    double shift = 0;      ///< Picture heights, upward.
    double north = 0;      ///< Degrees, clockwise from -Z.
    double sideShift = 0;  ///< Picture widths, rightward.
    Vec2 span{1};          ///< The share of a whole panorama that it shows.
    double aperture = 0;   ///< The lens's diameter, in metres.
    double focus = 10;

    Vec3 forward() const { return -basis[2]; }

    /// In axes whose -Z is true north.
    glm::dmat3 compassBasis() const { return rotationFromDegrees({0, north, 0}) * basis; }

    /// Half the picture's width and height: at unit depth, or in metres if orthographic.
    glm::dvec2 halfExtent() const;

    /// From the axis to the middle of the picture, in half extents.
    Vec2 offCentre() const { return {2 * sideShift, 2 * shift}; }

    /// From the axis to the picture's farthest corner, in the same measure.
    double cornerReach() const { return glm::length(halfExtent() * (1.0 + glm::abs(offCentre()))); }

    /// The part of the picture within `half` of `centre`, both as rayThrough() measures.
    Viewpoint cropped(Vec2 centre, Vec2 half) const;

    /// As seen from a point of the unit disc that stands for the lens. What is in focus stays where it is.
    Viewpoint throughLens(Vec2 place) const;

    /// In metres, on a frame 36 mm wide.
    double focalLength() const { return 0.018 / halfExtent().x; }

    /// `screen` runs from (-1, -1) at the bottom left to (1, 1).
    Ray rayThrough(glm::dvec2 screen) const;

    /// The inverse, for what lies this far from the camera's position. Unset if that is behind it.
    std::optional<Vec2> screenOf(Vec3 offset) const;

    /// How far along one of those rays the near plane lies.
    double nearAlong(const Ray& ray) const {
        return projection == Projection::Perspective ? near / glm::dot(ray.direction, forward()) : near;
    }

    bool operator==(const Viewpoint&) const = default;
};

/// A [camera] that gives this view, with its target `focusDistance` ahead.
Camera cameraOf(const Viewpoint& view, double focusDistance);

}  // namespace airlight
