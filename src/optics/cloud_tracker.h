// Null-collision tracking through a layer of clouds, which leaps over what is surely clear.
#pragma once

#include <array>
#include "optics/cloud_layer.h"
#include "optics/viewpoint.h"

namespace airlight {

class CloudTracker {
public:
    CloudTracker(const PlacedCloud& cloud, Vec3 eye);

    /// The distance to a collision, or infinity. `thinning` multiplies the extinction, and `random` draws from (0, 1).
    template <class Random>
    double collision(const Ray& ray, double far, double thinning, Random&& random) const {
        double found = infinity;
        track(ray, far, thinning, random, [&](double t, double density) {
            if (random() < density) found = t;
            return found == infinity;
        });
        return found;
    }

    /// Is right on average.
    template <class Random>
    double transmittance(const Ray& ray, double far, double thinning, Random&& random) const {
        constexpr double faint = 0.1;
        double share = 1;
        track(ray, far, thinning, random, [&](double, double density) {
            share *= 1 - density;
            if (share < faint) share = share > 0 && random() * faint < share ? faint : 0;
            return share > 0;
        });
        return share;
    }

    /// Per metre.
    double extinctionAt(Vec3 point) const;

    /// Along the whole ray, by even steps.
    double opticalDepth(const Ray& ray) const;

    const shared::CloudShape& shape() const { return shape_; }

private:
    struct Sample {
        double density;
        double clearance;  ///< There is no cloud within this depth.
    };

    /// A ray may dip under the layer and rise into it again. A span is empty if x is not under y.
    std::array<Vec2, 2> spansOf(const Ray& fromEye, double far) const;
    Sample sampleAt(glm::vec3 fromEye) const;

    /// The most that the depth can change in a metre.
    double steepestAlong(const Ray& fromEye, Vec2 span) const;

    /// Calls `visit` with each tentative collision in cloud, while it returns true.
    template <class Random, class Visit>
    void track(const Ray& ray, double far, double thinning, Random& random, const Visit& visit) const {
        const Ray fromEye{ray.origin - eye_, ray.direction};
        const double freePath = 1 / (shape_.extinction * thinning);
        for (const Vec2 span : spansOf(fromEye, far)) {
            if (span.x >= span.y) continue;
            const double metresPerDepth = 1 / steepestAlong(fromEye, span);
            for (double t = span.x; (t -= freePath * std::log(static_cast<float>(random()))) < span.y;) {
                const auto [density, clearance] = sampleAt(fromEye.origin + t * fromEye.direction);
                if (density > 0 && !visit(t, density)) return;
                t += clearance * metresPerDepth;
            }
        }
    }

    shared::CloudShape shape_;
    Vec3 eye_;
    float mostBillow_;   ///< Of one look at their table.
    double levelSlope_;  ///< The most that the depth can change in a level metre, without them.
};

double cloudTransmittance(std::span<const PlacedCloud> clouds, const Ray& ray);

}  // namespace airlight
