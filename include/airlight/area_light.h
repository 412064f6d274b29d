// The shape of a lamp that has a size: a rect, a disc or a tube.
#pragma once

#include <airlight/view.h>

namespace airlight {

inline bool hasArea(const Light& light) { return light.kind >= LightKind::Rect; }

/// A rect or a disc shines from its front alone, and a tube all round, but not from its ends.
struct AreaLight {
    explicit AreaLight(const Light& light);

    double area() const;

    /// As seen square on.
    double outlineArea() const { return kind == LightKind::Tube ? area() / pi : area(); }

    Bounds bounds() const;

    struct SurfacePoint {
        Vec3 position, normal;
    };

    /// Spreads the unit square evenly over it.
    SurfacePoint pointAt(Vec2 u) const;

    /// The distance to its shining side, or infinity.
    double distanceAlong(const Ray& ray) const;

    Vec3 normalAt(Vec3 point) const;

    LightKind kind;
    Vec3 centre;
    glm::dmat3 axes;  ///< Along its width, its height or length, and out of its front.
    Vec2 half;
};

/// The lamp's luminance, times its colour.
Vec3 radianceOf(const Light& light);

}  // namespace airlight
