#include <algorithm>
#include <cmath>
#include <fstream>

#include "core/text.h"
#include "render/sky/direct_light.h"
#include "support/files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class SkyTest : public RenderTest {
protected:
    static Scene skyScene(Bearing sun, Bearing view, double fov = 1, double altitude = 2) {
        const Vec3 eye(0, altitude, 0);
        return {.render = {.size = {33, 33}, .samples = 1},
                .camera = {.position = eye, .lookAt = eye + directionOf(view), .fov = fov},
                .sun = Sun{.azimuth = sun.azimuth, .elevation = sun.elevation, .color = Color{}}};
    }

    /// Lux on a white card that faces the sun, by the sun's disc alone.
    Vec3 directSunlight(double elevation, double altitude) {
        Scene scene = skyScene({0, elevation}, {180, -elevation}, 1, altitude);
        scene.render.indirect = false;
        scene.render.samples = 16;
        scene.shapes = {{.kind = ShapeKind::Sphere,
                         .position = *scene.camera.lookAt,
                         .material = {.shading = Shading::Lambert, .baseColor = Color{}}}};
        const Shot open = shoot(scene);
        scene.shapes.push_back(
            glowing(ShapeKind::Sphere, *scene.camera.position + 50.0 * directionOf({0, elevation}), Vec3(2), 0));
        const Shot shaded = shoot(scene);
        return pi * (open.centre(open.surface) - shaded.centre(shaded.surface));
    }
};

TEST_F(SkyTest, MatchesTheSkyMeasuredAtIthaca) {
    const fs::path file = outsideData("sky/kider_luminance.csv");
    AIRLIGHT_NEEDS(file);
    std::ifstream rows(file);
    std::string row;
    std::getline(rows, row);
    Scene scene{.render = {.size = {1440, 720}, .samples = 1},
                .camera = {.position = Vec3(0), .projection = Projection::Equirect},
                .sky = {.aerosolDepth = 0.0645,
                        .aerosolExponent = 0.8,
                        .aerosolAlbedo = 0.8,
                        .aerosolAnisotropy = 0.7,
                        .ozone = 0,
                        .groundAlbedo = Color::grey(0.07)}};
    Shot shot;
    double luminanceError = 0;
    double bias = 0;
    double colorError = 0;
    glm::dvec2 colorBias(0);
    int count = 0;
    while (std::getline(rows, row)) {
        const std::vector<std::string> cells = split(row, ',');
        const auto number = [&](std::size_t column) { return std::stod(cells.at(column)); };
        if (!row.starts_with("2013-05") || number(11) != 0 || number(7) < 10) continue;
        const Sun sun{.azimuth = number(3), .elevation = 90 - number(1)};
        if (std::exchange(scene.sun, sun) != sun) shot = {unwrap(renderer.render(scene, PictureContent::Radiance))};
        const Vec3 xyz = xyzFromRgb(
            shot.at(shot.radiance, static_cast<int>(4 * (number(6) + 180)) % 1440, static_cast<int>(4 * number(5))));
        const glm::dvec2 offset = glm::dvec2(xyz) / (xyz.x + xyz.y + xyz.z) - glm::dvec2(number(9), number(10));
        luminanceError += std::abs((xyz.y / number(8)) - 1);
        bias += (xyz.y / number(8)) - 1;
        colorError += glm::length(offset);
        colorBias += offset;
        ++count;
    }
    ASSERT_GT(count, 500);
    fmt::print("{} samples: luminance error {:.1f}%, bias {:+.1f}%; xy distance {:.4f}, bias ({:+.4f}, {:+.4f})\n",
               count, 100 * luminanceError / count, 100 * bias / count, colorError / count, colorBias.x / count,
               colorBias.y / count);
    EXPECT_LT(luminanceError / count, 0.12);
    EXPECT_LT(colorError / count, 0.02);
}

TEST_F(SkyTest, ZenithTransmittanceIsThatOfTheCoefficients) {
    Scene scene = skyScene({0, 30}, {0, 90}, 1, 0);
    scene.sky = {.aerosolDepth = 0.005328, .aerosolExponent = 0};
    const Shot shot = shoot(scene);
    EXPECT_NEAR(luminanceOf(shot.centre(shot.transmittance)), 0.8676, 0.01);
}

TEST_F(SkyTest, ThinAirScattersAsRayleighSays) {
    // At 40 km so little air is overhead that single scattering is its column times the phase function.
    Scene scene = skyScene({0, 30}, {0, 90}, 1, 40000);
    scene.render.indirect = false;
    const double column = 13.558e-3 * 8 * std::exp(-40.0 / 8);
    EXPECT_NEAR(shoot(scene).centreLuminance() / (132000 * column * 3 * 1.25 / (16 * pi)), 1, 0.04);
}

TEST_F(SkyTest, TheDiscCarriesTheSunsIlluminanceAtAnySize) {
    for (const double fov : {1.0, 30.0}) {
        Scene scene = skyScene({40, 50}, {40, 50}, fov);
        scene.sky.model = SkyModel::None;
        scene.render.samples = 16;
        const double solidAngle = std::pow(2 * std::tan(glm::radians(fov / 2)), 2);
        EXPECT_NEAR(shoot(scene).meanLuminance() * solidAngle / 132000, 1, 0.02);
        scene.sun = Sun{.azimuth = 40, .elevation = 50, .disc = false};
        EXPECT_EQ(shoot(scene).meanLuminance(), 0);
    }
}

TEST_F(SkyTest, ThereIsASkyFromBelowSeaLevelToOrbit) {
    for (const double altitude : {0.0, -0.01, -430.0, 10e3, 400e3}) {
        Scene scene = skyScene({90, 40}, {0, -10}, 60, altitude);
        scene.render.size = {9, 600};
        const Shot shot = shoot(scene);
        EXPECT_TRUE(shot.finiteAndNonNegative()) << altitude;
        // Space is black, but nothing under the first bright row is.
        int y = 0;
        while (altitude > 100e3 && y < 599 && shot.luminance(4, y) < 1000) ++y;
        EXPECT_LT(y, 450) << altitude;
        for (; y < 600; ++y) ASSERT_GT(shot.luminance(4, y), 300) << altitude << " m, row " << y;
    }
}

TEST_F(SkyTest, LookingAtTheSunIsFiniteAtAnyExposure) {
    Scene scene = skyScene({0, 45}, {0, 45}, 3);
    for (const double ev100 : {-30.0, 0.0, 15.0}) {
        scene.exposure.ev100 = ev100;
        const Shot shot = shoot(scene);
        EXPECT_TRUE(shot.finiteAndNonNegative());
        EXPECT_GT(shot.centreLuminance(), 1e9);
        EXPECT_EQ(shot.display[std::size_t{4} * (16 * 33 + 16)], 255);
    }
}

TEST_F(SkyTest, TheDiscSetsGraduallyAndTwilightGoesOn) {
    const auto visibleDisc = [&](double elevation) {
        const Shot shot = shoot(skyScene({0, elevation}, {0, elevation}, 0.6));
        return std::ranges::count_if(shot.surface, [](float value) { return value > 1e8; });
    };
    auto lastDisc = visibleDisc(1);
    for (const double elevation : {0.1, 0.0, -0.1, -0.2, -0.4}) {
        const auto disc = visibleDisc(elevation);
        EXPECT_LT(disc, lastDisc) << elevation;
        EXPECT_EQ(disc > 0, elevation > -0.3) << elevation;
        lastDisc = disc;
    }
    double last = infinity;
    for (int elevation = 1; elevation >= -18; --elevation) {
        const double luminance = shoot(skyScene({0, static_cast<double>(elevation)}, {0, 40}, 60)).meanLuminance();
        EXPECT_LT(luminance, last) << elevation;
        EXPECT_GT(luminance, elevation == 1 ? 100 : last / 12) << elevation;
        last = luminance;
    }
}

TEST_F(SkyTest, TheAirReddensALowSunAndPeaksStayLit) {
    const Vec3 noon = directSunlight(60, 2);
    const Vec3 evening = directSunlight(4, 2);
    EXPECT_NEAR(luminanceOf(noon), 106000, 6000);
    EXPECT_NEAR(132000 * luminanceOf(airTransmittance({}, 2, 60)) / luminanceOf(noon), 1, 0.01);
    EXPECT_NEAR(132000 * luminanceOf(airTransmittance({}, 2, 4)) / luminanceOf(evening), 1, 0.01);
    EXPECT_GT(evening.r / evening.b, 3 * noon.r / noon.b);
    EXPECT_LT(directSunlight(-1, 2).r, 1);
    EXPECT_GT(directSunlight(-1, 4000).r, 1000);
}

TEST_F(SkyTest, FarGeometryFadesIntoTheSkyBehindIt) {
    Scene scene = skyScene({120, 35}, {0, 0.5});
    const double sky = shoot(scene).centreLuminance();
    double last = 0;
    for (const double distance : {1e3, 1e4, 5e4, 3e5}) {
        scene.shapes = {glowing(ShapeKind::Sphere, directionOf({0, 0.5}) * distance, Vec3(distance / 100), 0)};
        const double veiled = shoot(scene).centreLuminance();
        EXPECT_GT(veiled, last);
        last = veiled;
    }
    EXPECT_NEAR(last / sky, 1, 0.03);
}

TEST_F(SkyTest, TheMoonIsASecondLightOfTheSameKind) {
    Scene bySun = skyScene({70, 25}, {10, 20}, 70);
    Scene byMoon = bySun;
    byMoon.sun = Sun{.elevation = -60};
    byMoon.moon = Moon{.azimuth = 70, .elevation = 25, .illuminance = 132000, .color = Color{}};
    Scene byLight = bySun;
    byLight.sun.reset();
    byLight.lights = {{.kind = LightKind::Directional,
                       .direction = -directionOf({70, 25}),
                       .intensity = 132000,
                       .atmosphere = SkyRole::Sun}};
    const Shot expected = shoot(bySun);
    EXPECT_LT(difference(expected, shoot(byMoon)), 1e-3);
    EXPECT_LT(difference(expected, shoot(byLight)), 1e-3);
}

TEST_F(SkyTest, LightsTheGroundWithItsOwnIrradiance) {
    Scene scene = skyScene({100, 20}, {0, 0});
    scene.sun = Sun{.azimuth = 100, .elevation = 20, .disc = false};
    scene.camera.projection = Projection::Equirect;
    scene.render = {.size = {256, 128}};
    scene.ground = {.enabled = true, .height = 0, .material = {.shading = Shading::Lambert, .baseColor = Color{}}};
    scene.shapes = {glowing(ShapeKind::Sphere, directionOf({100, 20}) * 40.0, Vec3(1), 0)};
    const Shot shot = shoot(scene);
    double irradiance = 0;
    for (int i = 0; i < 256 * 64; ++i) {
        const double elevation = shot.screen(0, i / 256).y * pi / 2;
        irradiance +=
            shot.luminance(i % 256, i / 256) * std::sin(elevation) * std::cos(elevation) * std::pow(pi / 128, 2);
    }
    // Second-order harmonics blur the bright horizon of a low sun.
    EXPECT_NEAR(pi * shot.luminance(0, 127) / irradiance, 1, 0.05);
}

}  // namespace
}  // namespace airlight::test
