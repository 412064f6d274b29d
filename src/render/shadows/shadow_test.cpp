#include <algorithm>
#include <cmath>

#include "assets/framing.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class Shadows : public RenderTest {
protected:
    /// A slab floats `scale` metres over the ground, and the camera looks down from under it.
    static Scene slabScene(double scale, Bearing sun) {
        Scene scene = darkScene({201, 101});
        scene.render.quality = Quality::Realtime;
        scene.render.indirect = false;
        scene.render.shading = Shading::Lambert;
        scene.camera = {.position = Vec3(0, 0.9, 0) * scale, .lookAt = Vec3(0), .fov = 30};
        scene.sun = Sun{.azimuth = sun.azimuth, .elevation = sun.elevation, .illuminance = 1000, .color = Color{}};
        scene.ground = {.enabled = true, .height = 0, .material = {.baseColor = Color{}}};
        scene.shapes = {{.kind = ShapeKind::Plane, .position = Vec3(-1, 1, 0) * scale, .size = Vec3(2 * scale)}};
        return scene;
    }

    /// The x at which a hard edge would let as much light onto the middle row.
    double edgeOf(const Scene& scene) {
        const Shot shot = shoot(scene);
        const Viewpoint view = resolveCamera(scene, {}, 201.0 / 101);
        const double halfWidth = view.halfExtent().x * view.position.y;
        double lit = 0;
        for (int x = 0; x < 201; ++x) lit += shot.luminance(x, 50) / shot.luminance(200, 50);
        return view.position.x + (halfWidth * (1 - (2 * lit / 201)));
    }
};

TEST_F(Shadows, FallStraightDownAtNinetyDegreesAtEveryScale) {
    for (const double scale : {0.05, 1.0, 2000.0}) {
        const Scene scene = slabScene(scale, {123, 90});
        EXPECT_NEAR(edgeOf(scene) / scale, 0, 0.004) << scale;
        const Shot shot = shoot(scene);
        EXPECT_EQ(shot.luminance(20, 50), 0);
        EXPECT_NEAR(shot.luminance(180, 50), 1000 / pi, 0.5);
    }
}

TEST_F(Shadows, GlideAsTheSunCreeps) {
    double last = edgeOf(slabScene(1, {90, 85}));
    for (int step = 1; step <= 20; ++step) {
        const double edge = edgeOf(slabScene(1, {90, 85 + (0.01 * step)}));
        // A pixel is 4.8 mm wide here, and the true edge moves 0.18 mm a step.
        EXPECT_NEAR(edge - last, 0.00018, 0.0015) << step;
        last = edge;
    }
    EXPECT_NEAR(last, -1 / std::tan(glm::radians(85.2)), 0.005);
}

TEST_F(Shadows, HoldStillAsTheCameraMovesAndZooms) {
    Scene scene = slabScene(1, {90, 85});
    scene.shapes.push_back({.position = {60, 0, 60}});  // A wide scene, so that cascades follow the camera.
    const double still = edgeOf(scene);
    for (int step = 1; step <= 12; ++step) {
        const Vec3 slide(0.0037 * step, 0, 0);
        scene.camera = {.position = Vec3(0, 0.9, 0) + slide, .lookAt = slide, .fov = 30 - (0.2 * step)};
        EXPECT_NEAR(edgeOf(scene), still, 0.0003) << step;
    }
}

TEST_F(Shadows, SoftenWithDistanceAsTheSunsDiscDoes) {
    Scene scene = slabScene(1, {0, 90});
    scene.render.samples = 16;
    scene.render.quality = Quality::Final;
    scene.shapes[0].position.y = 3;
    scene.camera.fov = 5;
    const Shot shot = shoot(scene);
    int penumbra = 0;
    for (int x = 0; x < 201; ++x) penumbra += std::abs((shot.luminance(x, 50) * pi / 1000) - 0.5) < 0.4 ? 1 : 0;
    // Between 10% and 90% of a disc lies 0.687 of its width.
    const double pixel = 2 * 0.9 * std::tan(glm::radians(2.5)) / 101;
    EXPECT_NEAR(penumbra * pixel / (0.687 * 3 * glm::radians(0.533)), 1, 0.2);
}

TEST_F(Shadows, LeaveNoAcneOnLitSurfaces) {
    for (const double elevation : {4.0, 25.0, 70.0}) {
        for (const double size : {1.0, 3000.0}) {
            Scene scene = slabScene(1, {37, elevation});
            scene.ground.enabled = false;
            scene.shapes = {{.kind = ShapeKind::Plane,
                             .rotation = {1.3, 20, 0},
                             .size = Vec3(size),
                             .material = {.baseColor = Color{}}}};
            scene.camera = {.position = Vec3(0, 0.1, 0.2) * size, .lookAt = Vec3(0), .fov = 20};
            const double cosine = glm::dot(rotationFromDegrees({1.3, 20, 0})[1], directionOf({37, elevation}));
            EXPECT_NEAR(std::ranges::min(shoot(scene).luminances()) / (1000 * cosine / pi), 1, 0.015)
                << elevation << " " << size;
        }
    }
}

TEST_F(Shadows, AreTheSameFarFromTheOrigin) {
    const auto movedBy = [&](Vec3 offset) {
        Scene scene = slabScene(1, {200, 40});
        scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(50)};
        scene.ground.height = offset.y;
        scene.shapes = {{.position = offset + Vec3(0, 0.5, 0)},
                        {.kind = ShapeKind::Sphere, .position = offset + Vec3(1.2, 0.5, 0)}};
        scene.camera = {.position = offset + Vec3(2, 2, -4), .lookAt = offset};
        scene.fogs = {{.visibility = 30, .height = offset.y, .scaleHeight = 1}};
        return shoot(scene);
    };
    const Shot home = movedBy(Vec3(0));
    EXPECT_LT(difference(home, movedBy(Vec3(500))), 1e-4);
    EXPECT_LT(difference(home, movedBy(Vec3(100e3))), 1e-4);
}

TEST_F(Shadows, AMaterialOrALightMayOptOut) {
    Scene scene = slabScene(1, {0, 90});
    scene.shapes[0].material.shadows = false;
    EXPECT_GT(shoot(scene).luminance(20, 50), 300);
    scene.shapes[0].material.shadows = true;
    scene.lights = {{.kind = LightKind::Directional, .intensity = 100}};
    EXPECT_EQ(shoot(scene).luminance(20, 50), 0);
    scene.lights[0].shadows = false;
    EXPECT_NEAR(shoot(scene).luminance(20, 50), 100 / pi, 0.1);
}

}  // namespace
}  // namespace airlight::test
