// Shots, looks, groups of lights, splines, sections and grading.
#include <airlight/reference.h>
#include <airlight/scene_file.h>
#include <airlight/sequence.h>
#include <airlight/shots.h>
#include <gmock/gmock.h>
#include "image/cube_lut.h"
#include "image/tone_mapping.h"
#include "support/files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

Scene stage() {
    return sceneFrom(R"(
        render = {size = [32, 18], quality = "draft"}
        camera = {position = [0, 3, 6], look_at = [0, 0, 0]}
        sun.elevation = -3
        ground = {enabled = true, height = 0}
        shape = [{position = [0, 0.5, 0]}]
        light = [{position = [2, 2, 0], intensity = 300, group = "key"}, {position = [-2, 2, 0], intensity = 200, group = "fill"}]
        group = [{name = "key", gain = 0.5, color = [1, 0.5, 0.25]}]
        shot = [{name = "wide", fov = 70}, {name = "close", position = [0, 1, 2], focal_length = 85}]
        look = [{name = "day", sun.elevation = 40}, {name = "dim", light.0.intensity = 3}]
    )");
}

TEST(Shots, ChangeOnlyTheirOwnKeysAndSurviveASave) {
    const Scene scene = stage();
    const Scene close = unwrap(withLook(unwrap(withShot(scene, "close")), "dim"));
    EXPECT_THAT(std::tie(close.camera.position, close.camera.lookAt, close.camera.focalLength,
                         close.lights[0].intensity, close.sun->elevation),
                testing::FieldsAre(Vec3(0, 1, 2), Vec3(0), 85, 3, -3));
    EXPECT_THAT(describe(withShot(scene, "wid").error()), HasSubstr("wide"));
    EXPECT_TRUE(sceneFrom(unwrap(formatScene(scene, "a.toml"))) == scene);
}

TEST(Shots, EveryPairGetsAFileOfItsOwn) {
    Scene scene = stage();
    const std::vector<Take> takes = unwrap(takesOf(scene, {"all"}, {"all"}, "out/{shot}-{look}.png"));
    std::vector<std::string> files;
    for (const Take& take : takes) files.push_back(take.file);
    EXPECT_THAT(files, testing::UnorderedElementsAre("out/wide-day.png", "out/wide-dim.png", "out/close-day.png",
                                                     "out/close-dim.png"));
    EXPECT_FALSE(takesOf(scene, {"all"}, {"all"}, "{shot}.png"));
    scene.shots[0].name = "../up";
    EXPECT_EQ(unwrap(takesOf(scene, {"../up"}, {}, "out/{shot}.png")).at(0).file.parent_path(), "out");
}

TEST(Looks, RecordingOneLeavesTheOthersAsTheyWere) {
    const Scene before = stage();
    Scene scene = before;
    scene.lights[1].intensity = 999;
    unwrap(recordLook(scene, "bright", before));
    EXPECT_EQ(unwrap(withLook(scene, "day")).lights[1].intensity, 200);
    unwrap(switchToLook(scene, "day"));
    EXPECT_EQ(scene.sun->elevation, 40);
    const Scene bright = unwrap(withLook(scene, "bright"));
    EXPECT_THAT(std::tie(bright.sun->elevation, bright.lights[1].intensity), testing::FieldsAre(-3, 999));
}

TEST(LightGroups, AreDimmedAndTheirLayersSumToThePicture) {
    Scene scene = stage();
    scene.render.quality = Quality::Reference;
    scene.render.samples = 32;
    Studio studio;
    const auto draw = [&] { return unwrap(studio.make(scene, PictureContent::Layers)).picture; };
    const Picture picture = draw();
    ASSERT_THAT(picture.lights, testing::UnorderedElementsAre(testing::Field(&LightLayer::name, "key"),
                                                              testing::Field(&LightLayer::name, "fill"),
                                                              testing::Field(&LightLayer::name, "rest")));
    for (std::size_t i = 0; i < picture.lights[0].radiance.size(); ++i) {
        const double sum =
            picture.lights[0].radiance[i] + picture.lights[1].radiance[i] + picture.lights[2].radiance[i];
        ASSERT_NEAR(sum, picture.radiance[(i / 3 * 4) + (i % 3)], 1e-4 * sum);
    }

    const auto meanOfKey = [](const Picture& of) {
        const Shot key{{.size = of.size, .radiance = std::ranges::find(of.lights, "key", &LightLayer::name)->radiance}};
        Vec3 sum(0);
        for (int i = 0; i < 32 * 18; ++i) sum += key.at(key.radiance, i % 32, i / 32);
        return sum;
    };
    scene.groups[0] = {"key"};
    const Vec3 share = meanOfKey(picture) / meanOfKey(draw());
    EXPECT_LT(glm::distance(share, Vec3(0.5, 0.25, 0.125)), 0.03);
}

TEST(Section, HidesARoofFromTheCameraButKeepsItsShade) {
    Scene scene = sceneFrom(R"(
        render = {size = [4, 4], samples = 4}
        camera = {position = [0, 9, 0.01], look_at = [0, 0, 0], fov = 2, section = 2}
        sun.elevation = 90
        sky.model = "none"
        ground = {enabled = true, height = 0}
        shape = [{position = [0, 3, 0], size = [5, 0.1, 5]}]
    )");
    const auto draw = [&] { return Shot{unwrap(unwrap(Reference::create(scene)).render(PictureContent::Layers))}; };
    const Shot cut = draw();
    EXPECT_NEAR(cut.depth[5], 9, 0.01);
    scene.camera.section.reset();
    EXPECT_LT(cut.meanLuminance(), draw().meanLuminance() / 5);
}

constexpr std::string_view swappingCube =
    "TITLE \"swap\"\nLUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n";

TEST(CubeFile, IsReadAsPeopleSaveItOrRefusedWithItsLine) {
    const ScratchFolder folder;
    std::string windows = "\xEF\xBB\xBF# From Windows\r\n\r\n";
    for (const char letter : swappingCube)
        windows += letter == '\n' ? " \r\n" : std::string(1, letter == ' ' ? '\t' : letter);
    for (const std::string_view text : {swappingCube, std::string_view(windows)}) {
        EXPECT_LT(
            glm::distance(lookUp(loadCube(folder.write("a.cube", text)), {0.1, 0.5, 0.8}), glm::vec3(0.8, 0.5, 0.1)),
            1e-6);
    }
    const auto errorOf = [&](std::string_view text) {
        return describe(capture([&] { return loadCube(folder.write("a.cube", text)); }).error());
    };
    EXPECT_THAT(errorOf(swappingCube.substr(0, swappingCube.size() - 6)), HasSubstr("7 colours"));
    EXPECT_THAT(errorOf("LUT_1D_SIZE 2\n0,5 0 0\n"), HasSubstr("a.cube:2"));
}

using Grading = RenderTest;

TEST_F(Grading, IsTheSameWithAndWithoutADeviceAndEachKeyGoesItsWay) {
    const ScratchFolder folder;
    Scene scene = unwrap(withLook(stage(), "day"));
    scene.exposure = {.ev100 = 14,
                      .bloom = 0,
                      .contrast = 1.3,
                      .saturation = 0.7,
                      .tint = 0.2,
                      .highlights = -0.5,
                      .shadows = 0.5,
                      .vignette = 0.4,
                      .lut = folder.write("a.cube", swappingCube)};
    const Shot drawn = shoot(scene);
    Picture again = drawn;
    const ColorLut lut = loadCube(scene.exposure.lut);
    toneMap(again, scene.exposure, &lut);
    for (std::size_t i = 0; i < drawn.display.size(); ++i) ASSERT_NEAR(drawn.display[i], again.display[i], 2) << i;

    // A dark and a bright orange, in the corner and in the middle.
    const auto graded = [](const Exposure& exposure) {
        Picture picture{.size = {3, 1}, .radiance = {0.04F, 0.03F, 0.02F, 1, 0.8F, 0.6F, 0.4F, 1, 0, 0, 0, 1}};
        toneMap(picture, exposure);
        return std::vector<int>(picture.display.begin(), picture.display.end());
    };
    const std::vector<int> plain = graded({.ev100 = 0, .bloom = 0});
    EXPECT_LT(graded({.ev100 = 0, .bloom = 0, .contrast = 1.5})[1], plain[1]);
    EXPECT_GT(graded({.ev100 = 0, .bloom = 0, .shadows = 1})[1], plain[1]);
    EXPECT_LT(graded({.ev100 = 0, .bloom = 0, .highlights = -1})[5], plain[5]);
    EXPECT_LT(graded({.ev100 = 0, .bloom = 0, .vignette = 1})[1], plain[1]);
    const std::vector<int> grey = graded({.ev100 = 0, .bloom = 0, .saturation = 0});
    EXPECT_NEAR(grey[4], grey[6], 2);
}

}  // namespace
}  // namespace airlight::test
