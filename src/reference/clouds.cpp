#include "reference/clouds.h"
#include "reference/directions.h"

namespace airlight::reference {

double CloudPhase::density(double cosine) const {
    double sum = 0;
    for (int i = 0; i < 4 && weights[i] > 0; ++i) sum += weights[i] * henyeyGreenstein(cosine, lobes[i]);
    return sum;
}

Vec3 CloudPhase::sample(Vec3 travel, Vec2 u) const {
    int lobe = 0;
    for (; lobe < 3 && weights[lobe + 1] > 0 && u.x >= weights[lobe]; ++lobe) u.x -= weights[lobe];
    return sampleHenyeyGreenstein(travel, lobes[lobe], {glm::min(u.x / weights[lobe], 1.0), u.y});
}

CloudPhase::Turn CloudPhase::sampleLeaning(Vec3 travel, Vec3 toLight, Sampler& sampler) const {
    constexpr double lean = 0.15;
    const Vec3 direction = sample(sampler.random() < lean ? toLight : travel, sampler.pair(Sampler::Use::Direction));
    const double own = density(glm::dot(travel, direction));
    return {direction, own / glm::mix(own, density(glm::dot(toLight, direction)), lean)};
}

Clouds::Clouds(std::span<const PlacedCloud> layers, Vec3 eye) {
    for (const PlacedCloud& cloud : layers) {
        const CloudTracker tracker(cloud, eye);
        const double g = anisotropyOf(tracker.shape());
        const double wide = glm::min(g, 0.65);
        layers_.push_back({tracker,
                           {tracker.shape().lobeWeights, tracker.shape().lobes},
                           {{1, 0, 0, 0}, glm::dvec4(wide)},
                           (1 - g) / (1 - wide)});
    }
}

Clouds::Collision Clouds::collision(const Ray& ray, double far, bool diffuse, Sampler& sampler) const {
    Collision first;
    for (const Layer& layer : layers_) {
        const double t = layer.tracker.collision(ray, glm::min(far, first.distance), diffuse ? layer.thinning : 1,
                                                 [&] { return sampler.random(); });
        if (t < first.distance) first = {t, diffuse ? &layer.wide : &layer.exact};
    }
    return first;
}

double Clouds::transmittance(const Ray& ray, double far, bool diffuse, Sampler& sampler) const {
    double share = 1;
    for (const Layer& layer : layers_) {
        if (share > 0) {
            share *=
                layer.tracker.transmittance(ray, far, diffuse ? layer.thinning : 1, [&] { return sampler.random(); });
        }
    }
    return share;
}

}  // namespace airlight::reference
