#include <gtest/gtest.h>

#include "render/gi/cache/fog_flights.h"
#include "render/gi/cache/path_doubling.h"

namespace airlight::gi {
namespace {

TEST(Link, KeepsItsEndsAndOnAverageItsWeight) {
    Rng rng(1);
    const DirectionSampler directions(2000, rng);
    const Vec3 weight(0.3, 0.004, 0.91);
    Vec3 mean(0);
    for (int i = 0; i < 2000; ++i) {
        const Link both =
            Link(7, directions[i], weight, rng).followedBy(Link(999'999, -directions[i], Vec3(0.5), rng), rng);
        ASSERT_EQ(both.target(), 999'999);
        ASSERT_GT(glm::dot(Vec3(both.departure()), directions[i]), 0.997);
        ASSERT_LT(glm::dot(Vec3(both.arrival()), directions[i]), -0.997);
        mean += both.weight() / 2000.0;
    }
    EXPECT_LT(glm::distance(mean, weight / 2.0), 1e-3);
}

TEST(DoubledLinks, DoubleUntilNoLightIsLeft) {
    constexpr std::size_t first = shared::blackSurfel + 1;
    constexpr std::size_t ring = 5000;
    LinkTable links(first + ring, shared::linksPerSurfel / 2);
    Rng rng(1);
    for (std::size_t i = 0; i < ring * shared::linksPerSurfel; ++i) {
        linkAt(links, first + (i % ring), static_cast<int>(i / ring)) =
            Link(first + ((i + 1) % ring), {0, 1, 0}, Vec3(0.8), rng);
    }
    addDoubledLinks(links, std::vector<MediumSample>(first + ring));
    // 0.8^16 is still 3%, and its square is nothing.
    ASSERT_EQ(links.fields(), 5 * shared::linksPerSurfel / 2);
    EXPECT_EQ(linkAt(links, first, 4 * shared::linksPerSurfel).target(), first + 16);
}

TEST(FogFlights, EndAsBeersLawSaysInEveryKind) {
    const Ray ray{{-30, 25, 1}, glm::normalize(Vec3(1, -0.7, 0))};
    constexpr double far = 60;
    for (const Fog& fog : std::vector<Fog>{
             {.extinction = 0.03, .scaleHeight = 6},
             {.kind = FogKind::HalfSpace, .extinction = 0.03, .height = 10, .ramp = 8},
             {.kind = FogKind::Layer, .extinction = 0.05, .top = 12, .softness = 3},
             {.kind = FogKind::Volume, .extinction = 0.05, .rotation = {0, 30, 20}, .size = Vec3(30, 14, 20)}}) {
        const PlacedFog placed(fog);
        double depth = 0;
        for (int i = 0; i < 6000; ++i)
            depth += placed.extinctionAt(ray.origin + (i + 0.5) * 0.01 * ray.direction) * 0.01;
        const FogFlights flights({{placed, 0.25}});
        EXPECT_NEAR(flights.depthAlong(ray, far) / depth, 0.75, 0.02);
        const double half = flights.fly(ray, far, -std::expm1(-0.375 * depth)).distance;
        EXPECT_NEAR(flights.depthAlong(ray, half) / depth, 0.375, 0.02);
        EXPECT_EQ(flights.fly(ray, far, -std::expm1(-depth)).fog, nullptr);
    }
}

}  // namespace
}  // namespace airlight::gi
