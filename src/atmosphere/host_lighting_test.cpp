#include <numeric>
#include "core/math.h"
#include "support/embedded_pass.h"

namespace airlight::test {

namespace {

TEST_F(EmbeddedPass, FillsASkyCubeThatIsSharpAtFirstAndMatteAtLast) {
    constexpr int side = 16;
    open(AIRLIGHT_Z_UP_RIGHT_HANDED);
    set({{"sky.model", "atmosphere"},
         {"sun.illuminance", "1e5"},
         {"sun.azimuth", "70"},
         {"sun.elevation", "25"},
         {"sun.disc", "false"}});
    ASSERT_EQ(airlightRemove(pass.get(), "fog.0"), AIRLIGHT_OK);
    const std::array levels{target({side, side, 6, gpu::ImageShape::Array}),
                            target({side / 2, side / 2, 6, gpu::ImageShape::Array})};
    const std::array views{levels[0].view(), levels[1].view()};
    const AirlightSkyCube cube{side, 2, views.data()};
    // A texel of the face +Y, which is north here. On that face, s runs along +X and t along +Z.
    const glm::vec3 toward((2 * 13.5F / side) - 1, 1, (2 * 10.5F / side) - 1);
    AirlightView view = viewOf(glm::perspectiveRH_ZO(0.01F, 1.5F, 1.0F, 500.0F),
                               glm::lookAt(glm::vec3(0, 0, 2), toward + glm::vec3(0, 0, 2), {0, 0, 1}));
    view.preExposure = 0.01F;
    view.skyCube = &cube;
    const glm::vec4 seen = draw({view}, 1, 0)[(16 * width) + 24];
    const glm::vec4 sharp = texelsOf(levels[0])[(((2 * side) + 10) * side) + 13];
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(sharp[channel] / seen[channel], 1, 0.01);

    draw({view}, 1, 0);
    draw({view}, 1, 0);
    AirlightLight light{};
    ASSERT_EQ(airlightGetLight(pass.get(), 0, &light), AIRLIGHT_OK);
    const double matteUp =
        (0.282095 * light.ambient[0][1]) + (0.488603 * light.ambient[2][1]) + (2 * 0.315392 * light.ambient[6][1]);
    const std::vector<glm::vec4> blurred = texelsOf(levels[1]);
    const auto upFace = [&](int x, int y) { return blurred[(((4 * 8) + y) * 8) + x].g; };
    EXPECT_NEAR((upFace(3, 3) + upFace(3, 4) + upFace(4, 3) + upFace(4, 4)) / 4 / (0.01 * matteUp), 1, 0.08);
}

TEST_F(EmbeddedPass, FillsACloudShadowMapThatAgreesWithTheSunOnTheGround) {
    constexpr int side = 48;
    constexpr float reach = 1500;
    open();
    set({{"sun.illuminance", "1000"}, {"sun.color", "1"}, {"sun.elevation", "55"}, {"cloud.0.cover", "0.4"}});
    ASSERT_EQ(airlightRemove(pass.get(), "fog.0"), AIRLIGHT_OK);
    const gpu::Image image = target({side, side});
    AirlightCloudShadowMap map{image.view(), {side, side}};
    const glm::mat4 fromAbove =
        glm::orthoRH_ZO(-reach, reach, -reach, reach, -9.0F, 9.0F) * glm::lookAt(glm::vec3(0), {0, -1, 0}, {0, 0, -1});
    storeMatrix(map.clipFromWorld, fromAbove);
    AirlightView view = viewOf(lens);
    view.cloudShadows = &map;
    for (int frame = 0; frame < 3; ++frame) draw({view}, 1, 0);
    const std::vector<glm::vec4> shares = texelsOf(image);
    double error = 0, lit = 0;
    for (int i = 0; i < side * side; ++i) {
        const glm::vec2 texel(i % side, i / side);
        const glm::vec4 point = glm::inverse(fromAbove) * glm::vec4((2.0F * texel + 1.0F) / float{side} - 1.0F, 0.5, 1);
        glm::vec3 toSun, lux;
        ASSERT_EQ(airlightGetSun(pass.get(), &point.x, &toSun.x, &lux.x), AIRLIGHT_OK);
        error += std::abs(shares[i].r - (lux.g / 1000)) / (side * side);
        lit += shares[i].r / (side * side);
    }
    EXPECT_LT(error, 0.08);
    EXPECT_THAT(lit, testing::AllOf(testing::Gt(0.2), testing::Lt(0.85)));
    AirlightLight light{};
    ASSERT_EQ(airlightGetLight(pass.get(), 0, &light), AIRLIGHT_OK);
    EXPECT_NEAR(light.sunLux[1], 1000, 0.1);
}

TEST_F(EmbeddedPass, LightsFogByTheHostsProbesWithinTheirBox) {
    open(AIRLIGHT_Z_UP_LEFT_HANDED, 0.01F);
    set({{"fog.0.albedo", "1"}, {"fog.0.anisotropy", "0.3"}, {"fog.0.extinction", "1"}});
    // Radiance is 100 + 60 x, of which a matte surface keeps two thirds of the second part.
    std::array<glm::vec4, 9> probe{glm::vec4(100 / 0.282095), {}, {}, glm::vec4(40 / 0.488603)};
    AirlightProbeGrid grid{{1, 1, 1}, {-900, -900, -900}, {900, 900, 900}, &probe[0].x};
    const auto seenAlong = [&](glm::vec3 from, glm::vec3 direction) {
        AirlightView view = viewOf(lens, glm::lookAt(from, from + direction, {0, 0, 1}));
        view.ambient = &grid;
        return draw({view}, depthAt(lens, 400), 0)[(16 * width) + 24].g / (1 - std::exp(-4));
    };
    EXPECT_NEAR(seenAlong({0, 0, 0}, {1, 0, 0}), 118, 1);
    EXPECT_NEAR(seenAlong({0, 0, 0}, {-1, 0, 0}), 82, 1);
    EXPECT_NEAR(seenAlong({0, 0, 0}, {0, 1, 0}), 100, 1);
    EXPECT_NEAR(seenAlong({0, 5000, 0}, {0, 1, 0}), 0, 1e-3);

    probe[0].x = NAN;
    AirlightView view = viewOf(lens);
    view.ambient = &grid;
    EXPECT_EQ(airlightPrepareView(pass.get(), nullptr, &view, nullptr), AIRLIGHT_BAD_INPUT);
    EXPECT_THAT(airlightError(pass.get()), testing::HasSubstr("probe"));
}

}  // namespace

}  // namespace airlight::test
