#include "render/tiled_render.h"

#include "support/rendering.h"

namespace airlight::test {
namespace {

TEST(TiledPicture, CoversEveryPixelWithTilesNoLargerThanItsSide) {
    for (const Size size : {Size{1000, 37}, {129, 500}, {128, 128}, {241, 361}}) {
        TiledPicture tiled(size, 128);
        for (const Tile& tile : tiled.tiles()) {
            EXPECT_LE(std::max(tile.size.x, tile.size.y), 128);
            Picture part{.size = {tile.size.x, tile.size.y}};
            for (int i = 0; i < tile.size.x * tile.size.y; ++i) {
                const glm::vec2 place = tile.corner + glm::ivec2(i % tile.size.x, i / tile.size.x);
                part.radiance.insert(part.radiance.end(), {place.x, place.y, 1, 1});
            }
            tiled.add(tile, part);
        }
        for (int i = 0; i < size.width * size.height; ++i) {
            const float* texel = &tiled.picture.radiance.at(std::size_t{4} * i);
            ASSERT_EQ(glm::vec3(texel[0], texel[1], texel[2]), glm::vec3(i % size.width, i / size.width, 1));
        }
    }
}

using TiledStill = RenderTest;

TEST_F(TiledStill, IsTheWholePictureInEveryProjection) {
    Scene scene = sceneFrom(R"(
        render = {size = [192, 96], quality = "realtime", samples = 2}
        camera = {position = [5, 2, 6], look_at = [0, 1, 0], height = 7}
        sun = {azimuth = 320, elevation = 20, disc = false}
        ground = {enabled = true}
        fog = [{visibility = 80}]
        shape = [{size = [3, 3, 1], position = [0, 1.5, 0]}, {kind = "sphere", size = 2, position = [3, 1, 2]}]
    )");
    Renderer tiler = unwrap(Renderer::create(
        {.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; }, .tileSide = 56}));
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic, Projection::Equirect}) {
        scene.camera.projection = projection;
        const Shot whole = shoot(scene);
        const Shot tiled{unwrap(tiler.render(scene, PictureContent::Layers))};
        EXPECT_LT(difference(whole, tiled), 0.01);
        EXPECT_NEAR(tiled.ev100, whole.ev100, 1e-3);
        double codes = 0;
        for (std::size_t i = 0; i < whole.display.size(); ++i)
            codes += std::abs(whole.display[i] - tiled.display.at(i));
        EXPECT_LT(codes / static_cast<double>(whole.display.size()), 1);
    }
}

}  // namespace
}  // namespace airlight::test
