#include <gtest/gtest.h>

#include "render/indirect/web/fog_flights.h"
#include "render/indirect/web/skipping.h"

namespace airlight::web {
namespace {

TEST(Link, KeepsItsEndsAndOnAverageItsWeight) {
    Dice dice(1);
    const Fan fan(2000, dice);
    const Vec3 weight(0.3, 0.004, 0.91);
    Vec3 mean(0);
    for (int i = 0; i < 2000; ++i) {
        const Link both = Link(7, fan[i], weight, dice).followedBy(Link(999'999, -fan[i], Vec3(0.5), dice), dice);
        ASSERT_EQ(both.target(), 999'999);
        ASSERT_GT(glm::dot(Vec3(both.departure()), fan[i]), 0.997);
        ASSERT_LT(glm::dot(Vec3(both.arrival()), fan[i]), -0.997);
        mean += both.weight() / 2000.0;
    }
    EXPECT_LT(glm::distance(mean, weight / 2.0), 1e-3);
}

TEST(SkippingLinks, DoubleUntilNoLightIsLeft) {
    constexpr std::size_t first = shared::blackSite + 1;
    constexpr std::size_t ring = 5000;
    LinkTable links(first + ring, shared::linksPerSite / 2);
    Dice dice(1);
    for (std::size_t i = 0; i < ring * shared::linksPerSite; ++i) {
        linkAt(links, first + (i % ring), static_cast<int>(i / ring)) =
            Link(first + ((i + 1) % ring), {0, 1, 0}, Vec3(0.8), dice);
    }
    addSkippingLinks(links, std::vector<Matter>(first + ring));
    // 0.8^16 is still 3%, and its square is nothing.
    ASSERT_EQ(links.fields(), 5 * shared::linksPerSite / 2);
    EXPECT_EQ(linkAt(links, first, 4 * shared::linksPerSite).target(), first + 16);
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
}  // namespace airlight::web
