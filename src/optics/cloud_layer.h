// What a [[cloud]] table means.
#pragma once

#include <airlight/scene.h>
#include <span>
#include "core/math.h"
#include "optics/cloud_shape.h"

namespace airlight {

/// With every key that its kind gives written out.
Cloud withDefaults(Cloud cloud);

/// What meets a layer's cover and optical depth.
struct CloudFit {
    double threshold = 0, extinction = 0;
    double reflectance = 0;  ///< Of even light, as a mean over the plan.

    bool operator==(const CloudFit&) const = default;
};

/// A layer at one moment.
struct PlacedCloud : Cloud {
    PlacedCloud(const Cloud& cloud, const Sky& sky, double atSeconds);

    double top() const { return *base + *thickness; }

    /// How far it reaches round an eye at this y.
    double reachFrom(double eyeY) const;

    /// The planet's top is under `origin`.
    shared::CloudShape shapeFrom(Vec3 origin, double eyeY) const;

    bool operator==(const PlacedCloud&) const = default;

    double seconds;
    double curvature;
    CloudFit fit;
};

/// Those that show, from the lowest up.
std::vector<PlacedCloud> placeClouds(std::span<const Cloud> clouds, const Sky& sky, double seconds);

inline double anisotropyOf(const shared::CloudShape& shape) { return glm::dot(shape.lobeWeights, shape.lobes); }

}  // namespace airlight
