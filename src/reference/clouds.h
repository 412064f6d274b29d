// The layers of cloud, as paths meet them.
#pragma once

#include "optics/cloud_tracker.h"
#include "reference/sampler.h"

namespace airlight::reference {

/// A sum of Henyey-Greenstein lobes.
struct CloudPhase {
    glm::dvec4 weights, lobes;

    /// `cosine` is between the directions of travel before and after.
    double density(double cosine) const;
    Vec3 sample(Vec3 travel, Vec2 u) const;

    struct Turn {
        Vec3 direction;
        double weight;
    };

    /// Now and then toward a light, since the next scattering's peak would find that only by luck (Buras and Mayer
    /// 2011). Over many turns the weights would drift apart, so it is for the first few.
    Turn sampleLeaning(Vec3 travel, Vec3 toLight, Sampler& sampler) const;
};

/// Once a path is `diffuse`, it has lost its first direction. It then sees thinner clouds with a wider phase function,
/// which carry light just as far (Wyman and others 1989), with a tenth of the noise.
class Clouds {
public:
    /// Scatterings in clouds.
    static constexpr int turnsToDiffuse = 5;

    Clouds() = default;
    Clouds(std::span<const PlacedCloud> layers, Vec3 eye);

    bool empty() const { return layers_.empty(); }

    struct Collision {
        double distance = infinity;
        const CloudPhase* phase = nullptr;
    };

    Collision collision(const Ray& ray, double far, bool diffuse, Sampler& sampler) const;
    double transmittance(const Ray& ray, double far, bool diffuse, Sampler& sampler) const;

private:
    struct Layer {
        CloudTracker tracker;
        CloudPhase exact, wide;
        double thinning;
    };

    std::vector<Layer> layers_;
};

}  // namespace airlight::reference
