// The installed package, as another engine uses it.
#include <gmock/gmock.h>

#include <cstring>

#include "support/desktop.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

void expectSuccess(const std::vector<std::string>& arguments, const fs::path& folder) {
    const Finished done = runProgram(arguments, folder);
    ASSERT_EQ(done.status, 0) << done.out << done.err;
}

/// The scene of examples/embed with --black, in metres and with +Y up.
Scene twinOfExample() {
    Scene scene = sceneFrom(R"(
        render = {size = [320, 180], quality = "realtime", samples = 1}
        camera = {position = [-1.5, 1.7, 7], look_at = [1, 2.6, -9], fov = 50}
        sun = {azimuth = 14, elevation = 21, disc = false}
        sky = {ground_albedo = 0}
        ground = {enabled = true, height = 0, material = {shading = "lambert", base_color = 0}}
        fog = [{visibility = 160, height = 4, scale_height = 2}]
        light = [{kind = "spot", position = [-9, 5.5, -7], direction = [1, -0.55, 0.3], intensity = 6e6, color = [1, 0.4, 0.1], inner_angle = 12, outer_angle = 22}]
    )");
    scene.shapes = {glowing(ShapeKind::Box, {-2.5, 1.5, -3}, {2.4, 3, 0.02}, 0),
                    glowing(ShapeKind::Box, {0, 9, -11}, {27, 2, 1.6}, 0)};
    scene.shapes[0].material.opacity = 0.6;
    scene.shapes[0].material.shadows = false;
    for (int i = -5; i <= 5; ++i) scene.shapes.push_back(glowing(ShapeKind::Box, {2.5 * i, 4, -11}, {1.7, 8, 1}, 0));
    return scene;
}

Shot shotOfPfm(const fs::path& file, Size size) {
    const std::string bytes = contentsOf(file);
    const std::size_t rowBytes = sizeof(glm::vec3) * size.width;
    Shot shot{{.size = size, .radiance = std::vector<float>(std::size_t{3} * size.width * size.height)}};
    for (int y = 0; y < size.height; ++y) {
        std::memcpy(&shot.radiance[std::size_t{3} * size.width * y], &bytes.at(bytes.size() - ((y + 1) * rowBytes)),
                    rowBytes);
    }
    return shot;
}

/// The mean error of blocks of ten pixels a side, over the mean luminance, since some blocks are black.
double errorWithin(const Shot& shot, const Shot& truth, glm::ivec2 low, glm::ivec2 high) {
    Vec2 total(0);
    for (int top = low.y; top < high.y; top += 10) {
        for (int left = low.x; left < high.x; left += 10) {
            Vec2 sums(0);
            for (int i = 0; i < 100; ++i) {
                sums += Vec2(shot.luminance(left + (i % 10), top + (i / 10)),
                             truth.luminance(left + (i % 10), top + (i / 10)));
            }
            total += Vec2(std::abs(sums.x - sums.y), sums.y);
        }
    }
    return total.x / total.y;
}

using EmbedExample = RenderTest;

TEST_F(EmbedExample, MatchesAirlightAndIsCleanThroughAResize) {
    const ScratchFolder folder;
    expectSuccess(
        {"cmake", "--install", AIRLIGHT_BUILD_DIR, "--component", "atmosphere", "--prefix", folder / "prefix"},
        folder.path);
    fs::copy(fs::path(AIRLIGHT_SOURCE_DIR) / "examples/embed", folder / "source", fs::copy_options::recursive);
    expectSuccess(
        {"cmake", "-S", "source", "-B", "build", "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + (folder / "prefix").string()},
        folder.path);
    expectSuccess({"cmake", "--build", "build"}, folder.path);
    expectSuccess(
        {"cc", "-std=c99", "-pedantic", "-Wall", "-Werror", "-fsyntax-only", "prefix/include/airlight/atmosphere.h"},
        folder.path);

    const Desktop desktop;
    // The pass sees no meshes, so it is Airlight's equal only in the light that their shadow maps account for.
    for (const bool bounced : {false, true}) {
        Scene twin = twinOfExample();
        twin.render.indirect = bounced;
        twin.sky.model = bounced ? SkyModel::Atmosphere : SkyModel::None;
        const Finished done =
            runProgram(desktop.command({"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
                                        "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
                                        "build/embed", "--black", "--save", "shot.pfm", "sky.ground_albedo=0",
                                        "sun.disc=false", bounced ? "sky.model=atmosphere" : "sky.model=none",
                                        fmt::format("render.indirect={}", bounced)}),
                       folder.path);
        ASSERT_EQ(done.status, 0) << done.err;
        EXPECT_THAT(done.out + done.err, testing::Not(testing::HasSubstr("Validation")));
        const Shot own = shoot(twin);
        const Shot embedded = shotOfPfm(folder / "shot.pfm", own.size);
        const double whole = errorWithin(embedded, own, {0, 0}, {320, 180});
        const double glass = errorWithin(embedded, own, {90, 80}, {130, 130});
        fmt::print("{}: picture {:.2f}%, glass {:.2f}%\n", bounced ? "with sky and bounce" : "shafts", 100 * whole,
                   100 * glass);
        EXPECT_LT(std::max(whole, glass), bounced ? 0.3 : 0.03);
    }
}

TEST(AtmosphereAlone, ConfiguresWithoutQtEmbreeOrModelLoaders) {
    const ScratchFolder folder;
    std::vector<std::string> arguments{
        "cmake", "-S", AIRLIGHT_SOURCE_DIR, "-B", ".", "-G", "Ninja", "-DAIRLIGHT_ATMOSPHERE_ONLY=ON"};
    for (const char* package : {"Qt6", "embree", "assimp", "draco", "TBB", "OpenEXR", "PkgConfig", "tomlplusplus"})
        arguments.push_back(fmt::format("-DCMAKE_DISABLE_FIND_PACKAGE_{}=ON", package));
    expectSuccess(arguments, folder.path);
    EXPECT_THAT(runProgram({"ninja", "-t", "targets", "all"}, folder.path).out,
                testing::AllOf(testing::HasSubstr("libairlight-atmosphere.so"),
                               testing::Not(testing::HasSubstr("airlight_assets"))));
}

}  // namespace
}  // namespace airlight::test
