#include "render/shadows/cascade_fit.h"

#include <cmath>

namespace airlight {
namespace {

constexpr int mostNearCascades = shared::maxCascades - 1;
constexpr double filterMargin = 1.12;

/// The smallest sphere on the view's axis that holds the view between two distances.
Sphere sphereRound(const Viewpoint& eye, double near, double far) {
    if (eye.projection == Projection::Equirect) return {eye.position, far};
    const double corner = eye.cornerReach();
    if (eye.projection == Projection::Orthographic) {
        return {eye.position + eye.forward() * (near + far) / 2.0, std::hypot(corner, (far - near) / 2)};
    }
    const double cosine = 1 / std::hypot(1, corner);
    const double along = glm::min((near + far) / (2 * cosine), far * cosine);
    return {eye.position + eye.forward() * along,
            std::sqrt((far * far) - (2 * far * along * cosine) + (along * along))};
}

/// Distances are fixed powers, so a moving camera gains and loses cascades but never rescales them.
std::vector<double> splitsOf(const Viewpoint& eye, VisibleRange visible, double splitRatio) {
    std::vector<double> splits;
    if (eye.projection == Projection::Orthographic) {
        const double least =
            glm::max(2 * eye.cornerReach(), (visible.farthest - visible.nearest) / (mostNearCascades - 1));
        const double stride = std::exp2(std::ceil(std::log2(least)));
        splits.push_back(std::floor(visible.nearest / stride) * stride);
        while (splits.back() < visible.farthest) splits.push_back(splits.back() + stride);
        return splits;
    }
    const double first = std::ceil(std::log(1.3 * glm::max(visible.nearest, eye.near)) / std::log(splitRatio));
    splits = {0, std::pow(splitRatio, first)};
    while (splits.back() < visible.farthest) splits.push_back(splits.back() * splitRatio);
    return splits;
}

}  // namespace

std::vector<Sphere> fitCascades(const FrameParams& params, VisibleRange visible) {
    // Tiles share those of the whole picture.
    const Viewpoint eye = params.wholeView.value_or(params.viewpoint);
    const Sphere scene{params.meshBounds.centre(), params.meshBounds.radius() * filterMargin};
    if (params.water || (params.ground && eye.position.y > params.ground->height)) {
        const double above = std::abs(eye.position.y - params.floor());
        visible = {glm::min(visible.nearest, above),
                   glm::max(visible.farthest, params.meshBounds.farthestFrom(eye.position))};
    }
    if (params.bounds != params.meshBounds) {
        // The terrain that takes their shadows may come as near as the meshes are small.
        const double farthest = params.meshBounds.farthestFrom(eye.position);
        visible = {glm::min(visible.nearest, farthest / 10), glm::max(visible.farthest, farthest)};
    }
    std::vector<Sphere> cascades;
    const std::vector<double> splits =
        visible.farthest > 0 ? splitsOf(eye, visible, params.quality.cascadeRatio) : std::vector<double>();
    for (std::size_t i = 1; i < splits.size(); ++i) {
        Sphere cascade = sphereRound(eye, splits[i - 1], splits[i]);
        // Sizes step by root 2, so a zoom seldom changes one.
        cascade.radius = std::exp2(std::ceil(2 * std::log2(cascade.radius * filterMargin)) / 2);
        if (cascade.radius < 0.7 * scene.radius) cascades.push_back(cascade);
    }
    // With too many, every other one of the farthest goes: their detail matters least.
    for (std::size_t kept = 1; cascades.size() > mostNearCascades; ++kept) {
        cascades.erase(cascades.end() - static_cast<std::ptrdiff_t>(std::min<std::size_t>(kept, mostNearCascades)));
    }
    cascades.push_back(scene);
    return cascades;
}

Sphere snapped(Sphere cascade, const Sphere& scene, const glm::dmat3& lightBasis, int resolution) {
    const double texel = 2 * cascade.radius / resolution;
    const glm::dvec2 across = glm::round(glm::dvec2((cascade.centre - scene.centre) * lightBasis) / texel) * texel;
    return {scene.centre + lightBasis * Vec3(across, 0), cascade.radius};
}

}  // namespace airlight
