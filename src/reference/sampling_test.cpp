// Chi-square tests: each sampler must follow the density that it claims.
#include <gtest/gtest.h>

#include <functional>

#include "reference/direct_light.h"
#include "support/chi_square.h"
#include "support/files.h"
#include "support/grid_files.h"

namespace airlight::reference {
namespace {

testing::AssertionResult followsOnLine(double length, const std::function<double(double)>& density,
                                       const std::function<double(Sampler&)>& draw) {
    constexpr int bins = 40;
    constexpr int steps = 500 * bins;
    std::vector<double> chances(bins);
    for (int i = 0; i < steps; ++i) chances[i * bins / steps] += density(length * (i + 0.5) / steps) * length / steps;
    return follows(chances, [&](Sampler& sampler) {
        return static_cast<std::size_t>(glm::min(draw(sampler) / length, 1.0) * bins);
    });
}

Vec2 pairFrom(Sampler& sampler) { return sampler.pair(Sampler::Use::Direction); }

const Vec3 slanted = glm::normalize(Vec3(1, 0.6, -0.3));

TEST(Sampling, TheTestRefusesAWrongDensity) {
    EXPECT_FALSE(
        followsOnSphere([](Vec3 w) { return henyeyGreenstein(glm::dot(w, slanted), 0.55); },
                        [](Sampler& sampler) { return sampleHenyeyGreenstein(slanted, 0.6, pairFrom(sampler)); }));
}

TEST(Sampling, OneStreamsPointsFillEveryStratum) {
    for (const glm::ivec2 strata : {glm::ivec2(64, 1), {8, 8}, {2, 32}}) {
        std::vector<int> counts(64);
        for (int i = 0; i < 64; ++i) {
            Sampler sampler(7, i);
            const glm::ivec2 cell(pairFrom(sampler) * Vec2(strata));
            ++counts[(cell.y * strata.x) + cell.x];
        }
        EXPECT_EQ(counts, std::vector<int>(64, 1));
    }
}

TEST(Sampling, PhaseFunctions) {
    for (const double g : {-0.5, 0.0, 0.85}) {
        EXPECT_TRUE(
            followsOnSphere([&](Vec3 w) { return henyeyGreenstein(glm::dot(w, slanted), g); },
                            [&](Sampler& sampler) { return sampleHenyeyGreenstein(slanted, g, pairFrom(sampler)); }));
    }
    const Air air({}, Vec3(0));
    const AirScattering mix = air.scatteringAt({0, 1000, 0});
    EXPECT_TRUE(
        followsOnSphere([&](Vec3 w) { return air.directionDensity(mix, glm::dot(w, slanted)); },
                        [&](Sampler& sampler) { return air.sampleDirection(mix, slanted, pairFrom(sampler)); }));
}

TEST(Sampling, Surfaces) {
    for (const Material& material :
         std::vector<Material>{{.shading = Shading::Lambert}, {.roughness = 0.4}, {.metallic = 1, .roughness = 0.8}}) {
        const Surface surface{.material = material};
        const SurfacePoint point{&surface, Vec3(0), {0, 1, 0}, {0, 1, 0}};
        const Bsdf bsdf(point, plainLayersAt(point), material.shading, slanted);
        EXPECT_TRUE(followsOnSphere([&](Vec3 w) { return bsdf.toward(w).density; },
                                    [&](Sampler& sampler) {
                                        const Bounce bounce = bsdf.sample(sampler.random(), pairFrom(sampler));
                                        return bounce.density > 0 ? bounce.direction : Vec3(0);
                                    }));
    }
}

TEST(Sampling, TheFociOfRaysThatLeaveByAWindow) {
    std::vector<BrightRay> rays;
    Sampler random(5, 0);
    const Vec3 window(3, 1.5, 2);
    for (int i = 0; i < 4000; ++i) {
        const Vec3 from = 3.0 * Vec3(random.randomPair(), random.random());
        const Vec3 through = window + Vec3(0, random.randomPair() - 0.5);
        rays.push_back({from, glm::normalize(through - from), std::numeric_limits<float>::infinity(), 1});
    }
    const Foci foci(rays);
    const Vec3 from(1.5, 1, 1);
    const Foci::Values shares = foci.sharesAt(from);
    EXPECT_GT(foci.densityToward(shares, from, glm::normalize(window - from)), 2);
    EXPECT_TRUE(followsOnSphere(
        [&](Vec3 w) { return foci.densityToward(shares, from, w); },
        [&](Sampler& sampler) { return foci.sample(shares, from, Vec3(pairFrom(sampler), sampler.random())); }));
}

TEST(Sampling, APanorama) {
    const test::ScratchFolder folder;
    std::vector<float> values(32 * 16);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(1 + (i * 7 % 5));
    const Sky sky{.model = SkyModel::Hdri, .file = test::writeExr(folder / "a.exr", {32, 16}, values), .rotation = 45};
    const Surround surround(sky, AssetLibrary().panorama(sky.file));
    EXPECT_TRUE(followsOnSphere([&](Vec3 w) { return surround.densityToward(w); },
                                [&](Sampler& sampler) { return surround.sample(pairFrom(sampler)); }));
}

TEST(Sampling, TheSunsDisc) {
    EXPECT_TRUE(followsOnLine(
        bodyAngularRadius, [](double angle) { return 2 * pi * angle * beamDensity; },
        [](Sampler& sampler) { return glm::distance(sampleBeam({slanted}, sampler), slanted); }));
}

TEST(Sampling, DistancesNearALampAndInTheAir) {
    const EquiAngular angles({Vec3(0), slanted}, {0, 10}, {3, 1, 0});
    EXPECT_TRUE(followsOnLine(
        10, [&](double t) { return angles.density(t); },
        [&](Sampler& sampler) { return angles.sample(sampler.random()); }));

    // Its density is known only where it lands, so check that it integrates a constant.
    const Air air({}, Vec3(0));
    double length = 0;
    for (int i = 0; i < draws; ++i) {
        length +=
            1 / air.sampleFlight({{0, 3000, 0}, directionOf({0, -1})}, 3e5, slanted, (i + 0.5) / draws).density / draws;
    }
    EXPECT_NEAR(length, 3e5, 600);
}

TEST(Sampling, CollisionsAndTransmittanceInEachKindOfFog) {
    auto texture =
        std::make_shared<DensityGrid>(DensityGrid{.size = {20, 20, 20}, .values = std::vector<float>(8000), .peak = 4});
    for (int i = 0; i < 8000; ++i) texture->values[i] = i % 20 < 9 ? 0.0F : static_cast<float>(i % 5);
    const Fog volume{.kind = FogKind::Volume,
                     .extinction = 0.1,
                     .softness = 3,
                     .position = {10, 6, -3},
                     .rotation = {10, 20, 30},
                     .size = Vec3(22)};
    const std::vector<PlacedFog> fogs{
        PlacedFog({.extinction = 0.2, .height = 2, .scaleHeight = 3}),
        PlacedFog({.kind = FogKind::HalfSpace, .extinction = 0.1, .height = 12, .ramp = 8}),
        PlacedFog({.kind = FogKind::Layer,
                   .extinction = 0.1,
                   .bottom = 2,
                   .top = 9,
                   .softness = 2,
                   .noise = FogNoise{.scale = 4}}),
        PlacedFog(volume), PlacedFog(volume, texture)};
    for (const PlacedFog& fog : fogs) {
        const FogTracker tracker(fog, Vec3(0));
        for (const Ray& ray : {Ray{Vec3(0), slanted}, Ray{30.0 * slanted, -slanted}}) {
            double depth = 0;
            const auto density = [&](double t) {
                const double extinction = fog.extinctionAt(ray.origin + t * ray.direction);
                depth += extinction * 30 / 20'000;
                return extinction * std::exp(-depth);
            };
            EXPECT_TRUE(followsOnLine(
                30, density, [&](Sampler& sampler) { return tracker.collision(ray, 30, sampler.random(), sampler); }));
            Sampler sampler(1, 0);
            double mean = 0;
            for (int i = 0; i < draws; ++i) mean += tracker.transmittance(ray, 30, sampler) / draws;
            EXPECT_NEAR(mean, std::exp(-depth), 0.005);
        }
    }
}

TEST(Sampling, TheLightTree) {
    std::vector<LightTree::Source> sources;
    Sampler random(3, 0);
    for (int i = 0; i < 37; ++i) {
        const Vec3 place(20.0 * random.randomPair(), i % 3);
        sources.push_back({{place, place + 0.1}, 1.0 + i, i % 4 == 0 ? 6 : infinity, i % 5 == 0 ? slanted : Vec3(0)});
    }
    const LightTree tree(sources);
    for (const double length : {0, 9}) {
        const LightTree::Receiver receiver{{{4, 5, 6}, slanted}, length, length == 0 ? slanted : Vec3(0)};
        std::vector<double> chances;
        for (std::size_t i = 0; i < sources.size(); ++i) chances.push_back(tree.chanceOf(i, receiver));
        EXPECT_TRUE(follows(chances, [&](Sampler& sampler) {
            const LightTree::Pick pick = tree.pick(receiver, sampler.random());
            return pick.chance > 0 && pick.chance == chances[pick.index] ? pick.index : chances.size();
        }));
    }
}

}  // namespace
}  // namespace airlight::reference
