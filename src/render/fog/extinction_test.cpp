#include <cmath>

#include "assets/framing.h"
#include "optics/fog_density.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class FogExtinction : public RenderTest {
protected:
    static Scene wallScene(const Fog& fog) {
        Scene scene = darkScene();
        scene.shapes = {glowing(ShapeKind::Box, {0, 0, -100.5}, {2000, 2000, 1}, 1)};
        scene.fogs = {fog};
        scene.render.indirect = false;
        return scene;
    }

    static void place(Scene& scene, double height, double rise = 0) {
        scene.camera.position = Vec3(0, height, 0);
        scene.camera.lookAt = Vec3(0, height + rise, -1);
    }

    double centreTransmittance(const Scene& scene) {
        const Shot shot = shoot(scene);
        EXPECT_TRUE(shot.finiteAndNonNegative());
        return shot.centre(shot.transmittance).g;
    }

    /// Against the midpoint rule on the fogs' definitions, from cameras inside and outside of them.
    double worstError(const std::vector<Fog>& fogs) {
        const std::vector<PlacedFog> placed(fogs.begin(), fogs.end());
        double worst = 0;
        for (const Vec3 eye : {Vec3(2, 3, 1), Vec3(-30, 45, 55), Vec3(10, -25, 40)}) {
            Scene scene = darkScene({24, 14});
            scene.camera = {.position = eye, .lookAt = Vec3(0, 4, -10), .fov = 80};
            scene.shapes = {glowing(ShapeKind::Box, Vec3(0), Vec3(200), 1)};
            scene.shapes[0].material.cull = Cull::None;
            scene.fogs = fogs;
            scene.render.indirect = false;
            const Shot shot = shoot(scene);
            const Viewpoint view = resolveCamera(scene, {}, 24.0 / 14);
            for (int i = 0; i < 24 * 14; ++i) {
                const Ray ray = view.rayThrough(shot.screen(i % 24, i / 24));
                const double length = -largest((glm::sign(ray.direction) * 100.0 - eye) / -ray.direction);
                constexpr int steps = 8000;
                double depth = 0;
                for (int step = 0; step < steps; ++step) {
                    for (const PlacedFog& fog : placed)
                        depth += fog.extinctionAt(eye + ray.direction * length * (step + 0.5) / double{steps});
                }
                worst = std::max(
                    worst, std::abs(shot.at(shot.transmittance, i % 24, i / 24).g - std::exp(-depth * length / steps)));
            }
        }
        return worst;
    }
};

const Fog box{.kind = FogKind::Volume,
              .extinction = 0.03,
              .position = {0, 4, -5},
              .rotation = {20, 35, 10},
              .size = Vec3(50, 20, 30)};

Fog changed(Fog fog, VolumeShape shape, double softness) {
    fog.shape = shape;
    fog.softness = softness;
    return fog;
}

const std::vector<std::pair<std::string, Fog>> kinds{
    {"height", {.extinction = 0.02, .height = 5, .scaleHeight = 12}},
    {"half-space", {.kind = FogKind::HalfSpace, .extinction = 0.015, .height = 8, .normal = {0.3, 1, -0.2}}},
    {"ramp", {.kind = FogKind::HalfSpace, .extinction = 0.01, .height = 8, .normal = {-0.4, 1, 0.1}, .ramp = 20}},
    {"layer", {.kind = FogKind::Layer, .extinction = 0.03, .bottom = -2, .top = 14}},
    {"soft layer", {.kind = FogKind::Layer, .extinction = 0.03, .bottom = -2, .top = 14, .softness = 5}},
    {"layer without a core", {.kind = FogKind::Layer, .extinction = 0.05, .bottom = -2, .top = 14, .softness = 12}},
    {"box", box},
    {"soft box", changed(box, VolumeShape::Box, 4)},
    {"ellipsoid", changed(box, VolumeShape::Ellipsoid, 0)},
    {"soft ellipsoid", changed(box, VolumeShape::Ellipsoid, 6)},
};

TEST_F(FogExtinction, EveryKindMatchesNumericalIntegration) {
    for (const auto& [name, fog] : kinds) {
        const double error = worstError({fog});
        fmt::print("{}: worst transmittance error {:.5f}\n", name, error);
        EXPECT_LT(error, 0.002) << name;
    }
}

TEST_F(FogExtinction, KindsAddUp) {
    std::vector<Fog> all;
    for (auto [name, fog] : kinds) {
        fog.extinction = fullExtinction(fog) / 8;
        all.push_back(fog);
    }
    EXPECT_LT(worstError(all), 0.002);
}

TEST_F(FogExtinction, LevelRayInsideAnyKindFollowsBeersLaw) {
    for (const Fog& fog :
         std::vector<Fog>{{.extinction = 0.01, .height = 5},
                          {.extinction = 0.01, .height = 0},
                          {.extinction = 0.01, .height = -50, .scaleHeight = 1e9},
                          {.kind = FogKind::HalfSpace, .extinction = 0.01, .height = 1},
                          {.kind = FogKind::HalfSpace, .extinction = 0.01, .height = 2, .ramp = 2},
                          {.kind = FogKind::Layer, .extinction = 0.01, .bottom = -1, .top = 4, .softness = 1},
                          {.visibility = 299.6, .height = 5}}) {
        EXPECT_NEAR(centreTransmittance(wallScene(fog)), std::exp(-1), 2e-4);
    }
}

TEST_F(FogExtinction, AHardFaceIsOutside) {
    EXPECT_EQ(centreTransmittance(wallScene({.kind = FogKind::HalfSpace, .extinction = 0.01})), 1);
    EXPECT_EQ(centreTransmittance(wallScene({.kind = FogKind::Layer, .extinction = 0.01, .bottom = -3, .top = 0})), 1);
    EXPECT_EQ(centreTransmittance(wallScene({.kind = FogKind::Layer, .extinction = 0.01, .bottom = 0, .top = 3})), 1);
}

TEST_F(FogExtinction, IsContinuousAsTheRayTiltsAndTheCameraCrosses) {
    for (const Fog& fog : {Fog{.extinction = 0.01}, Fog{.kind = FogKind::HalfSpace, .extinction = 0.01, .ramp = 1}}) {
        Scene scene = wallScene(fog);
        const double level = centreTransmittance(scene);
        for (const double nudge : {-1e-6, -1e-9, 1e-9, 1e-6}) {
            place(scene, 100 * nudge);
            EXPECT_NEAR(centreTransmittance(scene), level, 2e-4);
            place(scene, 0, nudge);
            EXPECT_NEAR(centreTransmittance(scene), level, 2e-4);
        }
    }
}

TEST_F(FogExtinction, ACameraFarAboveThinFogStillSeesIt) {
    Scene scene = darkScene();
    scene.camera = {.position = Vec3(0, 50000, 0), .lookAt = Vec3(0)};
    scene.ground = {.enabled = true, .height = 0};
    scene.fogs = {{.extinction = 0.01, .scaleHeight = 50}};
    EXPECT_NEAR(centreTransmittance(scene), std::exp(-0.5), 0.002);
}

TEST_F(FogExtinction, ACubeIsAsFoggedInTheCornerAsInTheCentre) {
    Scene scene = darkScene({161, 91});
    scene.render.indirect = false;
    scene.shapes = {glowing(ShapeKind::Box, {0, 0, -52}, Vec3(4), 1)};
    scene.fogs = {{.extinction = 0.02, .height = 1000}};
    EXPECT_NEAR(centreTransmittance(scene), std::exp(-1), 1e-4);
    scene.camera.lookAt = Vec3(0.9, -0.45, -1);
    const Shot shot = shoot(scene);
    double clearest = 0;
    for (int i = 0; i < 161 * 91; ++i) clearest = std::max(clearest, shot.at(shot.transmittance, i % 161, i / 161).g);
    EXPECT_NEAR(clearest, std::exp(-1), 1e-4);
    EXPECT_EQ(shot.centreLuminance(), 0);
}

TEST_F(FogExtinction, APlanViewHasParallelRaysFromTheCameraPlane) {
    Scene scene = darkScene({41, 41});
    scene.render.indirect = false;
    scene.camera = {
        .position = Vec3(0, 100, 0), .lookAt = Vec3(0), .projection = Projection::Orthographic, .height = 400};
    scene.shapes = {glowing(ShapeKind::Plane, Vec3(0), Vec3(1000), 1),
                    glowing(ShapeKind::Box, {0, 0, -150}, Vec3(40), 5)};
    scene.fogs = {{.extinction = 0.01, .height = 1000}};
    const Shot shot = shoot(scene);
    EXPECT_NEAR(shot.luminance(0, 0), std::exp(-1), 1e-3);
    EXPECT_NEAR(shot.luminance(20, 35), std::exp(-1), 1e-3);
    EXPECT_NEAR(shot.luminance(20, 5), 5 * std::exp(-0.8), 5e-3) << "north is up";
    EXPECT_NEAR(shot.at(shot.depth, 40, 40).x, 100, 1e-2);
}

TEST_F(FogExtinction, UnboundedFogEndsAt200Kilometres) {
    Scene scene = darkScene();
    scene.fogs = {{.extinction = 5e-6, .height = 10}};
    EXPECT_NEAR(centreTransmittance(scene), std::exp(-1), 1e-3);
}

}  // namespace
}  // namespace airlight::test
