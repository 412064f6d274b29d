#include "core/math.h"
#include "support/embedded_pass.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

TEST_F(EmbeddedPass, TakesEveryKindOfProjection) {
    open();
    glm::mat4 infinite = lens;
    infinite[2].z = infinite[3].z = -1;
    const glm::mat4 offCentre = glm::frustumRH_ZO(-0.2F, 0.9F, 0.1F, -0.6F, 1.0F, 500.0F);
    const glm::mat4 parallel = glm::orthoRH_ZO(-5.0F, 30.0F, 9.0F, -9.0F, 0.0F, 500.0F);
    for (const glm::mat4& forward : {lens, infinite, offCentre, parallel}) {
        for (const glm::mat4& clip : {forward, reversedDepth(forward)}) {
            AirlightView view = viewOf(clip);
            view.preExposure = 0.125;
            const std::vector<glm::vec4> picture = draw({view}, depthAt(clip, 100), 2);
            for (const auto [x, y] : {std::array{0, 0}, {47, 3}, {20, 31}}) {
                const glm::vec4 point =
                    glm::inverse(clip) * glm::vec4(((2.0 * x) + 1 - width) / width, ((2.0 * y) + 1 - height) / height,
                                                   depthAt(clip, 100), 1);
                const double range = forward == parallel ? 100 : glm::length(glm::vec3(point) / point.w);
                EXPECT_NEAR(picture[(y * width) + x].g, 2 * std::exp(-0.01 * range), 1e-3);
                EXPECT_EQ(picture[(y * width) + x].a, 0.25);
            }
        }
    }
}

TEST_F(EmbeddedPass, GivesOnePictureInAnyAxesAndUnits) {
    // Each host's own axes, as glTF's.
    const Vec3 east(1, 0, 0);
    const Vec3 up(0, 1, 0);
    const Vec3 north(0, 0, -1);
    const std::array<glm::dmat3, 4> frames{
        {{east, up, -north}, {east, up, north}, {east, north, up}, {north, east, up}}};
    std::vector<glm::vec4> first;
    for (int axes = 0; axes < 4; ++axes) {
        const double unit = std::array{1.0, 0.01, 0.3048, 1000.0}.at(axes);
        open(static_cast<AirlightAxes>(axes), static_cast<float>(unit));
        set({{"sun.illuminance", "1000"}, {"fog.0.height", "3"}, {"fog.0.scale_height", "8"}});
        const glm::vec3 toSun = directionOf({25, 20}) * frames.at(axes);
        airlightAimSun(pass.get(), &toSun.x);
        const glm::dmat4 turned =
            glm::lookAt(Vec3(4, 10, 2), Vec3(20, 0, -100), up) * glm::dmat4(frames.at(axes) * unit);
        const std::vector<glm::vec4> picture = draw({viewOf(lens, turned)}, depthAt(lens, 100), 10);
        if (axes == 0) first = picture;
        for (std::size_t i = 0; i < picture.size(); ++i) ASSERT_NEAR(picture[i].g / first[i].g, 1, 2e-3) << axes;
    }
    EXPECT_GT(first.back().g, 1.5 * first.front().g);
}

TEST_F(EmbeddedPass, ViewsShareAnImageAndKeepTheirOwnCameras) {
    open();
    set({{"fog.0.kind", "half-space"}, {"fog.0.height", "0"}});
    AirlightView above = viewOf(lens);
    above.area.extent.width = width / 2;
    AirlightView below = above;
    above.origin[1] = 1000;
    below.origin[1] = -1000;
    below.id = 7;
    below.area.offset.x = width / 2;
    const std::vector<glm::vec4> picture = draw({above, below}, depthAt(lens, 100), 1);
    EXPECT_NEAR(picture[(16 * width) + 12].g, 1, 1e-4);
    EXPECT_NEAR(picture[(16 * width) + 36].g, std::exp(-1), 2e-3);
}

TEST_F(EmbeddedPass, ShadowMapsWorkInEitherDepthDirectionAndInAnyOrder) {
    open();
    set({{"fog.0.anisotropy", "0"}});
    const glm::vec3 bulb(0, 0, -20);
    for (const VkBool32 reversed : {VK_FALSE, VK_TRUE}) {
        // Only the face that looks east is blocked.
        std::vector<AirlightShadowMap> faces(6);
        for (std::uint32_t face = 0; face < 6; ++face) {
            const glm::vec3 axis = glm::mat3(face % 2 == 0 ? -1 : 1)[static_cast<int>(2 - (face / 2))];
            const glm::mat4 clip = glm::perspectiveRH_ZO(glm::radians(90.0F), 1.0F, 0.1F, 300.0F) *
                                   glm::lookAt(bulb, bulb + axis, {axis.y, axis.z, axis.x});
            storeMatrix(faces[face].clipFromWorld, reversed == VK_TRUE ? reversedDepth(clip) : clip);
            faces[face].layer = face == 5 ? 1 : 0;
        }
        const AirlightLamp lamp{
            .position = {0, 0, -20}, .candela = {1e4, 1e4, 1e4}, .shadowMapCount = 6, .shadowMaps = faces.data()};
        AirlightView view = viewOf(lens);
        view.lampCount = 1;
        view.lamps = &lamp;
        const auto far = static_cast<float>(1 - reversed);
        const std::vector<glm::vec4> picture = draw({view}, depthAt(lens, 25), 0, {far, 1 - far}, reversed);
        EXPECT_LT(picture[(16 * width) + 35].g, 0.8 * picture[(16 * width) + 12].g);
        EXPECT_GT(picture[(16 * width) + 35].g, 0.1 * picture[(16 * width) + 12].g);
    }
}

TEST_F(EmbeddedPass, ACascadeShadesOnlyWhatItCovers) {
    open();
    set({{"sun.illuminance", "1000"}, {"sun.elevation", "90"}, {"fog.0.height", "0"}, {"render.indirect", "false"}});
    AirlightShadowMap cascade{.region = {0.5, 0.25, 0.25, 0.5}};
    storeMatrix(cascade.clipFromWorld, glm::orthoRH_ZO(0.0F, 200.0F, -200.0F, 200.0F, -99.0F, 99.0F) *
                                           glm::lookAt(glm::vec3(0), {0, -1, 0}, {0, 0, -1}));
    AirlightView view = viewOf(lens);
    const std::vector<glm::vec4> open = draw({view}, depthAt(lens, 100), 0);
    view.cascadeCount = 1;
    view.cascades = &cascade;
    const std::vector<glm::vec4> shaded = draw({view}, depthAt(lens, 100), 0, {0});
    EXPECT_GT(open[(16 * width) + 40].g, 1);
    EXPECT_LT(shaded[(16 * width) + 40].g, 1e-3);
    EXPECT_NEAR(shaded[(16 * width) + 7].g / open[(16 * width) + 7].g, 1, 1e-3);
}

TEST_F(EmbeddedPass, GivesTheLightOnceItsFrameHasFinished) {
    open(AIRLIGHT_Z_UP_LEFT_HANDED);
    set({{"sky.model", "uniform"},
         {"sky.luminance", "100,200,300"},
         {"sun.illuminance", "1000"},
         {"sun.color", "1"},
         {"sun.azimuth", "90"},
         {"sun.elevation", "30"}});
    ASSERT_EQ(airlightRemove(pass.get(), "fog.0"), AIRLIGHT_OK);
    AirlightLight light{};
    for (int frame = 0; frame < 3; ++frame) {
        EXPECT_EQ(airlightGetLight(pass.get(), 0, &light), AIRLIGHT_NOT_READY);
        EXPECT_NEAR(draw({viewOf(lens)}, 1, 0).front().b, 300, 0.1);
    }
    ASSERT_EQ(airlightGetLight(pass.get(), 0, &light), AIRLIGHT_OK);
    EXPECT_NEAR(light.toSun[1], std::sqrt(0.75), 1e-5);
    EXPECT_NEAR(light.sunLux[0], 1000, 0.1);
    // Half of the surroundings is the sky, and half a ground of the default albedo under it and the sun.
    const double ground = 0.18 * (200 + (500 / std::numbers::pi));
    EXPECT_NEAR(0.282095 * light.ambient[0][1], (200 + ground) / 2, 1);
    for (int term = 1; term < 9; ++term)
        EXPECT_NEAR(0.488603 * light.ambient[term][1], term == 2 ? (200 - ground) / 2 : 0, 1) << term;
}

TEST_F(EmbeddedPass, AVolumeTakesTheHostsTexture) {
    open();
    set({{"fog.0.kind", "volume"}, {"fog.0.position", "0,0,-50"}, {"fog.0.size", "200,200,40"}});
    const std::array<std::uint32_t, 3> size{4, 1, 1};
    const std::array<float, 4> densities{0, 0, 2, 2};
    ASSERT_EQ(airlightSetVolume(pass.get(), 0, size.data(), densities.data()), AIRLIGHT_OK);
    const glm::mat4 parallel = glm::orthoRH_ZO(-90.0F, 90.0F, 9.0F, -9.0F, 0.0F, 500.0F);
    const std::vector<glm::vec4> picture = draw({viewOf(parallel)}, depthAt(parallel, 100), 1);
    EXPECT_NEAR(picture[(16 * width) + 4].g, 1, 0.01);
    EXPECT_NEAR(picture[(16 * width) + 43].g, std::exp(-0.8), 0.01);
}

TEST_F(EmbeddedPass, NamesWhatIsWrong) {
    open();
    const auto refusal = [&](AirlightStatus status) {
        return status == AIRLIGHT_BAD_INPUT ? airlightError(pass.get()) : "";
    };
    EXPECT_THAT(refusal(airlightSet(pass.get(), "fog.0.visiblity", "5")), HasSubstr("visibility"));
    EXPECT_THAT(refusal(airlightSet(pass.get(), "fog.0.file", "a.vdb")), HasSubstr("airlightSetVolume"));
    EXPECT_THAT(refusal(airlightSet(pass.get(), nullptr, "5")), HasSubstr("null"));
    const AirlightView blank{.area = {{}, {4, 4}}};
    const AirlightImages images{};
    EXPECT_THAT(refusal(airlightPrepareView(pass.get(), nullptr, &blank, nullptr)), HasSubstr("airlightBeginFrame"));
    airlightBeginFrame(pass.get(), 0);
    EXPECT_THAT(refusal(airlightPrepareView(pass.get(), nullptr, &blank, nullptr)), HasSubstr("no inverse"));
    EXPECT_THAT(refusal(airlightRecordView(pass.get(), nullptr, 3, &images)), HasSubstr("airlightPrepareView"));
    const AirlightView transposed{.area = {{}, {4, 4}},
                                  .viewFromWorld = {1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                  .clipFromView = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    EXPECT_THAT(refusal(airlightPrepareView(pass.get(), nullptr, &transposed, nullptr)), HasSubstr("column-major"));
    AirlightLight light{};
    EXPECT_EQ(airlightGetLight(pass.get(), 0, &light), AIRLIGHT_NOT_READY);
    EXPECT_THAT(airlightError(pass.get()), HasSubstr("finished"));
}

}  // namespace
}  // namespace airlight::test
