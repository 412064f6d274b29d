#include "scene/cloud_site.h"
#include <random>
#include "optics/cloud_probes.h"
#include "optics/cloud_response.h"
#include "optics/cloud_tracker.h"

namespace airlight {

namespace {

double lobeValue(double cosine, double g) {
    return (1 - (g * g)) / (4 * pi * std::pow(1 + (g * g) - (2 * g * cosine), 1.5));
}

}  // namespace

void slideOver(Cloud& cloud, Vec3 site, Vec3 toSun, Sunshine wanted) {
    constexpr int places = 160;
    cloud.offset = Vec3(0);
    const PlacedCloud placed(cloud, Sky{}, 0);
    const CloudTracker tracker(placed, site);
    const double width = *placed.width;
    double best = -infinity;
    for (int i = 0; i < places; ++i) {
        const Vec2 spread = glm::fract(0.5 + static_cast<double>(i) * Vec2(0.7548776662, 0.5698402910)) - 0.5;
        const Vec3 shift = glm::round(Vec3(spread.x, 0, spread.y) * glm::min(12 * width, 1.5e4));
        double passing = 0;
        for (const Vec3 aside : {Vec3(0), Vec3(0), Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
            // The planet has curved away a little there.
            const Vec3 from =
                site + shift + aside * (width / 8) - Vec3(0, glm::dot(shift, shift) * placed.curvature / 2, 0);
            passing += std::exp(-0.3 * tracker.opticalDepth({from, toSun}));
        }
        const double score = wanted == Sunshine::Gap ? passing : -passing;
        if (score > best) std::tie(best, cloud.offset) = std::pair(score, -shift);
        if (score > (wanted == Sunshine::Gap ? 5.99 : -0.3)) return;
    }
}

LightUnderClouds lightUnder(const PlacedCloud& cloud, Vec3 site, Vec3 toSun) {
    constexpr int rays = 600;
    const CloudTracker tracker(cloud, site);
    const shared::CloudShape& shape = tracker.shape();
    const auto g = static_cast<float>(anisotropyOf(shape));
    std::minstd_rand engine(cloud.seed + 1U);
    const auto random = [&] { return static_cast<double>(engine()) / std::minstd_rand::modulus; };
    LightUnderClouds sum;
    for (int i = 0; i < rays; ++i) {
        const double rise = std::sqrt((i + 0.5) / rays);
        const Vec3 direction = directionOf({i * 360 * std::numbers::phi, glm::degrees(std::asin(rise))});
        const double t = tracker.collision({site, direction}, infinity, 1, random);
        sum.fromSky += t == infinity ? 1.0 / rays : 0;
        if (t == infinity) continue;
        shared::CloudSurroundings around = shared::cloudSurroundingsAt(shape, t * direction, direction, toSun, 1, 0.5F);
        const Vec3 beyond = site + t * direction + toSun * double{shared::lightwardReach(shape, t * direction, toSun)};
        around.lightward.w = static_cast<float>(tracker.opticalDepth({beyond, toSun}));
        const double cosine = glm::dot(direction, toSun);
        double phase = 0;
        for (int lobe = 0; lobe < 4; ++lobe) phase += shape.lobeWeights[lobe] * lobeValue(cosine, shape.lobes[lobe]);
        const shared::CloudResponse response =
            shared::cloudResponseOf(around, Vec3(toSun.y, rise, cosine), g, static_cast<float>(phase));
        // So few rays would find the peak by luck.
        const double single = lobeValue(cosine, 0.95 * g) * std::exp(-around.lightward.z - around.lightward.w);
        sum.fromSun += (single + response.multiple) * pi / rays;
        sum.fromSky += static_cast<double>(response.upward) / rays;
    }
    return sum;
}

}  // namespace airlight
