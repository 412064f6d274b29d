// IES profiles, bulbs, and lights in great numbers.
#include <airlight/assets.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "assets/framing.h"
#include "assets/ies.h"
#include "support/files.h"
#include "support/formulas.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

/// Each plane is even from the nadir to the horizon. The multiplier is 2, and the ballast factor one half.
std::string iesOf(const std::vector<std::pair<int, int>>& planes, std::string_view tilt = "NONE") {
    std::string angles;
    std::string candela;
    for (const auto& [angle, level] : planes) {
        angles += fmt::format(" {}", angle);
        candela += fmt::format("{0} {0}\n", level);
    }
    return fmt::format("IESNA:LM-63-2002\n[TEST] 1\nTILT={}\n1 -1 2 2 {} 1 2 0 0 0\n0.5 1 9\n0 90\n{}\n{}", tilt,
                       planes.size(), angles, candela);
}

class Lights : public RenderTest {
protected:
    Lights() {
        scene.render.indirect = false;
        scene.camera = {
            .position = Vec3(0, 0.5, 0), .lookAt = Vec3(0), .projection = Projection::Orthographic, .height = 6.5};
        scene.ground = {.enabled = true, .height = 0, .material = {.shading = Shading::Lambert, .baseColor = {}}};
    }

    /// Of a lamp 1 m up, toward the floor 1 m to the east, north, west and south.
    glm::dvec4 candelaRound(const std::string& ies, double roll = 0) {
        scene.lights = {
            {.position = {0, 1, 0}, .ies = folder.write(fmt::format("{}.ies", ++files), ies), .roll = roll}};
        const Shot shot = shoot(scene);
        return pi * std::sqrt(8.0) *
               glm::dvec4(shot.luminance(42, 32), shot.luminance(32, 22), shot.luminance(22, 32),
                          shot.luminance(32, 42));
    }

    std::string refusal(const std::string& ies) const {
        return describe(capture([&] { return loadIes(folder.write("bad.ies", ies)); }).error());
    }

    Scene scene = darkScene({65, 65});
    ScratchFolder folder;
    int files = 0;
};

TEST_F(Lights, AnIesFileUnfoldsByItsSymmetry) {
    const auto error = [&](const std::vector<std::pair<int, int>>& planes, glm::dvec4 expected) {
        return glm::distance(candelaRound(iesOf(planes)), expected);
    };
    EXPECT_LT(error({{0, 10}}, glm::dvec4(10)), 0.05);
    EXPECT_LT(error({{0, 10}, {90, 20}}, {10, 20, 10, 20}), 0.05);
    EXPECT_LT(error({{0, 10}, {90, 20}, {180, 30}}, {10, 20, 30, 20}), 0.05);
    EXPECT_LT(error({{90, 10}, {180, 20}, {270, 30}}, {20, 10, 20, 30}), 0.05);
    EXPECT_LT(error({{270, 10}, {0, 20}, {90, 30}}, {20, 30, 20, 10}), 0.05);
    EXPECT_LT(error({{0, 10}, {90, 20}, {180, 30}, {270, 40}, {360, 10}}, {10, 20, 30, 40}), 0.05);
    EXPECT_LT(error({{0, 10}, {120, 50}, {240, 30}}, {10, 40, 40, 25}), 0.05);
    const std::string tilted = iesOf({{0, 10}, {90, 20}, {180, 30}, {270, 40}}, "INCLUDE\r\n1\r\n2\r\n0,90\r\n1,0.9");
    EXPECT_LT(glm::distance(candelaRound(tilted, 90), {20, 30, 40, 10}), 0.05);
}

TEST(IesFrame, FollowsASmallTiltWithoutSpinning) {
    for (const Vec3 direction : {Vec3(0.1, -1, 0), Vec3(-0.1, -1, 0), Vec3(0, -1, 0.1)}) {
        const glm::dmat3 frame = profileFrameOf({.direction = direction});
        EXPECT_GT(frame[0].x, 0.99);
        EXPECT_LT(frame[1].z, -0.99);
        EXPECT_NEAR(glm::dot(frame[0], direction), 0, 1e-12);
    }
}

TEST_F(Lights, ABadIesFileIsRefusedByName) {
    const std::string good = iesOf({{0, 10}, {90, 20}});
    EXPECT_THAT(refusal(good.substr(0, good.size() - 4)), HasSubstr("bad.ies: it is cut short"));
    EXPECT_THAT(refusal(good + "7"), HasSubstr("more numbers"));
    EXPECT_THAT(refusal("solid cube"), HasSubstr("TILT"));
    EXPECT_THAT(refusal(iesOf({{0, 1}, {45, 1}})), HasSubstr("symmetry"));
    EXPECT_THAT(refusal("TILT=NONE\n1 1 1 1 1 2 2 0 0 0 1 1 1 0 0 1"), HasSubstr("type A or B"));
    EXPECT_THAT(refusal("TILT=NONE\n1 1 1 1e30 1 1 2 0 0 0 1 1 1"), HasSubstr("limit"));
}

TEST_F(Lights, PublishedIesFilesGiveTheirPeakCandela) {
    AIRLIGHT_NEEDS(outsideData("ies"));
    // From the lamp, inside a white sphere of 1 m.
    scene = darkScene({1440, 721});
    scene.render.indirect = false;
    scene.camera.projection = Projection::Equirect;
    scene.shapes = {{.kind = ShapeKind::Sphere,
                     .size = Vec3(2),
                     .material = {.shading = Shading::Lambert, .baseColor = {}, .cull = Cull::None}}};
    for (const auto& [name, peak] : {std::pair{"bega_50975.ies", 337.2},
                                     {"bega_50899.ies", 2160.3},
                                     {"bega_84659.ies", 6458.4},
                                     {"els_dt106.ies", 14635}}) {
        scene.lights = {{.shadows = false, .ies = outsideData("ies") / name}};
        EXPECT_NEAR(pi * std::ranges::max(shoot(scene).luminances()) / peak, 1, 0.005) << name;
    }
}

TEST_F(Lights, ProfilesAndClassicTermsShapeTheGlowInFog) {
    scene = darkScene({96, 54});
    scene.render = {.size = {96, 54}, .quality = Quality::Realtime, .indirect = false};
    scene.fogs = {{.extinction = 1e-4, .anisotropy = 0, .height = 1e4}};
    const Light spot{.kind = LightKind::Spot, .position = {0, 2, -8}, .intensity = 50, .range = 6};
    Light classic = spot;
    classic.attenuation = {1, 0.5, 0};
    classic.spotExponent = 8;
    Light hemisphere = spot;
    hemisphere.innerAngle = hemisphere.outerAngle = 90;
    Light profiled = spot;
    profiled.ies = folder.write("down.ies", iesOf({{0, 3}}));
    for (const auto& [lamp, twin] : {std::pair{classic, classic}, {profiled, hemisphere}}) {
        scene.lights = {lamp};
        const Shot shot = shoot(scene);
        for (const int y : {5, 27, 36}) {
            const Ray ray = resolveCamera(scene, {}, 16.0 / 9).rayThrough(shot.screen(50, y));
            double expected = 0;
            for (int step = 0; step < 2000; ++step)
                expected += 0.01 * 1e-4 / (4 * pi) * arrivalOf(twin, ray.direction * (0.01 * (step + 0.5))).lux;
            EXPECT_NEAR(shot.luminance(50, y), expected, (0.03 * expected) + 1e-9) << y << lamp.ies;
        }
    }
}

TEST_F(Lights, ABulbsPenumbraIsAsWideAsGeometrySays) {
    // An edge half way up, so that the penumbra is as wide as the bulb.
    scene.render.samples = 24;
    scene.camera.height = 1.3;
    scene.shapes = {{.kind = ShapeKind::Plane, .position = {-2, 2, 0}, .size = Vec3(4)}};
    scene.lights = {{.position = {0, 4, 0}, .intensity = 16 * pi, .radius = 0.3}};
    const Shot shot = shoot(scene);
    for (int x = 12; x <= 52; x += 4) {
        const double s = glm::clamp((x - 32) * 0.02 / 0.3, -1.0, 1.0);
        EXPECT_NEAR(shot.luminance(x, 32), 0.5 + (((s * std::sqrt(1 - (s * s))) + std::asin(s)) / pi), 0.08) << x;
    }
}

TEST_F(Lights, ClustersLoseNoLamp) {
    std::mt19937 random(1);
    const auto within = [&](double reach) { return std::uniform_real_distribution(-reach, reach)(random); };
    for (int i = 0; i < 1100; ++i) {
        scene.lights.push_back({.kind = i % 2 == 0 ? LightKind::Point : LightKind::Spot,
                                .position = {within(8), 0.6 + within(0.3), within(8)},
                                .direction = {within(1), -1, within(1)},
                                .intensity = 1,
                                .range = 1.5,
                                .outerAngle = 40 + within(30),
                                .shadows = false});
    }
    scene.shapes = {{.position = {0, -2, 0}}};
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic, Projection::Equirect}) {
        scene.camera = {.position = Vec3(1, 3, 6), .lookAt = Vec3(0), .projection = projection, .fov = 70, .height = 5};
        const Shot shot = shoot(scene);
        const Viewpoint view = resolveCamera(scene, {}, 1);
        double worst = 0;
        for (int pixel = 0; pixel < 65 * 65; pixel += 3) {
            const Ray ray = view.rayThrough(shot.screen(pixel % 65, pixel / 65));
            if (ray.direction.y > -0.01) continue;
            double lux = 0;
            for (const Light& lamp : scene.lights) {
                const Arrival arrival = arrivalOf(lamp, ray.origin - ray.direction * (ray.origin.y / ray.direction.y));
                lux += arrival.lux * arrival.toLight.y;
            }
            worst = glm::max(worst, std::abs((pi * shot.luminance(pixel % 65, pixel / 65)) - lux));
        }
        EXPECT_LT(worst, 0.01);
    }
}

TEST_F(Lights, FinalShadowsThemAllAndTheOthersSayWhichTheyDoNot) {
    scene.render.size = {9, 9};
    scene.shapes = {{.kind = ShapeKind::Plane, .position = {-4, 1, 0}, .size = Vec3(8)}};
    scene.lights.assign(400, {.position = {0, 100, 0}, .intensity = 100});
    scene.lights.insert(scene.lights.end(), 9, {.kind = LightKind::Directional, .intensity = 1});
    const Shot shot = shoot(scene);
    EXPECT_EQ(shot.luminance(1, 4), 0);
    EXPECT_NEAR(pi * shot.luminance(7, 4), 13, 0.01);
    Warnings warnings;
    unwrap(checkScene(scene, {}, warnings));
    EXPECT_THAT(warnings, testing::IsEmpty());
    scene.render.quality = Quality::Realtime;
    unwrap(checkScene(scene, {}, warnings));
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_THAT(warnings[0].message, testing::HasSubstr("directional"));
    warnings.clear();
    scene.render.quality = Quality::Draft;
    unwrap(checkScene(scene, {}, warnings));
    EXPECT_EQ(warnings.size(), 2);
}

}  // namespace
}  // namespace airlight::test
