#include "render/scene_fog.h"

#include "support/rendering.h"

namespace airlight::test {
namespace {

using FogOverPicture = RenderTest;

TEST_F(FogOverPicture, IsTheRenderersOwnThroughAnOffCentreLens) {
    const Scene scene = sceneFrom(R"(
        render = {size = [64, 36], quality = "realtime", samples = 1, indirect = false}
        camera = {position = [3, 2, 0], look_at = [0, 2, -20], fov = 50, shift = 0.2}
        sky = {model = "none"}
        ground = {enabled = true, height = 0}
        fog = [{visibility = 60, scale_height = 5}]
        light = [{position = [0, 4, -12], intensity = 1e6}]
    )");
    const Shot own = shoot(scene);
    const double focal = 18 / std::tan(glm::radians(25.0));
    const FogLayers fog =
        SceneFog({}, {.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; }})
            .over(scene, own.size, {focal, focal, 31.5, 17.5 + (0.2 * 36)}, own.depth);
    double error = 0;
    for (std::size_t i = 0; i < fog.inscatter.size(); ++i) {
        ASSERT_NEAR(fog.transmittance[i], own.transmittance[i], 1e-3);
        error += std::abs((fog.inscatter[i] / own.inscatter[i]) - 1) / static_cast<double>(fog.inscatter.size());
    }
    EXPECT_LT(error, 0.02);
}

}  // namespace
}  // namespace airlight::test
