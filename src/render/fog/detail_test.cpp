#include <algorithm>
#include <cmath>

#include "assets/framing.h"
#include "support/grid_files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class FogDetail : public RenderTest {
protected:
    /// Narrow, so that a pixel's mean is its middle ray's value.
    static Scene seenFrom(double distance, double width, const Fog& fog) {
        Scene scene = darkScene({192, 108});
        scene.render.samples = 8;
        scene.render.indirect = false;
        scene.camera.position = Vec3(0, 0, distance);
        scene.camera.lookAt = Vec3(0);
        scene.camera.fov = glm::degrees(2 * std::atan(width / 2 / distance));
        scene.shapes = {glowing(ShapeKind::Box, {0, 0, -width}, {20 * width, 20 * width, width / 100}, 1)};
        scene.fogs = {fog};
        return scene;
    }

    /// Against a fine march on the CPU. Fails if the fog shows too little detail to tell.
    double worstError(const Scene& scene) {
        const Shot shot = shoot(scene);
        AssetLibrary library;
        const PlacedFog fog = library.place(scene.fogs[0], scene.render);
        const Viewpoint view = resolveCamera(scene, {}, 16.0 / 9);
        const double wall = scene.shapes[0].position.z + (scene.shapes[0].size.z / 2);
        std::vector<double> expected;
        double worst = 0;
        for (int pixel = 0; pixel < 192 * 108; pixel += 101) {
            const Ray ray = view.rayThrough(shot.screen(pixel % 192, pixel / 192));
            const double end = (wall - ray.origin.z) / ray.direction.z;
            const double start = fog.kind == FogKind::Volume ? fog.bounds().distanceTo(ray.origin) : 0;
            constexpr int steps = 1500;
            double sum = 0;
            for (int step = 0; step < steps; ++step)
                sum += fog.extinctionAt(ray.origin + ray.direction * glm::mix(start, end, (step + 0.5) / steps));
            expected.push_back(std::exp(-sum * (end - start) / steps));
            worst =
                std::max(worst, std::abs(shot.at(shot.transmittance, pixel % 192, pixel / 192).g - expected.back()));
        }
        EXPECT_GT(std::ranges::max(expected) - std::ranges::min(expected), 0.2);
        fmt::print("worst error: {:.4f}\n", worst);
        return worst;
    }

    ScratchFolder folder;
};

TEST_F(FogDetail, ACloudMatchesAFineMarchNearAndFar) {
    const DensityGrid puffs = gridOf({24, 20, 16}, [](glm::ivec3 at) {
        return std::pow(std::sin(0.5 * at.x) * std::cos((0.4 * at.y) + (0.3 * at.z)), 2);
    });
    const fs::path file = writeVdb(folder / "a.vdb", {{.voxels = puffs}});
    for (const double distance : {10, 5000}) {
        const Fog fog{
            .kind = FogKind::Volume, .extinction = 0.8, .rotation = {5, 15, 0}, .size = Vec3(12, 8, 4), .file = file};
        EXPECT_LT(worstError(seenFrom(distance, 4, fog)), 0.02) << distance;
    }
}

TEST_F(FogDetail, TheDisneyCloudMatchesAFineMarchNearAndFar) {
    const fs::path file = outsideData("volumes/wdas_cloud_sixteenth.vdb");
    AIRLIGHT_NEEDS(file);
    for (const double distance : {10, 5000}) {
        const Fog fog{.kind = FogKind::Volume, .extinction = 0.6, .size = Vec3(10, 7, 8), .file = file};
        EXPECT_LT(worstError(seenFrom(distance, 5, fog)), 0.02) << distance;
    }
}

TEST_F(FogDetail, NoiseOnEveryKindMatchesAFineMarchNearAndFar) {
    for (const double distance : {10, 5000}) {
        const double d = distance;
        for (Fog fog :
             {Fog{.scaleHeight = d / 5}, Fog{.kind = FogKind::HalfSpace, .height = d / 20, .ramp = d / 5},
              Fog{.kind = FogKind::Layer, .bottom = -d, .top = d / 10, .softness = d / 10},
              Fog{.kind = FogKind::Volume, .softness = d / 5, .shape = VolumeShape::Ellipsoid, .size = Vec3(d)}}) {
            fog.extinction = 1 / d;
            fog.noise = FogNoise{.scale = d / 4, .strength = 1, .seed = 5};
            EXPECT_LT(worstError(seenFrom(distance, d / 2, fog)), 0.02)
                << distance << " m, kind " << static_cast<int>(fog.kind);
        }
    }
}

TEST_F(FogDetail, VdbNpyAndSheetGiveOnePictureWithUvwAlongXyz) {
    const DensityGrid grid = gridOf({4, 5, 6}, [](glm::ivec3 at) { return at.x > 1 && at.y > 2 && at.z > 2 ? 1 : 0; });
    Scene scene = seenFrom(10, 6,
                           {.kind = FogKind::Volume,
                            .extinction = 1,
                            .albedo = Color::grey(0),
                            .size = Vec3(4),
                            .file = folder.write("a.npy", npyOf(grid))});
    scene.camera.projection = Projection::Orthographic;
    scene.camera.height = 4;
    const Shot npy = shoot(scene);
    EXPECT_NEAR(npy.luminance(96 + 40, 10), std::exp(-2), 0.005);
    EXPECT_NEAR(npy.luminance(96 - 40, 10) * npy.luminance(96 + 40, 98), 1, 1e-3);
    scene.fogs[0].file = writeVdb(folder / "a.vdb", {{.voxels = grid}});
    EXPECT_EQ(difference(npy, shoot(scene)), 0);
    scene.fogs[0].file = writeSheet(folder / "a.png", grid, 3);
    scene.fogs[0].sheet = Size{3, 2};
    EXPECT_EQ(difference(npy, shoot(scene)), 0);
    scene.camera.position = Vec3(0, 0, -0.5);
    scene.camera.lookAt = Vec3(0, 0, -1);
    EXPECT_NEAR(shoot(scene).luminance(96 + 40, 10), 1, 1e-3) << "the far half is clear";
}

TEST_F(FogDetail, NoiseIsFixedInTheWorldAndCarriedByTheWind) {
    Scene scene = seenFrom(
        10, 8,
        {.extinction = 0.1, .albedo = Color::grey(0), .height = 100, .noise = FogNoise{.scale = 4, .wind = {3, 0, 0}}});
    const Shot first = shoot(scene);
    scene.render.frame = 25;
    EXPECT_GT(difference(first, shoot(scene)), 0.05);
    scene.camera.position->x = scene.camera.lookAt->x = 3;
    EXPECT_LT(difference(first, shoot(scene)), 1e-3);
    scene.fogs[0].noise->seed = 1;
    EXPECT_GT(difference(first, shoot(scene)), 0.05);
}

TEST_F(FogDetail, ALoneVolumeIsFramed) {
    Scene scene = darkScene();
    scene.camera = {};
    scene.fogs = {{.kind = FogKind::Volume, .extinction = 1, .position = {900, 300, 0}, .size = Vec3(50)}};
    const Shot shot = shoot(scene);
    EXPECT_LT(shot.at(shot.transmittance, 32, 10).g, 0.01);
    EXPECT_EQ(shot.at(shot.transmittance, 32, 0).g, 1);
}

TEST_F(FogDetail, RealtimeIsCloseToFinal) {
    Scene scene =
        seenFrom(10, 8, {.extinction = 0.1, .albedo = Color::grey(0), .height = 100, .noise = FogNoise{.scale = 4}});
    const Shot fine = shoot(scene);
    scene.render.quality = Quality::Realtime;
    EXPECT_LT(difference(fine, shoot(scene)), 0.03);
}

TEST_F(FogDetail, StackedPlanesConvergeToTheClosedForm) {
    Scene scene = seenFrom(
        10, 8,
        {.kind = FogKind::Layer, .extinction = 0.1, .albedo = Color::grey(0), .bottom = -6, .top = -1, .softness = 1});
    const Shot exact = shoot(scene);
    double before = 1;
    for (const int planes : {2, 8, 32, 128}) {
        scene.fogs[0].planes = planes;
        const double error = difference(exact, shoot(scene));
        EXPECT_LT(error, before / 2) << planes;
        EXPECT_GT(error, 0);
        before = error;
    }
    EXPECT_LT(before, 0.002);
}

TEST_F(FogDetail, ManyOverlappingVolumesAddUp) {
    Scene scene = seenFrom(10, 8, {.extinction = 0.01, .height = 100});
    Shot product = shoot(scene);
    std::vector<Fog> all = scene.fogs;
    for (int i = 0; i < 12; ++i) {
        scene.fogs = {{.kind = FogKind::Volume,
                       .extinction = 0.2,
                       .softness = 0.3,
                       .shape = static_cast<VolumeShape>(i % 2),
                       .position = {i - 6, 2 * std::sin(i), 4 * std::cos(2 * i)},
                       .rotation = Vec3(20 * i),
                       .size = Vec3(3, 1, 2)}};
        std::ranges::transform(product.transmittance, shoot(scene).transmittance, product.transmittance.begin(),
                               std::multiplies());
        all.push_back(scene.fogs[0]);
    }
    scene.fogs = all;
    const Shot together = shoot(scene);
    for (std::size_t i = 0; i < together.transmittance.size(); ++i)
        ASSERT_NEAR(together.transmittance[i], product.transmittance[i], 0.005) << i;
}

TEST_F(FogDetail, WalkingIntoASmallBoxIsSmooth) {
    Scene scene = darkScene({17, 9});
    scene.render.quality = Quality::Realtime;
    scene.sun = Sun{.illuminance = 1000};
    scene.fogs = {{.kind = FogKind::Volume, .extinction = 0.5, .size = Vec3(2)}};
    std::optional<double> before;
    for (int centimetres = 150; centimetres > -50; --centimetres) {
        scene.camera.position->z = centimetres / 100.0;
        scene.camera.lookAt->z = -10;
        const Shot shot = shoot(scene);
        ASSERT_NEAR(shot.centre(shot.transmittance).g, std::exp(-0.005 * (std::min(centimetres, 100) + 100)), 0.002);
        ASSERT_NEAR(shot.centreLuminance() / before.value_or(shot.centreLuminance()), 1, 0.03) << centimetres;
        before = shot.centreLuminance();
    }
}

}  // namespace
}  // namespace airlight::test
