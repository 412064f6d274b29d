#include <algorithm>
#include <cmath>
#include <numeric>

#include "assets/framing.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

double coneOf(const Light& lamp, Vec3 travel) {
    if (lamp.kind != LightKind::Spot) return 1;
    const double outer = std::cos(glm::radians(lamp.outerAngle));
    const double share =
        (glm::dot(travel, glm::normalize(lamp.direction)) - outer) / (std::cos(glm::radians(lamp.innerAngle)) - outer);
    return std::pow(glm::clamp(share, 0.0, 1.0), 2);
}

/// In even fog without end.
double singleScattering(const Ray& ray, const Light& lamp, const Fog& fog) {
    const double g = fog.anisotropy;
    const double extinction = *fog.extinction;
    double sum = 0;
    for (int step = 0; step < 1600; ++step) {
        const double t = std::expm1((step + 0.5) * 5e-3);
        const Vec3 toLamp = lamp.position - (ray.origin + t * ray.direction);
        const double r = glm::length(toLamp);
        const double phase =
            (1 - (g * g)) / (4 * pi * std::pow(1 + (g * g) - (2 * g * glm::dot(toLamp / r, ray.direction)), 1.5));
        sum += 5e-3 * (1 + t) * phase * coneOf(lamp, -toLamp / r) * std::exp(-extinction * (t + r)) / (r * r);
    }
    return sum * extinction * fog.albedo.g * lamp.intensity.value_or(1000);
}

class LampGlow : public RenderTest {
protected:
    static Scene lampScene() {
        Scene scene = darkScene({320, 180});
        scene.render.indirect = false;
        scene.lights = {{.position = {1, 1, -10}}};
        scene.fogs = {{.extinction = 0.005, .albedo = Color::grey(0.9), .anisotropy = 0.5, .height = 1e4}};
        return scene;
    }

    /// Over pixels that hold a fair share of the glow, and lie 3 degrees or more from the lamp, where it is smooth
    /// across a pixel.
    double worstError(const Scene& scene, double faintest = 0) {
        const Shot shot = shoot(scene);
        const Viewpoint view = resolveCamera(scene, {}, 16.0 / 9);
        const Light& lamp = scene.lights[0];
        double worst = 0;
        int compared = 0;
        for (int pixel = 0; pixel < 320 * 180; pixel += 37) {
            const Ray ray = view.rayThrough(shot.screen(pixel % 320, pixel / 320));
            // Several samples make a pixel the mean over its area, which two-point Gauss quadrature gives.
            const Vec2 node = scene.render.samples == 1 ? Vec2(0) : 1 / std::sqrt(3.0) / Vec2(320, 180);
            double expected = 0;
            for (const Vec2 side : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)}) {
                const Ray within = view.rayThrough(shot.screen(pixel % 320, pixel / 320) + side * node);
                expected += singleScattering(within, lamp, scene.fogs[0]) / 4;
            }
            const Vec3 offset = lamp.position - ray.origin;
            const bool atLamp =
                glm::dot(offset, ray.direction) > 0 && glm::length(glm::cross(offset, ray.direction)) < 0.5;
            if (expected <= faintest || atLamp) continue;
            worst = std::max(worst, std::abs((shot.luminance(pixel % 320, pixel / 320) / expected) - 1));
            ++compared;
        }
        EXPECT_GT(compared, 50);
        fmt::print("worst error: {:.4f}\n", worst);
        return worst;
    }
};

TEST_F(LampGlow, MatchesIntegratedSingleScatteringInEveryProjection) {
    Scene scene = lampScene();
    scene.render.samples = 9;
    scene.camera.height = 12;
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic, Projection::Equirect}) {
        scene.camera.projection = projection;
        EXPECT_LT(worstError(scene), 0.03) << static_cast<int>(projection);
    }
}

TEST_F(LampGlow, OneRealtimeFrameMatchesItAtAnyAnisotropy) {
    Scene scene = lampScene();
    scene.render.quality = Quality::Realtime;
    for (const double anisotropy : {-0.3, 0.0, 0.6, 0.85}) {
        scene.fogs[0].anisotropy = anisotropy;
        EXPECT_LT(worstError(scene), 0.03) << anisotropy;
    }
}

// lavapipe ends a thread's loops after 65,535 turns, and says nothing.
TEST_F(LampGlow, OneLampSplitIntoThousandsGivesTheSameLight) {
    for (const auto& [count, noisy] : {std::pair(300, true), std::pair(2048, true), std::pair(16384, false)}) {
        Scene scene = lampScene();
        scene.render.size = {16, 9};
        scene.ground = {.enabled = true, .height = -2};
        scene.lights[0].shadows = false;
        if (noisy) scene.fogs[0].noise = FogNoise{.scale = 3};
        const Shot one = shoot(scene);
        scene.lights[0].intensity = 1000.0 / count;
        scene.lights.resize(count, scene.lights[0]);
        const Shot many = shoot(scene);
        for (const auto layer : {&Shot::inscatter, &Shot::surface}) {
            const auto sumOf = [&](const Shot& shot) {
                return std::reduce((shot.*layer).begin(), (shot.*layer).end(), 0.0);
            };
            EXPECT_NEAR(sumOf(many) / sumOf(one), 1, 0.03) << count;
        }
    }
}

TEST_F(LampGlow, OneFogSplitIntoHundredsGivesTheSameLight) {
    Scene scene = lampScene();
    scene.render.size = {16, 9};
    scene.sun = Sun{.illuminance = 10};
    scene.fogs = {{.kind = FogKind::Volume,
                   .extinction = 0.02,
                   .size = Vec3(40),
                   .noise = FogNoise{.scale = 2, .strength = 0.2}}};
    const Shot one = shoot(scene);
    *scene.fogs[0].extinction /= 256;
    scene.fogs.resize(256, scene.fogs[0]);
    EXPECT_NEAR(shoot(scene).meanLuminance() / one.meanLuminance(), 1, 0.03);
}

TEST_F(LampGlow, ASpotMakesACone) {
    Scene scene = lampScene();
    scene.render.samples.reset();
    scene.lights[0] = {.kind = LightKind::Spot, .position = {0, 4, -10}, .innerAngle = 15, .outerAngle = 35};
    EXPECT_LT(worstError(scene, 0.02), 0.035) << "the froxels blur the edge near the apex";
    EXPECT_EQ(shoot(scene).luminance(20, 20), 0);
}

TEST_F(LampGlow, FogGainScalesTheGlowAndNotTheSurfaces) {
    Scene scene = lampScene();
    scene.ground = {.enabled = true, .height = -2};
    const Shot plain = shoot(scene);
    scene.lights[0].fogGain = 3;
    const Shot gained = shoot(scene);
    EXPECT_NEAR(gained.at(gained.inscatter, 160, 130).g / plain.at(plain.inscatter, 160, 130).g, 3, 0.01);
    EXPECT_EQ(gained.at(gained.surface, 160, 130), plain.at(plain.surface, 160, 130));
}

TEST_F(LampGlow, AShadeKeepsItsLightFromFogAndGround) {
    for (const LightKind kind : {LightKind::Point, LightKind::Spot}) {
        Scene scene = lampScene();
        scene.ground = {.enabled = true, .height = -2};
        scene.lights[0] = {.kind = kind, .position = {0, 3, -10}, .outerAngle = 70};
        scene.shapes = {glowing(ShapeKind::Box, {-500, 2, 0}, {1000, 0.05, 1000}, 0)};
        const Shot shaded = shoot(scene);
        EXPECT_LT(shaded.luminance(130, 125), 1e-4 * shaded.luminance(190, 125));
        EXPECT_LT(shaded.luminance(130, 85), 1e-4 * shaded.luminance(190, 85));
        scene.lights[0].shadows = false;
        const Shot bare = shoot(scene);
        EXPECT_NEAR(bare.luminance(130, 125) / bare.luminance(189, 125), 1, 0.02);
        EXPECT_NEAR(bare.luminance(190, 125) / shaded.luminance(190, 125), 1, 0.02);
    }
}

TEST_F(LampGlow, ALampOutsideAThickVolumeLightsItAsAMarchDoes) {
    Scene scene = lampScene();
    scene.render = {.size = {161, 91}, .samples = 15, .indirect = false};
    scene.fogs = {
        {.kind = FogKind::Volume, .extinction = 1, .anisotropy = 0, .position = {0, 0, -5}, .size = Vec3(2.5)}};
    const PlacedFog fog(scene.fogs[0]);
    // To one side, far away, and straight behind.
    for (const Vec3 lamp : {Vec3(2, 3, -3), Vec3(20, 40, -10), Vec3(0.01, 0.2, -12)}) {
        scene.lights[0].position = lamp;
        const Shot shot = shoot(scene);
        for (const glm::ivec2 pixel : {glm::ivec2(80, 45), {70, 35}, {92, 52}, {72, 56}}) {
            const Ray ray = resolveCamera(scene, {}, 161.0 / 91).rayThrough(shot.screen(pixel.x, pixel.y));
            double sum = 0, depth = 0;
            for (int step = 300; step < 700; ++step) {
                const Vec3 point = ray.direction * (step + 0.5) / 100.0;
                const Vec3 toLamp = lamp - point;
                const double here = fog.extinctionAt(point) / 100;
                const double inFog =
                    -largest((glm::sign(toLamp) * 1.25 + fog.position - point) / -glm::normalize(toLamp));
                if (here > 0) sum += here * std::exp(-depth - (here / 2) - inFog) / glm::dot(toLamp, toLamp);
                depth += here;
            }
            EXPECT_NEAR(shot.luminance(pixel.x, pixel.y) / (sum * 1000 / (4 * pi)), 1, 0.04)
                << lamp.z << " " << pixel.x;
        }
    }
}

TEST_F(LampGlow, WispsCastShadowsUnderALamp) {
    Scene scene = lampScene();
    scene.render = {.size = {48, 48}, .samples = 9, .shading = Shading::Lambert};
    scene.ground = {.enabled = true, .height = -20};
    scene.camera.lookAt = Vec3(0, -1, 0);
    scene.fogs = {{.kind = FogKind::Layer,
                   .extinction = 0.2,
                   .albedo = Color::grey(0),
                   .bottom = 5,
                   .top = 15,
                   .noise = FogNoise{.scale = 15, .strength = 1}}};
    scene.lights = {{.position = {0, 9980, 0}, .intensity = 1e8}};
    const Shot underLamp = shoot(scene);
    scene.lights = {{.kind = LightKind::Directional, .intensity = 1}};
    EXPECT_LT(difference(shoot(scene), underLamp), 0.1);
    EXPECT_GT(std::ranges::max(underLamp.luminances()), 3 * std::ranges::min(underLamp.luminances()));
}

TEST_F(LampGlow, VolumesOnTheWayDimItsLightByBeersLaw) {
    for (const Quality quality : {Quality::Realtime, Quality::Final}) {
        Scene scene = lampScene();
        scene.render.quality = quality;
        scene.render.size = {65, 37};
        scene.ground = {.enabled = true, .height = -2};
        scene.camera.lookAt = Vec3(0, -2, -10);
        scene.lights = {{.position = {50, 0, 0}, .intensity = 0.001}, {.position = {0, 10, -10}}};
        const Shot clear = shoot(scene);
        // The last lies beyond the ground.
        for (const double height : {7, 4, -12}) {
            scene.fogs.push_back({.kind = FogKind::Volume,
                                  .extinction = height > 0 ? 0.25 : 0.001,
                                  .position = {0, height, -10},
                                  .size = Vec3(8, 2, 8)});
        }
        const Shot dimmed = shoot(scene);
        EXPECT_NEAR(dimmed.centre(dimmed.surface).g / clear.centre(clear.surface).g, std::exp(-1), 0.01);
    }
}

TEST_F(LampGlow, ASpotThatJumpsLeavesNoTrail) {
    Scene scene = lampScene();
    scene.render.quality = Quality::Realtime;
    scene.lights[0] = {.kind = LightKind::Spot, .position = {0, 3, -10}, .outerAngle = 10};
    EXPECT_GT(shoot(scene).centreLuminance(), 0.01);
    scene.lights[0].position.x += 2;
    EXPECT_EQ(shoot(scene).centreLuminance(), 0);
}

TEST_F(LampGlow, ALampOnAFroxelsAxisOrAtTheCameraStaysFinite) {
    Scene scene = lampScene();
    scene.render = {.size = {65, 37}, .quality = Quality::Realtime, .samples = 64};
    for (const double distance : {0.0, 1e-4, 1.0, 10.0}) {
        scene.lights[0].position = {0, 0, -distance};
        EXPECT_TRUE(shoot(scene).finiteAndNonNegative()) << distance;
    }
}

TEST_F(LampGlow, ASmallBrightLampHoldsSteadyFor64Frames) {
    Scene scene = lampScene();
    scene.render = {.size = {160, 90}, .quality = Quality::Realtime, .samples = 64};
    scene.lights[0].intensity = 1e5;
    unwrap(renderer.setScene(scene, PictureContent::Radiance));
    std::vector<double> glows;
    for (int frame = 0; frame < 64; ++frame) {
        unwrap(renderer.refine());
        glows.push_back(Shot{unwrap(renderer.picture())}.meanLuminance());
    }
    EXPECT_LT(std::ranges::max(glows) / std::ranges::min(glows), 1.02);
}

}  // namespace
}  // namespace airlight::test
