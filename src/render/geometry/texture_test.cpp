#include <airlight/sequence.h>
#include <gmock/gmock.h>

#include <random>

#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class Textures : public RenderTest {
protected:
    /// A card whose leaves, of 4x4 texels, cover about `share` of it. Returns how much they do.
    double addLeaves(double share) {
        constexpr int side = 512;
        std::mt19937 rng(1);
        std::vector<bool> leaves(side * side / 16);
        for (auto&& leaf : leaves) leaf = rng() % 1000 < 1000 * share;
        std::vector<std::uint8_t> rgba(4 * side * side, 255);
        for (int i = 0; i < side * side; ++i)
            rgba[(4 * i) + 3] = leaves[(i / side / 4 * side / 4) + (i % side / 4)] ? 255 : 0;
        const Json material{
            {"alphaMode", "MASK"},
            {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", card.texture({side, side}, rgba)}}}}}};
        card.rootNode({{"mesh", card.mesh(card.square(material))}});
        return 1.0 * std::ranges::count(leaves, true) / leaves.size();
    }

    GltfBuilder card;
};

TEST_F(Textures, DistantLeavesCoverAndShadeAsMuchAsNearOnes) {
    for (const double wanted : {0.3, 0.8}) {
        card.root = GltfBuilder().root;
        const double share = addLeaves(wanted);
        // The card is 16 pixels wide, and lit squarely its shadow lies right behind it.
        Scene scene = darkScene({64, 64});
        scene.render.samples = 8;
        scene.render.indirect = false;
        scene.camera = {
            .position = Vec3(0, 0, 5), .lookAt = Vec3(0), .projection = Projection::Orthographic, .height = 8};
        scene.models = {{.file = card.write(fmt::format("{}.glb", wanted))}};
        const Shot seen = shoot(scene);
        double covered = 0;
        for (std::size_t i = 3; i < seen.radiance.size(); i += 4) covered += seen.radiance[i];
        EXPECT_NEAR(covered / 256, share, 0.02);

        scene.camera = {.position = Vec3(0, 0, -1),
                        .lookAt = Vec3(0, 0, -2),
                        .projection = Projection::Orthographic,
                        .height = 1.6};
        scene.lights = {{.kind = LightKind::Directional, .direction = {0, 0, -1}, .intensity = pi}};
        scene.shapes = {{.position = {0, 0, -3},
                         .size = {100, 100, 0.1},
                         .material = {.shading = Shading::Lambert, .baseColor = {}}}};
        EXPECT_NEAR(shoot(scene).meanLuminance(), 1 - share, 0.02);
    }
}

TEST_F(Textures, ALargeOneIsDrawnAndPathTracedInFull) {
    constexpr Size size{4096, 260};
    std::vector<std::uint8_t> rgba(4 * size.width * size.height, 255);
    for (std::size_t i = 0; i < rgba.size(); i += 8) std::fill_n(&rgba[i], 3, 0);
    const int stripes = card.texture(size, rgba, {{"magFilter", 9728}});
    card.rootNode(
        {{"mesh", card.mesh(card.square({{"emissiveFactor", {1, 1, 1}}, {"emissiveTexture", {{"index", stripes}}}}))}});
    // Each column of texels is four pixels wide.
    Scene scene = darkScene({32, 32});
    scene.render.samples = 4;
    scene.render.indirect = false;
    scene.camera = {.position = Vec3(0, 0, 1),
                    .lookAt = Vec3(0),
                    .projection = Projection::Orthographic,
                    .height = 16.0 / size.width};
    scene.models = {{.file = card.write()}};
    for (const Quality quality : {Quality::Final, Quality::Reference}) {
        scene.render.quality = quality;
        Warnings warnings;
        const Picture picture = unwrap(renderPicture(scene, warnings, PictureContent::Radiance));
        const auto at = [&](int column) { return picture.radiance.at(4 * ((16 * 32) + (4 * column) + 2)); };
        for (int column = 0; column < 8; column += 2) EXPECT_LT(at(column), 0.1 * at(column + 1)) << column;
    }
}

TEST_F(Textures, ShrinkToFitTheDeviceAndSaySo) {
    const double share = addLeaves(0.3);
    Warnings warnings;
    Renderer small = unwrap(Renderer::create(
        {.textureBytes = 100'000, .onWarning = [&](const Diagnostic& warning) { warnings.push_back(warning); }}));
    Scene scene = darkScene({32, 32});
    scene.render.samples = 8;
    scene.camera = {.position = Vec3(0, 0, 5), .lookAt = Vec3(0), .projection = Projection::Orthographic, .height = 2};
    scene.models = {{.file = card.write()}};
    const Picture picture = unwrap(small.render(scene, PictureContent::Radiance));
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_THAT(warnings[0].message, testing::HasSubstr("at most 128 pixels a side"));
    double covered = 0;
    for (std::size_t i = 3; i < picture.radiance.size(); i += 4) covered += picture.radiance[i];
    EXPECT_NEAR(covered / 1024, share, 0.02);
}

}  // namespace
}  // namespace airlight::test
