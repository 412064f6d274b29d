#include "reference/fog_tracker.h"

#include <utility>

#include "reference/directions.h"

namespace airlight::reference {
namespace {

constexpr int voxelsPerBlock = 8;

/// Filtering carries a voxel half way into its neighbours, and so into their blocks.
DensityGrid peaksOf(const DensityGrid& texture) {
    DensityGrid peaks{.size = (texture.size + voxelsPerBlock - 1) / voxelsPerBlock};
    peaks.values.resize(voxelCount(peaks.size));
    for (std::size_t i = 0; i < texture.values.size(); ++i) {
        if (texture.values[i] == 0) continue;
        const glm::ivec3 voxel(i % texture.size.x, i / texture.size.x % texture.size.y,
                               i / texture.size.x / texture.size.y);
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::ivec3 near = voxel + 2 * glm::ivec3(corner & 1U, (corner >> 1U) & 1U, corner >> 2U) - 1;
            float& peak =
                peaks.values[peaks.indexOf(glm::clamp(near, glm::ivec3(0), texture.size - 1) / voxelsPerBlock)];
            peak = glm::max(peak, texture.values[i]);
        }
    }
    return peaks;
}

/// Where `start + t rate` lies between two values.
Vec2 spanBetween(double start, double rate, double low, double high) {
    if (rate == 0) return start > low && start < high ? Vec2(-infinity, infinity) : Vec2(infinity, -infinity);
    const Vec2 ends = (Vec2(low, high) - start) / rate;
    return rate > 0 ? ends : Vec2(ends.y, ends.x);
}

Ray inBox(const PlacedFog& fog, const Ray& ray) {
    return {transformPoint(fog.boxFromWorld, ray.origin), glm::dmat3(fog.boxFromWorld) * ray.direction};
}

}  // namespace

FogTracker::FogTracker(const PlacedFog& placed, Vec3 sceneCentre)
    : fog(placed), centre_(sceneCentre), full_(fullExtinction(placed)) {
    if (fog.texture) peaks_ = peaksOf(*fog.texture);
    if (fog.kind == FogKind::HalfSpace) fog.normal = glm::normalize(fog.normal);
}

double FogTracker::extinctionAt(Vec3 point) const {
    return fog.kind == FogKind::Volume || glm::distance(point, centre_) < fogReach ? fog.extinctionAt(point) : 0;
}

Vec2 FogTracker::spanOf(const Ray& ray, double far) const {
    Vec2 span(0, far);
    if (fog.kind == FogKind::Volume) {
        const auto [from, along] = inBox(fog, ray);
        if (fog.shape == VolumeShape::Ellipsoid) return overlap(span, spanInSphere(from, along, 0.5));
        for (int axis = 0; axis < 3; ++axis) span = overlap(span, spanBetween(from[axis], along[axis], -0.5, 0.5));
        return span;
    }
    span = overlap(span, spanInSphere(ray.origin - centre_, ray.direction, fogReach));
    if (fog.kind == FogKind::Layer)
        return overlap(span, spanBetween(ray.origin.y, ray.direction.y, fog.bottom, fog.top + fog.billow()));
    if (fog.kind == FogKind::Height) return span;
    return overlap(span, spanBetween(glm::dot(ray.origin - Vec3(0, fog.height, 0), fog.normal),
                                     glm::dot(ray.direction, fog.normal), -infinity, 0));
}

/// Density is monotonic along a ray through these two, so a piece's ends bound it.
FogTracker::Piece FogTracker::smoothPieceFrom(const Ray& ray, double t) const {
    const auto at = [&](double distance) { return fog.smoothExtinctionAt(ray.origin + distance * ray.direction); };
    const double here = at(t);
    const double above = ray.origin.y + (t * ray.direction.y) - fog.height;
    const double climb = glm::max(std::abs(ray.direction.y), 1e-30);
    double length = 0;
    if (fog.kind == FogKind::HalfSpace) {
        length = std::sqrt(0.2 * fog.ramp / (full_ * std::abs(glm::dot(ray.direction, fog.normal))));
    } else if (above < 0 && ray.direction.y <= 0) {
        return {infinity, here, here};
    } else if (ray.direction.y > 0) {
        length = glm::max(glm::max(0.4 * fog.scaleHeight, -above) / climb, 0.02 / here);
    } else {
        length = glm::max(0.4 * fog.scaleHeight, 0.3 * above) / climb;
    }
    const double end = t + glm::clamp(length, 1e-9 * (1 + t), 4 * fogReach);
    const double there = at(end);
    return {end, glm::min(here, there), glm::max(here, there)};
}

FogTracker::Piece FogTracker::texturedPieceFrom(const Ray& ray, double t) const {
    const auto [from, along] = inBox(fog, ray);
    const Vec3 blocks = Vec3(fog.texture->size) / static_cast<double>(voxelsPerBlock);
    const double nudge = (1e-7 / largest(glm::abs(along * blocks))) + (1e-14 * t);
    const Vec3 block = glm::floor((from + (t + nudge) * along + 0.5) * blocks);
    double end = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        if (along[axis] != 0) {
            end = glm::min(
                end, (((block[axis] + (along[axis] > 0 ? 1 : 0)) / blocks[axis]) - 0.5 - from[axis]) / along[axis]);
        }
    }
    return {glm::max(end, t + nudge), 0,
            full_ * peaks_.values[peaks_.indexOf(glm::clamp(glm::ivec3(block), glm::ivec3(0), peaks_.size - 1))]};
}

FogTracker::Piece FogTracker::pieceFrom(const Ray& ray, double t) const {
    Piece piece{infinity, full_, full_};
    if (fog.texture) {
        piece = texturedPieceFrom(ray, t);
    } else if (fog.kind == FogKind::Height || (fog.kind == FogKind::HalfSpace && fog.ramp > 0)) {
        piece = smoothPieceFrom(ray, t);
    } else if (fog.kind != FogKind::HalfSpace && (fog.softness > 0 || fog.billow() > 0)) {
        piece.least = 0;
    }
    const double swing = fog.noise ? fog.noise->strength : 0;
    return {piece.end, piece.least * (1 - swing), piece.most * (1 + swing)};
}

double FogTracker::collision(const Ray& ray, double far, double u, Sampler& sampler) const {
    const Vec2 span = spanOf(ray, far);
    if (span.x >= span.y) return infinity;
    double depth = -std::log(1 - u);
    for (double t = span.x; t < span.y;) {
        const Piece piece = pieceFrom(ray, t);
        const double end = glm::min(piece.end, span.y);
        while (piece.most * (end - t) > depth) {
            t += depth / piece.most;
            const double needed = sampler.random() * piece.most;
            if (needed < piece.least || needed < fog.extinctionAt(ray.origin + t * ray.direction)) return t;
            depth = -std::log(sampler.random());
        }
        depth -= piece.most * (end - t);
        t = end;
    }
    return infinity;
}

double FogTracker::transmittance(const Ray& ray, double far, Sampler& sampler) const {
    constexpr double faint = 0.02;
    constexpr double opaqueDepth = 100;
    const Vec2 span = spanOf(ray, far);
    double known = 0;
    double share = 1;
    for (double t = span.x; t < span.y;) {
        const Piece piece = pieceFrom(ray, t);
        const double end = glm::min(piece.end, span.y);
        const double doubt = piece.most - piece.least;
        known += piece.least * (end - t);
        if (known > opaqueDepth) return 0;
        while (doubt > 0 && (t -= std::log(sampler.random()) / doubt) < end) {
            share *= glm::clamp((piece.most - fog.extinctionAt(ray.origin + t * ray.direction)) / doubt, 0.0, 1.0);
            if (share < faint && sampler.random() * faint >= std::exchange(share, faint)) return 0;
        }
        t = end;
    }
    return share * std::exp(-known);
}

}  // namespace airlight::reference
