#include <airlight/comparison.h>
#include <airlight/reference.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <cmath>

#include "image/tone_mapping.h"
#include "support/files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

Shot trace(Scene scene, int samples) {
    scene.render.samples = samples;
    return {unwrap(unwrap(Reference::create(scene)).render(PictureContent::Layers))};
}

Scene furnace() {
    Scene scene = darkScene({12, 12});
    scene.camera.fov = 20;
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    return scene;
}

/// Seen from straight above, and wide enough to be endless.
Scene slab(double depth, double albedo) {
    Scene scene = darkScene({16, 16});
    scene.camera = {.position = Vec3(0, 5, 0), .lookAt = Vec3(0), .projection = Projection::Orthographic, .height = 1};
    scene.fogs = {
        {.kind = FogKind::Layer, .extinction = depth, .albedo = Color::grey(albedo), .anisotropy = 0, .top = 1}};
    return scene;
}

TEST(Reference, WhiteSurfacesVanishInAFurnace) {
    for (const Material& white : std::vector<Material>{
             {.shading = Shading::Lambert, .baseColor = {}},
             {.baseColor = {}, .roughness = 0.1},
             {.baseColor = {}, .roughness = 0.8},
             {.baseColor = {}, .metallic = 1, .roughness = 0},
             {.baseColor = {}, .metallic = 1, .roughness = 0.5},
             {.baseColor = {}, .metallic = 0.5, .roughness = 0.9},
             {.baseColor = {}, .roughness = 0.2, .transmission = 1},
             {.shading = Shading::Phong, .baseColor = {}, .opacity = 0.5, .reflect = Color::grey(0.4)}}) {
        Scene scene = furnace();
        scene.shapes = {{.kind = ShapeKind::Torus,
                         .position = {0, 0, -3},
                         .rotation = {50, 0, 0},
                         .size = {1, 0.4, 1},
                         .material = white}};
        EXPECT_NEAR(trace(scene, 256).meanLuminance(), 100, 0.5);
    }
}

TEST(Reference, RoughWhiteMetalKeepsAllItsLightInAnOpenBox) {
    Scene scene = furnace();
    scene.camera.fov = 70;
    const Material metal{.baseColor = {}, .metallic = 1, .roughness = 1};
    for (const Vec3 wall : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, -1)})
        scene.shapes.push_back({.position = wall, .size = 2.1 - 2.0 * glm::abs(wall), .material = metal});
    EXPECT_NEAR(trace(scene, 1024).meanLuminance(), 100, 1);
}

TEST(Reference, WhiteFogVanishesInAFurnaceAtAnyDepth) {
    for (const double depth : {0.1, 2.0, 20.0}) {
        Scene scene = furnace();
        scene.fogs = {{.kind = FogKind::Volume,
                       .extinction = depth,
                       .position = {0, 0, -2},
                       .size = Vec3(1),
                       .noise = FogNoise{.scale = 0.3}}};
        EXPECT_NEAR(trace(scene, 16).meanLuminance(), 100, 1e-3);
    }
}

TEST(Reference, AGlowingRoomSumsItsBounces) {
    Scene scene = furnace();
    scene.shapes = {{.size = Vec3(4),
                     .material = {.shading = Shading::Lambert,
                                  .baseColor = Color::grey(0.8),
                                  .emission = Color::grey(2),
                                  .cull = Cull::None}}};
    EXPECT_NEAR(trace(scene, 512).meanLuminance(), 2 / (1 - 0.8), 0.1);
    scene.render.indirect = false;
    EXPECT_NEAR(trace(scene, 2).meanLuminance(), 2, 1e-5);
}

TEST(Reference, ASlabAbsorbsEmitsAndScattersOnceByItsClosedForms) {
    Scene scene = slab(1.5, 0);
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    scene.fogs[0].emission = Color::grey(10);
    const Shot absorbed = trace(scene, 256);
    EXPECT_NEAR(absorbed.meanLuminance(), glm::mix(10.0, 100.0, std::exp(-1.5)), 0.1);
    EXPECT_NEAR(absorbed.centre(absorbed.transmittance).g, std::exp(-1.5), 0.01);

    scene = slab(1.5, 0.8);
    scene.render.indirect = false;
    scene.sun = {.elevation = 30, .illuminance = 4 * pi, .color = Color{}};
    EXPECT_NEAR(trace(scene, 256).meanLuminance(), 0.8 / 3 * (1 - std::exp(-4.5)), 0.001);
}

TEST(Reference, ADeepSlabReflectsAsChandrasekharsHFunctionSays) {
    constexpr double albedo = 0.9;
    constexpr int steps = 201;
    const auto cosineAt = [](int i) { return (i + 0.5) / steps; };
    std::vector<double> h(steps, 1);
    const auto hAt = [&](double cosine) {
        double sum = std::sqrt(1 - albedo);
        for (int i = 0; i < steps; ++i) sum += albedo / 2 * cosineAt(i) * h[i] / (cosine + cosineAt(i)) / steps;
        return 1 / sum;
    };
    for (int i = 0; i < 40 * steps; ++i) h[i % steps] = hAt(cosineAt(i % steps));
    Scene scene = slab(100, albedo);
    scene.sun = {.elevation = 30, .illuminance = 4 * pi, .color = Color{}};
    EXPECT_NEAR(trace(scene, 512).meanLuminance() / (albedo * 0.5 / 1.5 * hAt(0.5) * hAt(1)), 1, 0.01);
}

TEST(Reference, GivesTheSameBitsOnAnyNumberOfThreadsAndKnowsItsNoise) {
    Scene scene = sceneFrom(
        "render.size = [32, 18]\nground.enabled = true\nshape = [{}]\nfog = [{ visibility = 20, scale_height = 1 }]");
    const Shot first = trace(scene, 33);
    {
        const tbb::global_control single(tbb::global_control::max_allowed_parallelism, 1);
        EXPECT_EQ(trace(scene, 33).radiance, first.radiance);
    }
    scene.render.seed = 1;
    const Comparison off = unwrap(compare(trace(scene, 33), first));
    EXPECT_NEAR(off.meanError / (std::sqrt(2.0) * off.pixelNoise.value()), 1, 0.15);

    scene.render.noiseTarget = *off.pixelNoise / 2;
    Reference targeted = unwrap(Reference::create(scene));
    unwrap(targeted.render());
    EXPECT_LE(targeted.noise(), scene.render.noiseTarget);
    EXPECT_LT(targeted.samplesDone(), 400);
}

TEST(Reference, StopsInFogThatWouldTakeHoursForOneSample) {
    Scene scene = sceneFrom(R"(
        render.size = [640, 360]
        camera = {position = [0, 2, 0], look_at = [0, 2, -1]}
        shape = [{material.shading = "unlit"}]
        fog = [{visibility = 0.001, albedo = [1, 1, 1]}])");
    int calls = 0;
    Reference stopped = unwrap(Reference::create(scene));
    unwrap(stopped.render(PictureContent::Display, [&](double) { return ++calls < 3; }));
    EXPECT_FALSE(stopped.finished());

    scene.render.timeLimit = 0.1;
    Reference limited = unwrap(Reference::create(scene));
    unwrap(limited.render());
    EXPECT_TRUE(limited.finished());
    EXPECT_EQ(limited.samplesDone(), 0);
}

using ReferenceAndRenderer = RenderTest;

TEST_F(ReferenceAndRenderer, AgreeOnLightThatScattersOnce) {
    const ScratchFolder folder;
    Scene scene = sceneFrom(R"(
        render = { size = [96, 54], indirect = false, samples = 9 }
        camera = { position = [0, 3, 8], look_at = [0, 1, 0] }
        sky.model = "none"
        sun = { azimuth = 70, elevation = 40, illuminance = 100 }
        ground = { enabled = true, height = 0 }
        classic_fog = { density = 0.02, luminance = 5, height = 1, height_density = 2 }
        fog = [{ visibility = 40, scale_height = 3 }]
        light = [{ position = [-2, 3, 1], intensity = 400, radius = 0.2, ambient = 0.01 },
                 { kind = "spot", position = [2, 4, 2], intensity = 900, attenuation = [1, 1, 0], spot_exponent = 6 }]
        shape = [{ kind = "sphere", position = [-2, 1, 0], size = 2, material = { shading = "phong", specular = 0.8 } },
                 { kind = "cone", position = [0, 1, -1], size = 2, material = { shading = "half-lambert" } },
                 { kind = "plane", position = [2, 2, 1], size = 2, material = { opacity = 0.6 } },
                 { position = [3, 0.5, -1], material = { shading = "unlit", luminance = 30 } }])");
    scene.lights.push_back({.position = {1, 2, 3}, .direction = {1, -2, 0}, .roll = 30});
    scene.lights.back().ies =
        folder.write("a.ies", "TILT=NONE\n1 1 1 2 4 1 2 0 0 0 1 1 1 0 90 0 90 180 270 200 0 200 90 200 400 200 0");
    const Shot drawn = shoot(scene);
    const Shot traced = trace(scene, 256);
    EXPECT_LT(unwrap(compare(drawn, traced)).blockError, 0.02);
    EXPECT_NEAR(traced.centre(traced.depth).x, drawn.centre(drawn.depth).x, 1e-3);
}

TEST_F(ReferenceAndRenderer, AgreeOnTheSkyAndOnTerrain) {
    Scene scene{.render = {.size = {64, 36}, .samples = 4, .indirect = false},
                .camera = {.position = Vec3(0, 2, 0), .lookAt = Vec3(0, 3, -2)},
                .sun = Sun{.elevation = 6}};
    EXPECT_LT(unwrap(compare(shoot(scene), trace(scene, 128))).blockError, 0.02);
    scene.sky.model = SkyModel::None;
    scene.sun->elevation = 50;
    scene.terrain.emplace();
    scene.camera = {.position = Vec3(0, 5000, 0), .lookAt = Vec3(0), .fov = 30};
    scene.render.size = {256, 144};
    EXPECT_LT(unwrap(compare(shoot(scene), trace(scene, 4))).blockError, 0.05);
}

TEST_F(ReferenceAndRenderer, ToneMapAPictureAlike) {
    Scene scene = sceneFrom(
        "render = { size = [96, 54], samples = 1 }\nground.enabled = true\nshape = [{ material.base_color = [1, 0.2, "
        "0] }]");
    for (const ToneMap toneMap : {ToneMap::Filmic, ToneMap::Neutral, ToneMap::None}) {
        scene.exposure = {.compensation = 0.5, .toneMap = toneMap, .whiteBalance = 5000, .bloom = 0.2};
        const Shot drawn = shoot(scene);
        Picture again = drawn;
        airlight::toneMap(again, scene.exposure);
        EXPECT_NEAR(again.ev100, drawn.ev100, 0.01);
        EXPECT_TRUE(
            std::ranges::equal(again.display, drawn.display, [](int a, int b) { return std::abs(a - b) <= 3; }));
    }
}

TEST(Comparison, MeasuresBlocksOfPicturesOfEitherSize) {
    const auto flat = [](Size size, float left, float right) {
        Picture picture{.size = size};
        for (int i = 0; i < 4 * size.width * size.height; ++i)
            picture.radiance.push_back(i / 4 % size.width < size.width / 2 ? left : right);
        return picture;
    };
    const Comparison result = unwrap(compare(flat({160, 90}, 12, 90), flat({48, 27}, 10, 100)));
    EXPECT_NEAR(result.blockError, 0.15, 1e-9);
    EXPECT_NEAR(result.worstBlock, 0.2, 1e-9);
    EXPECT_NEAR(result.bias, 0.05, 1e-9);
    EXPECT_NEAR(result.meanError, 6.0 / 55, 1e-9);
    EXPECT_GT(result.heatMap.display[0], result.heatMap.display[2]);
    EXPECT_EQ(unwrap(compare(flat({16, 9}, 0, 1), flat({16, 9}, 0, 1))).blockError, 0);
    EXPECT_FALSE(compare(flat({16, 9}, 1, 1), flat({16, 16}, 1, 1)));
}

TEST(Comparison, GivesTheMeanAndThe95thPercentileOfFineBlocks) {
    const auto pictureOf = [](const auto& valueAt) {
        Picture picture{.size = {32, 18}};
        for (int i = 0; i < 4 * 576; ++i) picture.radiance.push_back(static_cast<float>(valueAt(i / 4)));
        return picture;
    };
    const Picture even = pictureOf([](int) { return 1000; });
    const Comparison ramp = unwrap(compare(pictureOf([](int i) { return 1000 + (i % 2 == 0 ? i : -i); }), even));
    EXPECT_NEAR(ramp.fineBlockError, 0.2875, 1e-9);
    EXPECT_NEAR(ramp.fineBlockP95, 0.95 * 0.575, 1e-9);

    // A black block is held against a hundredth of the median, and no error counts for more than 1.
    const Picture truth = pictureOf([](int i) { return i < 64 ? 0 : 1000; });
    const Comparison leaks = unwrap(compare(pictureOf([](int i) { return i < 32 ? 2 : 1000; }), truth));
    EXPECT_NEAR(leaks.fineBlockError, 32 * (0.2 + 1) / 576, 1e-9);
    EXPECT_EQ(leaks.fineBlockP95, 1);
}

}  // namespace
}  // namespace airlight::test
