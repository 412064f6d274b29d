// Pictures of a place at a time.
#include <airlight/almanac.h>
#include <airlight/reference.h>
#include <gmock/gmock.h>

#include "optics/fog_density.h"
#include "support/files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

const Material white{.shading = Shading::Lambert, .baseColor = {}};

class AtPlace : public RenderTest {
protected:
    static Scene skyAt(const Place& place, Bearing toward, double fov) {
        return {.render = {.size = {129, 129}, .quality = Quality::Realtime, .samples = 1},
                .camera = {.position = Vec3(0),
                           .lookAt = directionOf({toward.azimuth + place.north, toward.elevation}),
                           .fov = fov},
                .place = place};
    }

    /// On the screen, of what lies beyond the air and is brighter than `floor`.
    static Vec2 centroidOf(const Shot& shot, double floor) {
        Vec3 sum(0);
        for (int i = 0; i < shot.size.width * shot.size.height; ++i) {
            const glm::ivec2 pixel(i % shot.size.width, i / shot.size.width);
            sum += glm::max(shot.at(shot.surface, pixel.x, pixel.y).g - floor, 0.0) *
                   Vec3(shot.screen(pixel.x, pixel.y), 1);
        }
        return Vec2(sum) / sum.z;
    }
};

TEST_F(AtPlace, APolesShadowIsAsTheAlmanacSays) {
    for (const Place& place : {Place{.north = 70, .time = "2026-03-21 14:30", .city = "Oslo"},
                               Place{.north = -125, .time = "2026-07-04 10:00", .city = "Hobart, AU"}}) {
        const Scene scene{
            .render = {.size = {300, 300}, .quality = Quality::Realtime, .samples = 4, .indirect = false},
            .camera = {.position = Vec3(0, 20, 0),
                       .lookAt = Vec3(0),
                       .projection = Projection::Orthographic,
                       .height = 15},
            .sky = {.model = SkyModel::None},
            .ground = {.enabled = true, .height = 0, .material = white},
            .shapes = {{.kind = ShapeKind::Cylinder, .position = {0, 1, 0}, .size = {0.2, 2, 0.2}, .material = white}},
            .place = place};
        const Shot shot = shoot(scene);
        Vec2 sum(0);
        double length = 0;
        for (int i = 0; i < 300 * 300; ++i) {
            const Vec2 metres = 7.5 * shot.screen(i % 300, i / 300);
            if (shot.luminance(i % 300, i / 300) > 0.5 * shot.luminance(0, 0)) continue;
            sum += metres;
            length = glm::max(length, glm::length(metres));
        }
        const SkyPosition sun = unwrap(almanacAt(place)).sun;
        EXPECT_NEAR(std::remainder(glm::degrees(std::atan2(sum.x, sum.y)) - sun.azimuth - 180, 360), 0, 0.3)
            << "true north is up";
        EXPECT_NEAR(length - 0.1, 2 / std::tan(glm::radians(sun.elevation)), 0.08);
    }
}

TEST_F(AtPlace, AFullMoonGivesAFifthOfALuxAndNightLooksDark) {
    Scene scene = skyAt({.time = "2026-01-04 00:30", .city = "Oslo"}, {0, -90}, 40);
    scene.ground = {.enabled = true, .height = -2, .material = white};
    const Shot night = shoot(scene);
    fmt::print("full moonlight: {:.3f} lux\n", pi * night.meanLuminance());
    EXPECT_NEAR(pi * night.meanLuminance(), 0.2, 0.1);
    scene.place->time = "2026-01-26 20:00";
    EXPECT_NEAR(shoot(scene).meanLuminance() / night.meanLuminance(), 0.1, 0.05) << "a half moon";
    scene.place->time = "2026-06-21 12:00";
    const Shot day = shoot(scene);
    EXPECT_LT(night.display[1], 0.6 * day.display[1]);
    EXPECT_GT(night.display[2], night.display[0]);
}

TEST_F(AtPlace, ACrescentFacesTheSunAndKeepsItsLight) {
    const Place place{.time = "2026-03-23 20:30", .city = "Oslo"};
    const Almanac page = unwrap(almanacAt(place));
    Scene scene = skyAt(place, {page.moon.azimuth, page.moon.elevation}, 1);
    scene.moon = Moon{.color = Color{}};
    scene.sky.stars = false;
    const Shot shot = shoot(scene);
    const Vec2 sunward(directionOf({page.sun.azimuth, page.sun.elevation}) * basisLookingAlong(*scene.camera.lookAt));
    EXPECT_GT(glm::dot(glm::normalize(centroidOf(shot, 0)), glm::normalize(sunward)), 0.999);
    double lux = 0;
    for (const float value : shot.surface) lux += value / 3 * std::pow(glm::radians(1.0) / 129, 2);
    EXPECT_NEAR(lux / page.moonIlluminance, 1, 0.02);
}

TEST_F(AtPlace, SiriusStandsWhereItShouldAndFadesInFogAndByDay) {
    // At 6h 45.1m and -16.716 degrees, it crosses Greenwich's meridian as that sidereal time comes, at 23:06 UT.
    Scene scene = skyAt({51.48, 0, 0, 40, "UTC", "2000-01-15 23:06:17"}, {180, 90 - 51.48 - 16.716 + 0.04}, 4);
    scene.moon = Moon{.illuminance = 0};
    const Shot clear = shoot(scene);
    EXPECT_LT(glm::length(centroidOf(clear, 1)), 0.05);
    const auto contrast = [](const Shot& shot) { return std::ranges::max(shot.luminances()) / shot.luminance(0, 0); };
    EXPECT_GT(contrast(clear), 1000);
    scene.render.samples = 4;
    const Shot traced{unwrap(unwrap(Reference::create(scene)).render(PictureContent::Layers))};
    EXPECT_NEAR(traced.meanLuminance() / clear.meanLuminance(), 1, 0.03);
    scene.fogs = {{.visibility = 30}};
    EXPECT_LT(shoot(scene).meanLuminance(), 0.001 * clear.meanLuminance());
    scene.fogs.clear();
    scene.sun = Sun{.elevation = -1};
    EXPECT_LT(contrast(shoot(scene)), 1.3);
}

TEST_F(AtPlace, AltitudeLiftsTheSceneIntoThinnerAir) {
    Scene scene = skyAt({.altitude = 3000}, {0, 40}, 60);
    const Shot lifted = shoot(scene);
    scene.place.reset();
    EXPECT_GT(difference(lifted, shoot(scene)), 0.2);
    scene.camera.position->y += 3000;
    scene.camera.lookAt->y += 3000;
    EXPECT_LT(difference(lifted, shoot(scene)), 1e-4);
}

TEST_F(AtPlace, AShiftKeepsVerticalsUprightAndTheTargetInTheMiddle) {
    Scene scene = darkScene({161, 121});
    scene.camera.lookAt = Vec3(0, 5, -10);
    scene.camera.shift.reset();
    scene.shapes = {glowing(ShapeKind::Box, {4, 0, -10}, {1, 60, 0.01}, 1),
                    glowing(ShapeKind::Sphere, {0, 5, -10}, Vec3(0.5), 2)};
    scene.fogs = {{.extinction = 0.01, .albedo = Color::grey(0), .height = 100}};
    const Shot shot = shoot(scene);
    EXPECT_NEAR(shot.centreLuminance(), 2 * std::exp(-0.01 * (std::hypot(5, 10) - 0.25)), 0.005);
    for (int x = 0; x < 161; ++x) EXPECT_EQ(shot.luminance(x, 0) > 0, shot.luminance(x, 120) > 0) << x;
    EXPECT_NEAR(shot.at(shot.depth, 122, 5).x, 10, 0.01);
}

TEST(Place, GivenAnglesWinWithAWarningAndPresetsLeaveThemAlone) {
    Scene scene = sceneFrom(
        "sun.elevation = 5\nplace = {latitude = '59.91N', longitude = '10 45 E', time = 2026-03-21T08:30:00+01:00}");
    Warnings warnings;
    unwrap(checkScene(scene, {}, warnings));
    EXPECT_THAT(describe(warnings.at(0)), testing::HasSubstr("win over it: sun.elevation"));
    unwrap(applyPreset(scene, "night", {}));
    const Scene moment = unwrap(momentOf(scene, {}));
    EXPECT_EQ(moment.sun->elevation, 5);
    EXPECT_EQ(moment.sun->azimuth, unwrap(almanacAt(*scene.place)).sun.azimuth);
    EXPECT_EQ(moment.moon->azimuth, unwrap(almanacAt(*scene.place)).moon.azimuth);
}

TEST(Place, TheSunSetsWithoutAJump) {
    double last = infinity;
    for (int minute = -10; minute < 30; ++minute) {
        const double elevation =
            *unwrap(momentOf({.place = Place{.time = fmt::format("2026-03-21 sunset{:+}min", minute), .city = "Oslo"}},
                             {}))
                 .sun->elevation;
        if (std::isfinite(last)) {
            EXPECT_NEAR(last - elevation, 0.125, 0.03) << minute;
        }
        last = elevation;
    }
}

TEST_F(AtPlace, AWeatherFilesVisibilityIsThatOfThePicture) {
    const ScratchFolder folder;
    const fs::path file =
        folder.write("a.epw", "LOCATION,A,,,,,60,10,1,0\n1999,3,21,9,0,?" + std::string(19, ',') + "8");
    Scene scene = skyAt({.time = "2026-03-21 09:00", .weather = file}, {0, 0}, 1);
    scene.shapes = {glowing(ShapeKind::Box, {0, 0, -8005}, Vec3(10), 0)};
    const Shot shot = shoot(scene);
    EXPECT_NEAR(luminanceOf(shot.centre(shot.transmittance)), 0.05, 0.002);
}

}  // namespace
}  // namespace airlight::test
