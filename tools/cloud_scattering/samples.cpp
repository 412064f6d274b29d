// Writes samples for fit.py: the features of points in random clouds, and the light that paths find there.
//
//     airlight_cloud_samples SEED COUNT FILE
#include <fstream>
#include <iostream>
#include <span>

#include "optics/cloud_probes.h"
#include "reference/clouds.h"
#include "reference/directions.h"

namespace {

using namespace airlight;
using namespace airlight::reference;

struct Sample {
    shared::CloudFeatures features;
    glm::vec3 truth;  ///< The multiple scattering of a lux; the share of paths that leave upward; their mean lean to
                      ///< the light.
    float single;
    glm::vec4 labels;  ///< The kind or -1 for a slab, the optical depth, and the heights of the light and the view.
};

double spreadOver(double low, double high, Sampler& sampler) { return low * std::pow(high / low, sampler.random()); }

PlacedCloud randomLayer(Sampler& sampler) {
    constexpr std::array kinds{0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 2, 2, 2, 2};
    const auto pick = static_cast<std::size_t>(sampler.random() * kinds.size());
    Cloud cloud = withDefaults(
        {.kind = static_cast<CloudKind>(kinds.at(pick)), .seed = static_cast<int>(1e9 * sampler.random())});
    const double cover =
        cloud.kind == CloudKind::Cumulus ? 1.1 * sampler.random() * sampler.random() : 1.3 * sampler.random();
    cloud.cover = glm::min(0.08 + cover + (cloud.kind == CloudKind::Stratus ? 0.5 : 0), 1.0);
    *cloud.opticalDepth *= spreadOver(0.15, 5, sampler);
    *cloud.width *= spreadOver(0.6, 1.7, sampler);
    const bool slab = pick >= 10;
    if (slab) {
        cloud.cover = 1;
        cloud.detail = 0;
        cloud.opticalDepth = spreadOver(0.3, 200, sampler);
        cloud.width = *cloud.thickness * spreadOver(0.8, 5, sampler);
    }
    if (sampler.random() < (slab ? 0.7 : 0.2))
        cloud.anisotropy = 1 - spreadOver(0.1, sampler.random() < 0.8 ? 0.3 : 1.3, sampler);
    if (sampler.random() < 0.2) cloud.extent = spreadOver(2e3, 6e4, sampler);
    return {cloud, Sky{}, 0};
}

/// As the shadow map finds it.
float depthBeyond(const shared::CloudShape& shape, glm::vec3 p, glm::vec3 toLight) {
    p += toLight * shared::lightwardReach(shape, p, toLight);
    const float metres = glm::min(shared::distanceOutOfLayer(shape, p, toLight), 2 * shape.reach);
    return shared::cloudDepthOver(shape, p, toLight, metres, {0.3, 1}, 12, 0.5F, false);
}

glm::vec3 tracedFrom(const Clouds& clouds, const Ray& start, const CloudPhase* first, Vec3 toLight, Sampler& sampler) {
    constexpr int paths = 48;
    const Vec3 lightward = glm::normalize(Vec3(toLight.x + 1e-9, 0, toLight.z));
    Vec3 sum(0);
    for (int path = 0; path < paths; ++path) {
        Ray ray = start;
        int turns = 1;
        double weight = 1;
        for (const CloudPhase* phase = first; phase != nullptr; ++turns) {
            const bool diffuse = turns >= Clouds::turnsToDiffuse;
            if (turns > 1) {
                sum.x += weight * phase->density(glm::dot(ray.direction, toLight)) *
                         clouds.transmittance({ray.origin, toLight}, infinity, diffuse, sampler);
            }
            const CloudPhase::Turn turn = diffuse
                                              ? CloudPhase::Turn{phase->sample(ray.direction, sampler.randomPair()), 1}
                                              : phase->sampleLeaning(ray.direction, toLight, sampler);
            ray.direction = turn.direction;
            weight *= turn.weight;
            const Clouds::Collision next = clouds.collision(ray, infinity, diffuse, sampler);
            phase = next.phase;
            ray.origin += ray.direction * (phase != nullptr ? next.distance : 0);
        }
        sum += weight * Vec3(0, ray.direction.y > 0 ? 1 : 0, glm::dot(ray.direction, lightward));
    }
    return sum / static_cast<double>(paths);
}

std::optional<Sample> sampleOf(const PlacedCloud& cloud, const Clouds& clouds, Sampler& sampler) {
    const double height = sampler.random() < 0.3 ? (0.25 * sampler.random()) - 0.05 : sampler.random();
    const Vec3 toLight = roundAxis({0, 1, 0}, height, sampler.random());
    const double rise = (sampler.random() < 0.65 ? 1 : -1) * std::pow(sampler.random(), 1.4);
    Ray ray{.direction = roundAxis({0, 1, 0}, rise, sampler.random())};
    if (sampler.random() < 0.08) ray.direction = sampleHenyeyGreenstein(toLight, 0.85, sampler.randomPair());
    const Vec2 place = (sampler.randomPair() - 0.5) * glm::min(cloud.extent.value_or(infinity), 2e4);
    const double outside = ray.direction.y > 0 ? *cloud.base - 20 : cloud.top();
    ray.origin = {place.x, sampler.random() < 0.15 ? glm::mix(*cloud.base, cloud.top(), sampler.random()) : outside,
                  place.y};
    const auto [distance, phase] = clouds.collision(ray, infinity, false, sampler);
    if (phase == nullptr) return std::nullopt;
    ray.origin += distance * ray.direction;

    const shared::CloudShape shape = cloud.shapeFrom(Vec3(0), 0);
    const int fineness = sampler.random() < 0.5 ? 1 : 2;
    const auto stagger = static_cast<float>(0.25 + (0.5 * sampler.random()));
    shared::CloudSurroundings around =
        shared::cloudSurroundingsAt(shape, ray.origin, ray.direction, toLight, fineness, stagger);
    around.lightward.w = depthBeyond(shape, ray.origin, toLight);
    const Vec3 up = glm::normalize(Vec3(0, 1, 0) + ray.origin * cloud.curvature);
    const glm::vec3 cosines(glm::dot(up, toLight), glm::dot(up, ray.direction), glm::dot(toLight, ray.direction));
    const auto scattered = static_cast<float>(phase->density(cosines.z));
    return Sample{shared::cloudFeaturesOf(around, cosines, static_cast<float>(anisotropyOf(shape)), scattered),
                  tracedFrom(clouds, ray, phase, toLight, sampler),
                  scattered * std::exp(-around.lightward.z - around.lightward.w),
                  {cloud.detail == 0 ? -1 : static_cast<int>(cloud.kind), *cloud.opticalDepth, cosines.x, cosines.y}};
}

}  // namespace

int main(int count, char** words) {
    const std::span arguments(words, count);
    if (count != 4) {
        std::cerr << "usage: airlight_cloud_samples SEED COUNT FILE\n";
        return 2;
    }
    Sampler sampler(std::strtoull(arguments[1], nullptr, 10), 0);
    // Past its first vertices, a sampler draws independent numbers.
    for (int vertex = 0; vertex < 8; ++vertex) sampler.nextVertex();
    std::ofstream file(arguments[3], std::ios::binary);
    for (auto left = std::strtoll(arguments[2], nullptr, 10); left > 0;) {
        const PlacedCloud cloud = randomLayer(sampler);
        const Clouds clouds(std::span(&cloud, 1), Vec3(0));
        for (int tries = 0, found = 0; tries < 2000 && found < 150; ++tries) {
            const std::optional<Sample> sample = sampleOf(cloud, clouds, sampler);
            if (!sample) continue;
            file.write(reinterpret_cast<const char*>(&*sample), sizeof(Sample));
            ++found;
            --left;
        }
    }
    return file.flush() ? 0 : 1;
}
