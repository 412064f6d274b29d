#include "reference/focal_points.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace airlight::reference {
namespace {

/// Round where most of the rays start, how much light crosses each voxel on those that leave.
class FluenceGrid {
public:
    explicit FluenceGrid(std::span<const BrightRay> rays) {
        glm::vec3 high;
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<float> places;
            for (const BrightRay& ray : rays) places.push_back(ray.origin[axis]);
            std::ranges::sort(places);
            low_[axis] = places[places.size() / 50];
            high[axis] = places[places.size() - 1 - (places.size() / 50)];
        }
        // Fewer rays fill fewer voxels.
        const float across = glm::clamp(1.5F * std::cbrt(static_cast<float>(rays.size())), 12.0F, 48.0F);
        voxel_ = std::max(static_cast<float>(largest(high - low_)) / across, 1e-9F);
        const float margin = voxel_ * across * 0.25F;
        size_ = glm::ivec3((high - low_ + 2 * margin) / voxel_) + 1;
        low_ -= margin;
        values_.resize(static_cast<std::size_t>(size_.x) * size_.y * size_.z);
        for (const BrightRay& ray : rays) {
            if (endsInside(ray)) continue;
            for (const std::size_t voxel : voxelsAlong(ray)) values_[voxel] += ray.light;
        }
    }

    /// The ray's end, on a bright patch. For one that leaves, where it runs most closely with the others: a window.
    std::optional<Vec3> focusOf(const BrightRay& ray) const {
        if (endsInside(ray)) return ray.origin + ray.length * ray.direction;
        std::vector<float> along;
        for (const std::size_t voxel : voxelsAlong(ray)) along.push_back(values_[voxel]);
        if (along.empty()) return std::nullopt;
        const auto peak = std::ranges::max_element(along);
        const auto isOffPeak = [&](float value) { return value < 0.7 * *peak; };
        const auto first =
            std::find_if(std::make_reverse_iterator(peak), along.rend(), isOffPeak).base() - along.begin();
        const auto last = std::find_if(peak, along.end(), isOffPeak) - along.begin();
        return ray.origin + voxel_ * static_cast<float>(first + last) / 2 * ray.direction;
    }

private:
    bool holds(glm::vec3 inVoxels) const {
        return glm::clamp(inVoxels, glm::vec3(0), glm::vec3(size_) - 0.01F) == inVoxels;
    }

    bool endsInside(const BrightRay& ray) const {
        return std::isfinite(ray.length) && holds((ray.origin + ray.length * ray.direction - low_) / voxel_);
    }

    std::vector<std::size_t> voxelsAlong(const BrightRay& ray) const {
        std::vector<std::size_t> voxels;
        voxels.reserve(64);
        for (glm::vec3 at = (ray.origin - low_) / voxel_ + ray.direction / 2.0F; holds(at); at += ray.direction) {
            const glm::ivec3 cell(at);
            voxels.push_back((((cell.z * size_.y) + cell.y) * size_.x) + cell.x);
        }
        return voxels;
    }

    glm::vec3 low_{0};
    glm::ivec3 size_{0};
    float voxel_ = 0;
    std::vector<float> values_;
};

}  // namespace

std::vector<FocalPoint> focalPointsOf(std::span<const BrightRay> rays) {
    if (rays.empty()) return {};
    const FluenceGrid grid(rays);
    std::vector<FocalPoint> points;
    for (const BrightRay& ray : rays) {
        if (const std::optional<Vec3> focus = grid.focusOf(ray)) points.push_back({*focus, ray.light});
    }
    return points;
}

}  // namespace airlight::reference
