#include "reference/bsdf.h"

#include <gtest/gtest.h>

#include "reference/directions.h"
#include "reference/sampler.h"

namespace airlight::reference {
namespace {

constexpr Vec3 surfaceNormal(0, 1, 0);

Vec3 brdfOf(const Material& material, Vec3 toEye, Vec3 toLight) {
    const Surface surface{.material = material};
    const SurfacePoint point{&surface, Vec3(0), surfaceNormal, surfaceNormal};
    const Reflection reflection = Bsdf(point, plainLayersAt(point), Shading::Pbr, toEye).toward(toLight);
    return (reflection.diffuse + reflection.specular) / toLight.y;
}

Vec3 albedoOf(const Material& material, double eyeCosine) {
    constexpr int draws = 1 << 14;
    const Surface surface{.material = material};
    const SurfacePoint point{&surface, Vec3(0), surfaceNormal, surfaceNormal};
    const Bsdf bsdf(point, plainLayersAt(point), Shading::Pbr, roundAxis(surfaceNormal, eyeCosine, 0));
    Vec3 sum(0);
    for (int i = 0; i < draws; ++i) {
        Sampler sampler(1, i);
        sum += bsdf.sample(sampler.pair(Sampler::Use::Lobe).x, sampler.pair(Sampler::Use::Direction)).weight;
    }
    return sum / static_cast<double>(draws);
}

TEST(Bsdf, IsReciprocal) {
    Sampler random(2, 0);
    for (int i = 0; i < 200; ++i) {
        const Material material{.baseColor = {0.9, 0.6, 0.2}, .metallic = (i % 3) / 2.0, .roughness = random.random()};
        const Vec3 first = sampleCosine(surfaceNormal, random.randomPair());
        const Vec3 second = sampleCosine(surfaceNormal, random.randomPair());
        const Vec3 ratio = brdfOf(material, first, second) / brdfOf(material, second, first);
        EXPECT_LT(largest(glm::abs(ratio - 1.0)), 1e-6);
    }
}

TEST(Bsdf, WhiteMetalReflectsEverythingAtAnyRoughnessAndAngle) {
    for (const double roughness : {0.0, 0.3, 0.6, 1.0}) {
        for (const double cosine : {0.1, 0.5, 1.0})
            EXPECT_NEAR(albedoOf({.baseColor = {}, .metallic = 1, .roughness = roughness}, cosine).g, 1, 0.01);
    }
}

TEST(Bsdf, ColouredMetalAddsKullaAndContysLobe) {
    // At roughness 1, D is 1 / pi and V is 1 / (2 (n.v + n.l)). So E(1) = 1 - ln 2, and its mean is 4 / 3 of that.
    const double albedo = 1 - std::numbers::ln2;
    const double mean = 4 * albedo / 3;
    const double fresnel = ((20 * 0.6) + 1) / 21;
    const double multiple =
        squared(fresnel) * mean / (1 - (fresnel * (1 - mean))) * squared(1 - albedo) / (pi * (1 - mean));
    const Material metal{.baseColor = Color::grey(0.6), .metallic = 1, .roughness = 1};
    EXPECT_NEAR(brdfOf(metal, surfaceNormal, surfaceNormal).g, (0.6 / (4 * pi)) + multiple, 5e-4);
}

}  // namespace
}  // namespace airlight::reference
