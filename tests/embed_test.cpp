// The installed package, as another engine uses it.
#include <gmock/gmock.h>

#include <airlight/sequence.h>
#include <cstring>

#include "files/files.h"
#include "support/desktop.h"
#include "support/embedded_pass.h"
#include "support/probe_baker.h"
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
    const auto expectNear = [&](const char* light, const std::vector<std::string>& settings, const Shot& truth,
                                double limit) {
        std::vector<std::string> words{"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
                                       "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
                                       "build/embed",
                                       "--black",
                                       "--save",
                                       "shot.pfm",
                                       "sky.ground_albedo=0",
                                       "sun.disc=false"};
        words.insert(words.end(), settings.begin(), settings.end());
        const Finished done = runProgram(desktop.command(words), folder.path);
        ASSERT_EQ(done.status, 0) << done.err;
        EXPECT_THAT(done.out + done.err, testing::Not(testing::HasSubstr("Validation")));
        const Shot embedded = shotOfPfm(folder / "shot.pfm", truth.size);
        const double whole = errorWithin(embedded, truth, {0, 0}, {320, 180});
        const double glass = errorWithin(embedded, truth, {90, 80}, {130, 130});
        fmt::print("{}: picture {:.2f}%, glass {:.2f}%\n", light, 100 * whole, 100 * glass);
        EXPECT_LT(std::max(whole, glass), limit);
    };
    Scene twin = twinOfExample();
    twin.render.indirect = false;
    twin.sky.model = SkyModel::None;
    expectNear("shafts", {"sky.model=none", "render.indirect=false"}, shoot(twin), 0.03);

    // The pass sees no meshes, so only the host's probes can tell it how much light the walls keep out.
    twin = twinOfExample();
    const Shot truth = shoot(twin);
    expectNear("the light of the open", {}, truth, 0.3);
    const AirlightProbeGrid grid{{5, 8, 4}, {-1620, -750, 15}, {1620, 1980, 915}};
    const std::vector<glm::vec4> probes = bakeProbes(twin, grid, glm::dmat3(0.01, 0, 0, 0, 0, -0.01, 0, 0.01, 0), 6);
    std::vector<float> numbers(grid.size, grid.size + 3);
    for (const float* corner : {grid.low, grid.high}) numbers.insert(numbers.end(), corner, corner + 3);
    numbers.insert(numbers.end(), &probes.front().x, &probes.back().w + 1);
    writeFileAtomically(folder / "probes",
                        {reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes()});
    expectNear("the host's probes", {"--probes", "probes"}, truth, 0.05);
}

TEST_F(EmbeddedPass, FogInARoomIsNearTheReferenceByTheHostsProbes) {
    // The sky comes in under a lintel in the north wall.
    const Scene room = sceneFrom(R"(
        render = {size = [48, 32], quality = "reference", samples = 4096}
        camera = {position = [-2, 1.5, 3], look_at = [1, 1.4, -4], fov = 57.2958}
        sun.illuminance = 0
        sky = {model = "uniform", luminance = 1000}
        ground = {enabled = true, height = 0, material.base_color = 0.3}
        fog = [{visibility = 30, height = 4, scale_height = 2}]
        shape = [{position = [0, 3.1, 0], size = [6.4, 0.2, 8.4]}, {position = [0, 1.5, 4.1], size = [6.4, 3, 0.2]},
                 {position = [-3.1, 1.5, 0], size = [0.2, 3, 8.4], material.base_color = [0.7, 0.2, 0.1]},
                 {position = [3.1, 1.5, 0], size = [0.2, 3, 8.4]}, {position = [0, 2.7, -4.1], size = [6.4, 0.6, 0.2]},
                 {position = [-1.5, 1.5, -4.1], size = [3.4, 3, 0.2]}]
    )");
    const Shot truth{unwrap(makeStill(room, PictureContent::Layers)).picture};
    std::vector<float> depths;
    for (const float depth : truth.depth) depths.push_back(depthAt(lens, std::min(depth, 499.0F)));
    open();
    set({{"sky.model", "uniform"},
         {"sky.luminance", "1000"},
         {"sky.ground_albedo", "0.3"},
         {"fog.0.visibility", "30"},
         {"fog.0.height", "4"},
         {"fog.0.scale_height", "2"}});
    AirlightView view = viewOf(lens, glm::lookAt(*room.camera.position, *room.camera.lookAt, Vec3(0, 1, 0)));
    std::ranges::copy(std::array{-3.2F, 0.0F, -4.2F}, view.boundsLow);
    std::ranges::copy(std::array{3.2F, 3.2F, 4.2F}, view.boundsHigh);
    const auto errorIndoors = [&] {
        const std::vector<glm::vec4> picture = drawOver({view}, depths, 0);
        // Blocks of eight pixels a side, of those that end on the room's own surfaces.
        std::map<int, Vec2> blocks;
        for (int i = 0; i < width * height; ++i) {
            if (truth.depth[i] < 8) {
                blocks[(i / (8 * width) * width) + (i % width / 8)] +=
                    Vec2(luminanceOf(Vec3(picture[i])), luminanceOf(truth.at(truth.inscatter, i % width, i / width)));
            }
        }
        Vec2 total(0);
        for (const auto& [block, sums] : blocks) total += Vec2(std::abs(sums.x - sums.y), sums.y);
        return total.x / total.y;
    };
    const double inTheOpen = errorIndoors();
    AirlightProbeGrid grid{{6, 4, 8}, {-2.95F, 0.05F, -3.95F}, {2.95F, 2.95F, 3.95F}};
    const std::vector<glm::vec4> probes = bakeProbes(room, grid, glm::dmat3(1), 96);
    grid.probes = &probes.front().x;
    view.ambient = &grid;
    const double byProbes = errorIndoors();
    fmt::print("the fog's own light: {:.1f}% off by probes, and {:.0f}% without\n", 100 * byProbes, 100 * inTheOpen);
    EXPECT_LT(byProbes, 0.05);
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
