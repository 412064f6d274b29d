#include "render/gi/cache/fog_flights.h"

#include <algorithm>
#include <cmath>

namespace airlight::gi {
namespace {

constexpr int mostSteps = 96;

/// Farther along a ray, only the mean of the noise matters.
constexpr int detailedSteps = 5;

constexpr double opaque = 12;

Vec2 spanIn(const Bounds& box, Vec3 from, Vec3 along, double far) {
    const Vec3 perMetre = 1.0 / glm::mix(along, Vec3(1e-30), glm::equal(along, Vec3(0)));
    const Vec3 a = (box.low - from) * perMetre;
    const Vec3 b = (box.high - from) * perMetre;
    return {glm::max(largest(glm::min(a, b)), 0.0), glm::min(-largest(-glm::max(a, b)), far)};
}

/// The stretch that can hold any of the fog.
Vec2 spanOf(const PlacedFog& fog, const Bounds& box, const Ray& ray, double far) {
    if (fog.kind == FogKind::HalfSpace) {
        const Vec3 up = glm::normalize(fog.normal);
        const double height = glm::dot(ray.origin - Vec3(0, fog.height, 0), up);
        return spanIn({Vec3(-infinity), {infinity, 0, infinity}}, Vec3(height), Vec3(glm::dot(ray.direction, up)), far);
    }
    const Vec2 span = spanIn(box, ray.origin, ray.direction, far);
    if (fog.kind != FogKind::Volume || span.x >= span.y) return span;
    return spanIn({Vec3(-0.5), Vec3(0.5)}, transformPoint(fog.boxFromWorld, ray.origin),
                  glm::dmat3(fog.boxFromWorld) * ray.direction, far);
}

}  // namespace

FogFlights::FogFlights(const std::vector<TurningFog>& fogs) {
    for (const TurningFog& fog : fogs) shapes_.push_back(shapeOf(fog));
}

FogFlights::Shape FogFlights::shapeOf(const TurningFog& turning) {
    const PlacedFog& fog = turning.fog;
    Shape shape{turning, {Vec3(-infinity), Vec3(infinity)}, {0, 1, 0}, infinity};
    switch (fog.kind) {
        case FogKind::Height:
            shape.box.high.y = fog.height + (fog.scaleHeight * std::log1p(1e3 * fullExtinction(fog) * fog.scaleHeight));
            shape.box.high.y = glm::min(shape.box.high.y, turning.ceiling);
            shape.detail = fog.scaleHeight / 2;
            break;
        case FogKind::HalfSpace:
            shape.up = glm::normalize(fog.normal);
            if (fog.ramp > 0) shape.detail = std::sqrt(fog.ramp / fullExtinction(fog)) / 3;
            break;
        case FogKind::Layer:
            shape.box.low.y = fog.bottom;
            shape.box.high.y = fog.top + fog.billow();
            if (fog.softness > 0) shape.detail = glm::max(fog.softness / 2, (fog.top - fog.bottom) / 12);
            break;
        case FogKind::Volume:
            shape.box = fog.bounds();
            shape.up = Vec3(0);
            if (fog.softness > 0 || fog.shape != VolumeShape::Box) shape.detail = largest(fog.extents()) / 12;
    }
    if (fog.texture) shape.detail = glm::min(shape.detail, largest(fog.extents()) / 32);
    return shape;
}

FogFlights::Flight FogFlights::march(const Shape& shape, const Ray& ray, double far, double& depth) {
    const PlacedFog& fog = shape.turning.fog;
    const Vec2 span = spanOf(fog, shape.box, ray, glm::min(far, fog.kind == FogKind::Volume ? far : fogReach));
    const double rate = shape.up == Vec3(0) ? 1 : std::abs(glm::dot(shape.up, ray.direction));
    const double smoothStride = shape.detail / glm::max(rate, 1e-9);
    double stride = fog.noise ? glm::min(smoothStride, fog.noise->scale / 3) : smoothStride;
    double near = span.x;
    for (int step = 1; near < span.y; ++step) {
        const double end = step == mostSteps ? span.y : glm::min(near + stride, span.y);
        const Vec3 middle = ray.origin + (near + end) / 2 * ray.direction;
        const bool detailed = fog.texture || step <= detailedSteps;
        const double extinction =
            (1 - shape.turning.forwardShare) * (detailed ? fog.extinctionAt(middle) : fog.smoothExtinctionAt(middle));
        if (extinction * (end - near) > depth) return {near + (depth / extinction), &shape.turning, extinction};
        depth -= extinction * (end - near);
        near = end;
        if (!detailed) stride = glm::max(1.25 * stride, smoothStride);
    }
    return {};
}

FogFlights::Flight FogFlights::fly(const Ray& ray, double far, double share) const {
    Flight first;
    for (const Shape& shape : shapes_) {
        double depth = -std::log1p(-share);
        if (const Flight flight = march(shape, ray, glm::min(far, first.distance), depth); flight.fog != nullptr)
            first = flight;
        // Each fog needs a number of its own.
        share = glm::fract((share * 1021) + std::numbers::phi);
    }
    return first;
}

std::pair<FogFlights::Flight, double> FogFlights::pointAlong(const Ray& ray, double far, double share) const {
    std::vector<double> sums{0};
    for (const Shape& shape : shapes_) {
        double left = opaque;
        const bool stops = march(shape, ray, far, left).fog != nullptr;
        sums.push_back(sums.back() - std::expm1(stops ? -opaque : left - opaque));
    }
    if (sums.back() == 0) return {};
    const auto chosen = std::ranges::upper_bound(sums, share * sums.back()) - sums.begin() - 1;
    double depth = -std::log1p(sums[chosen] - (share * sums.back()));
    return {march(shapes_[chosen], ray, far, depth), glm::min(sums.back(), 1.0)};
}

std::vector<Bounds> FogFlights::volumes() const {
    std::vector<Bounds> boxes;
    for (const Shape& shape : shapes_) {
        if (shape.turning.fog.kind == FogKind::Volume) boxes.push_back(shape.box);
    }
    return boxes;
}

double FogFlights::depthAlong(const Ray& ray, double far) const {
    double left = opaque;
    for (const Shape& shape : shapes_) {
        if (march(shape, ray, far, left).fog != nullptr) return opaque;
    }
    return opaque - left;
}

}  // namespace airlight::gi
