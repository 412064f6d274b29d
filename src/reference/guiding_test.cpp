// Guided paths against unguided ones, in a room whose light is hard to find.
#include <airlight/reference.h>
#include <tbb/global_control.h>

#include "assets/moment.h"
#include "reference/directions.h"
#include "reference/film.h"
#include "support/files.h"
#include "support/grid_files.h"
#include "support/rendering.h"

namespace airlight::reference {
namespace {

/// Its roof is open along one wall. The camera sees only evenly shaded floor, so the variance of its paths is noise.
Scene roomWithASlit() {
    return test::sceneFrom(R"(
        render.size = [32, 18]
        camera = { position = [-1.5, 1, 1.5], look_at = [0, 0, 0], fov = 12 }
        sun = { azimuth = 170, elevation = 70 }
        shape = [{ position = [0, -0.05, 0], size = [4.2, 0.1, 4.2], material.roughness = 0.5 },
                 { position = [-0.2, 2.05, 0], size = [4, 0.1, 4.2] },
                 { position = [2.05, 1, 0], size = [0.1, 2.2, 4.2] }, { position = [-2.05, 1, 0], size = [0.1, 2.2, 4.2] },
                 { position = [0, 1, 2.05], size = [4.2, 2.2, 0.1] }, { position = [0, 1, -2.05], size = [4.2, 2.2, 0.1] }])");
}

struct Moments {
    double mean = 0, variance = 0;
};

constexpr int pathsMeasured = 60'000;

Moments traceIndependently(const PathScene& world, const Guide& guide, int seed,
                           std::vector<GuideSample>* samples = nullptr) {
    Vec2 sums(0);
    for (int i = 0; i < pathsMeasured; ++i) {
        Sampler sampler((seed * pathsMeasured) + i + 1, i);
        std::vector<GuideSample> own;
        const Ray ray = world.eye.rayThrough(2.0 * sampler.randomPair() - 1.0);
        const PathResult path = tracePath(world, ray, 1, Vec3(0), {guide, &own}, sampler);
        if (samples != nullptr) samples->insert(samples->end(), own.begin(), own.end());
        const double light = luminanceOf(path.behind + path.inscatter);
        sums += Vec2(light, light * light) / static_cast<double>(pathsMeasured);
    }
    return {sums.x, sums.y - squared(sums.x)};
}

void expectLessVarianceAndNoBias(const Scene& scene) {
    const Assets assets;
    const PathScene world(unwrap(momentOf(scene, assets)), libraryOf(assets));
    std::vector<GuideSample> samples;
    const Moments plain = traceIndependently(world, {}, 0, &samples);
    const Moments guided = traceIndependently(world, Guide(samples), 1);
    EXPECT_NEAR(guided.mean, plain.mean, 4 * std::sqrt((guided.variance + plain.variance) / pathsMeasured));
    EXPECT_LT(guided.variance, plain.variance / 2);
}

TEST(Guiding, FindsASunlitPatch) { expectLessVarianceAndNoBias(roomWithASlit()); }

TEST(Guiding, FindsAPanoramaThroughAPaneAndFog) {
    const test::ScratchFolder folder;
    Scene scene = roomWithASlit();
    scene.sun->illuminance = 0;
    scene.sky = {.model = SkyModel::Hdri, .file = test::writeExr(folder / "a.exr", {8, 4}, std::vector<float>(32, 1))};
    scene.shapes.push_back(
        {.kind = ShapeKind::Plane, .position = {0, 2.2, 0}, .size = Vec3(5), .material = {.opacity = 0.2}});
    scene.fogs = {
        {.kind = FogKind::Volume, .extinction = 0.1, .anisotropy = 0.2, .position = {0, 1, 0}, .size = Vec3(4, 2, 4)}};
    expectLessVarianceAndNoBias(scene);
}

TEST(Guiding, FindsTheLightInACove) {
    Scene scene = roomWithASlit();
    scene.sun->illuminance = 0;
    scene.sky.model = SkyModel::None;
    scene.shapes.push_back({.position = {0, 1.85, 0}, .size = {0.5, 0.02, 0.5}, .material = {.baseColor = {}}});
    scene.shapes.push_back(test::glowing(ShapeKind::Box, {0, 1.9, 0}, {0.3, 0.02, 0.05}, 1e4));
    expectLessVarianceAndNoBias(scene);
}

/// Any guide must leave the mean alone, even one that was learnt under other light.
TEST(Guiding, LeavesAFurnaceWhiteWhereverItAims) {
    const Assets assets;
    Scene scene = roomWithASlit();
    std::vector<GuideSample> samples;
    traceIndependently(PathScene(unwrap(momentOf(scene, assets)), libraryOf(assets)), {}, 0, &samples);
    scene.sun->illuminance = 0;
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    for (Shape& wall : scene.shapes)
        wall.material = {.shading = Shading::Lambert, .baseColor = Color::grey(0.6), .emission = Color::grey(40)};
    const Moments lit =
        traceIndependently(PathScene(unwrap(momentOf(scene, assets)), libraryOf(assets)), Guide(samples), 1);
    EXPECT_NEAR(lit.mean, 100, 0.6);
}

TEST(Guiding, LearnsTheSameOnAnyNumberOfThreadsAndAfterAnyStop) {
    Scene scene = roomWithASlit();
    scene.render.samples = 80;
    const Picture first = unwrap(unwrap(Reference::create(scene)).render(PictureContent::Radiance));
    const tbb::global_control single(tbb::global_control::max_allowed_parallelism, 1);
    const Assets assets;
    const PathScene world(unwrap(momentOf(scene, assets)), libraryOf(assets));
    EXPECT_EQ(unwrap(unwrap(Reference::create(scene)).render(PictureContent::Radiance)).radiance, first.radiance);

    const auto exposed = [&](int asksBetweenPauses) {
        Film film(world, scene.render.size);
        int asks = 0;
        int interrupts = 0;
        const Halt halt{[&] { return ++asks % asksBetweenPauses == 0; },
                        [&] { return ++interrupts % 2 == 0 && asksBetweenPauses < 1000; }};
        for (const int samples : {1, 4, 12, 40}) {
            for (bool done = false; !done;) done = film.expose(world, samples, 1, halt);
        }
        return film.picture(PictureContent::Radiance).radiance;
    };
    EXPECT_EQ(exposed(97), exposed(1'000'000));
}

}  // namespace
}  // namespace airlight::reference
