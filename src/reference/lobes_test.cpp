// Each layer of a material keeps energy, is reciprocal, and is sampled with the density that it states.
#include <gtest/gtest.h>

#include "reference/bsdf.h"
#include "reference/sampler.h"
#include "support/chi_square.h"

namespace airlight::reference {
namespace {

struct LobeCase {
    const char* name;
    Material white;
    double leastAlbedo = 0.97;
};

class Lobes : public testing::TestWithParam<LobeCase> {
protected:
    static constexpr Vec3 up{0, 1, 0};

    /// From below, the eye is inside a solid.
    Bsdf seenFrom(Vec3 toEye) const {
        const SurfacePoint& point = toEye.y > 0 ? front_ : back_;
        SurfaceLayers layers = plainLayersAt(point);
        layers.tangent = {1, 0, 0};
        return {point, layers, Shading::Pbr, toEye};
    }

    /// Radiance is higher inside a solid by this.
    double squaredIndexAt(Vec3 direction) const {
        return direction.y < 0 && surface_.refracts() ? squared(surface_.material.ior) : 1;
    }

    static Bounce drawFrom(const Bsdf& bsdf, Sampler& random) {
        const double lobe = random.random();
        return bsdf.sample(lobe, random.randomPair());
    }

    static std::vector<Vec3> eyes() {
        return {roundAxis(up, 0.95, 0.1), roundAxis(up, 0.6, 0.3), roundAxis(up, 0.25, 0.7), roundAxis(-up, 0.8, 0.2)};
    }

private:
    SurfacePoint sideOf(bool front) const {
        SurfacePoint point{&surface_, Vec3(0), front ? up : -up, front ? up : -up};
        point.front = front;
        return point;
    }

    Surface surface_{.material = GetParam().white};
    SurfacePoint front_ = sideOf(true), back_ = sideOf(false);
};

TEST_P(Lobes, KeepTheLightOfAFurnace) {
    constexpr int draws = 1 << 16;
    Sampler random(1, 0);
    for (const Vec3 toEye : eyes()) {
        const Bsdf bsdf = seenFrom(toEye);
        Vec3 sum(0);
        for (int i = 0; i < draws; ++i) {
            const Bounce bounce = drawFrom(bsdf, random);
            sum += bounce.weight * squaredIndexAt(bounce.direction) / squaredIndexAt(toEye);
        }
        EXPECT_LT(largest(sum) / draws, 1.02) << toEye.y;
        EXPECT_GT(largest(sum) / draws, GetParam().leastAlbedo) << toEye.y;
    }
}

TEST_P(Lobes, AreReciprocal) {
    Sampler random(2, 0);
    const auto valueOf = [&](Vec3 toEye, Vec3 toLight) {
        const Reflection reflection = seenFrom(toEye).toward(toLight);
        return (reflection.diffuse + reflection.specular) / (std::abs(toLight.y) * squaredIndexAt(toEye));
    };
    for (int i = 0; i < 400; ++i) {
        const Vec3 first = sampleCosine(i % 4 == 0 ? -up : up, random.randomPair());
        const Vec3 second = sampleCosine(i % 2 == 0 ? -up : up, random.randomPair());
        const Vec3 there = valueOf(first, second);
        EXPECT_LE(largest(glm::abs(there - valueOf(second, first))), (1e-6 * largest(there)) + 1e-9) << i;
    }
}

TEST_P(Lobes, PassAChiSquareTest) {
    for (const Vec3 toEye : eyes()) {
        const Bsdf bsdf = seenFrom(toEye);
        EXPECT_TRUE(followsOnSphere([&](Vec3 toLight) { return bsdf.toward(toLight).density; },
                                    [&](Sampler& random) {
                                        const Bounce bounce = drawFrom(bsdf, random);
                                        return bounce.density > 0 ? bounce.direction : Vec3(0);
                                    }))
            << toEye.y;
    }
}

INSTANTIATE_TEST_SUITE_P(
    , Lobes,
    testing::Values(LobeCase{"solid", {.baseColor = {}, .roughness = 0.55, .transmission = 1, .solid = true}},
                    LobeCase{"frosted", {.baseColor = {}, .roughness = 0.55, .transmission = 1, .frosted = true}},
                    LobeCase{"clearcoat", {.baseColor = {}, .clearcoat = 1, .clearcoatRoughness = 0.45}},
                    LobeCase{"sheen", {.baseColor = {}, .sheen = {}, .sheenRoughness = 0.5}},
                    LobeCase{"translucency", {.baseColor = {}, .translucency = 0.4}},
                    LobeCase{"anisotropy", {.baseColor = {}, .metallic = 1, .roughness = 0.45, .anisotropy = 0.7}},
                    LobeCase{"iridescence", {.baseColor = {}, .roughness = 0.45, .iridescence = 1}}),
    [](const testing::TestParamInfo<LobeCase>& each) { return each.param.name; });

}  // namespace
}  // namespace airlight::reference
