#include "optics/cloud_tracker.h"
#include "optics/cloud_noise.h"

namespace airlight {

namespace {

/// Where a t^2 + 2 b t + c is negative, for a positive a.
Vec2 spanBetweenRoots(double a, double b, double c) {
    const double discriminant = (b * b) - (a * c);
    if (discriminant <= 0) return Vec2(infinity);
    const double stable = -b - std::copysign(std::sqrt(discriminant), b);
    return {glm::min(stable / a, c / stable), glm::max(stable / a, c / stable)};
}

double levelSlopeOf(const shared::CloudShape& shape) {
    const auto slopesOf = [](glm::vec4 x, glm::vec4 z) { return 6.0F * glm::sqrt(x * x + z * z); };
    const glm::vec4 warp = slopesOf(shape.warpX, shape.warpZ) * shape.planU.w;
    const glm::vec4 pulse = slopesOf(shape.pulseX, shape.pulseZ) * shape.pulse;
    const float uv = glm::max(glm::length(glm::vec2(shape.planU)), glm::length(glm::vec2(shape.planV))) +
                     glm::length(glm::vec2(warp.x + warp.y, warp.z + warp.w));
    const float plan = (uv * shared::cloudPlanSide * cloudPlans().steepest) + pulse.x + pulse.y + pulse.z + pulse.w;
    return (plan * shape.gain * shape.tallest) + (20 / shape.reach);
}

}  // namespace

CloudTracker::CloudTracker(const PlacedCloud& cloud, Vec3 eye)
    : shape_(cloud.shapeFrom(eye, eye.y)),
      eye_(eye),
      mostBillow_(std::abs(shape_.billows) * (shape_.billows > 0 ? cloudBillows().most : -cloudBillows().least)),
      levelSlope_(levelSlopeOf(shape_)) {}

std::array<Vec2, 2> CloudTracker::spansOf(const Ray& fromEye, double far) const {
    const auto& [from, along] = fromEye;
    const double curvature = shape_.curvature;
    const Vec3 up(from.x * curvature, 1 + ((from.y + eye_.y) * curvature), from.z * curvature);
    const double y = from.y + eye_.y;
    const double shell = (y * (2 + (curvature * y))) + (from.x * up.x) + (from.z * up.z);
    const auto under = [&](double height) {
        return spanBetweenRoots(curvature, glm::dot(up, along), shell - (height * (2 + (curvature * height))));
    };
    const Vec2 offset = Vec2(from.x, from.z) - Vec2(shape_.centre);
    const Vec2 level(along.x, along.z);
    const Vec2 near = spanBetweenRoots(glm::dot(level, level) + 1e-30, glm::dot(offset, level),
                                       glm::dot(offset, offset) - (1.0 * shape_.reach * shape_.reach));
    const Vec2 outer = under(shape_.base + shape_.thickness);
    const Vec2 inner = under(shape_.base);
    const Vec2 whole(std::max({outer.x, near.x, 0.0}), std::min({outer.y, near.y, far}));
    return {Vec2(whole.x, glm::min(inner.x, whole.y)), Vec2(glm::max(inner.y, whole.x), whole.y)};
}

double CloudTracker::steepestAlong(const Ray& fromEye, Vec2 span) const {
    const Vec3 along = fromEye.direction;
    const double climb = std::abs(along.y) + ((glm::length(fromEye.origin) + span.y) * shape_.curvature);
    // The clearance leaves out the underside, whose steepness would make every leap short.
    return (levelSlope_ * std::sqrt((along.x * along.x) + (along.z * along.z))) +
           (climb * 1.5 / ((1 - shape_.waist) * shape_.thickness));
}

CloudTracker::Sample CloudTracker::sampleAt(glm::vec3 fromEye) const {
    using namespace shared;
    const float fade = cloudFade(shape_, fromEye);
    if (shape_.fill == 1 && fade == 0) return {1, 0};
    const float height = heightOverPlanet(fromEye, shape_.originY, shape_.curvature);
    const float level = glm::clamp((height - shape_.base) / shape_.thickness, 0.0F, 1.0F);
    const float stature = cloudStature(shape_, cloudPlanValue(shape_, fromEye), fade);
    const float mostFine = mostBillow_ * shape_.fineBillows;
    const float clearance = cloudProfile(shape_, glm::max(level, shape_.waist)) - stature - mostBillow_ - mostFine;
    if (clearance > 0) return {cloudDensity(shape_, 0, fade), shape_.fill > 0 ? 0 : clearance};
    const glm::vec3 place = cloudBillowPlace(shape_, fromEye, height);
    float depth = stature - cloudProfile(shape_, level) + (shape_.billows * cloudBillowAt(place));
    if (depth + mostFine > 0) depth += shape_.billows * cloudFineBillowAt(shape_, place);
    return {cloudDensity(shape_, frayed(shape_, depth, level), fade), 0};
}

double CloudTracker::extinctionAt(Vec3 point) const {
    const float height = shared::heightOverPlanet(point - eye_, shape_.originY, shape_.curvature);
    const bool inside = height > shape_.base && height < shape_.base + shape_.thickness;
    return inside ? shape_.extinction * sampleAt(point - eye_).density : 0;
}

double CloudTracker::opticalDepth(const Ray& ray) const {
    const Ray fromEye{ray.origin - eye_, ray.direction};
    double sum = 0;
    for (const Vec2 span : spansOf(fromEye, infinity)) {
        if (span.x >= span.y) continue;
        const int steps = static_cast<int>(glm::clamp(40 * (span.y - span.x) / shape_.thickness, 1.0, 400.0));
        const double stride = (span.y - span.x) / steps;
        for (int i = 0; i < steps; ++i)
            sum += stride * sampleAt(fromEye.origin + (span.x + ((i + 0.5) * stride)) * ray.direction).density;
    }
    return sum * shape_.extinction;
}

double cloudTransmittance(std::span<const PlacedCloud> clouds, const Ray& ray) {
    double depth = 0;
    for (const PlacedCloud& cloud : clouds) depth += CloudTracker(cloud, ray.origin).opticalDepth(ray);
    return std::exp(-depth);
}

}  // namespace airlight
