#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "core/failure.h"
#include "core/math.h"
#include "support/photos.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

/// A road to the horizon, a brick tower, a pale wall and a sky that pales downward, all with a sensor's noise.
class PhotoDepth : public testing::Test {
protected:
    static constexpr Size size{256, 160};
    static constexpr int horizon = 100;

    static bool isTower(int x, int y) { return x >= 40 && x < 90 && y >= 20 && y < 120; }
    static bool isWall(int x, int y) { return x >= 190 && y < 130; }

    static double trueDepth(int x, int y) {
        if (isTower(x, y)) return 20;
        if (isWall(x, y)) return 400.0 / 30;
        return y > horizon ? 400.0 / (y - horizon) : infinity;
    }

    Pixels photoUnder(Vec3 zenith) {
        return pixelsOf(size, 3, SampleType::Uint8, [&](int x, int y, int c) {
            Vec3 color = y > horizon ? Vec3(70) : glm::mix(zenith, zenith + 25.0, 1.0 * y / horizon);
            if (isTower(x, y)) color = Vec3(130, 70, 50) + 8.0 * ((x / 3 + y / 2) % 2);
            if (isWall(x, y)) color = {190, 185, 170};
            return color[c] + noise(random);
        });
    }

    std::vector<float> repaired(const Pixels& depth, const PixelView& mask = {}) {
        return unwrap(PhotoFogger().apply({photo.view(), depth.view(), mask}, options)).depth;
    }

    /// Pixels whose transmittance would be off by more than a tenth.
    static int wrongIn(const std::vector<float>& depths, double upToMetres = infinity) {
        int wrong = 0;
        for (int i = 0; i < size.width * size.height; ++i) {
            const double truth = trueDepth(i % size.width, i / size.width);
            if (truth > upToMetres && std::isfinite(truth)) continue;
            wrong += std::abs(std::exp(-0.02 * depths[i]) - std::exp(-0.02 * truth)) <= 0.1 ? 0 : 1;
        }
        return wrong;
    }

    Pixels lidarBelow(int top) {
        return mapOf(size, [&](int x, int y) {
            return y >= top && std::isfinite(trueDepth(x, y)) && random() % 20 == 0 ? trueDepth(x, y) : 0;
        });
    }

    std::mt19937 random{1};
    std::uniform_real_distribution<double> noise{-2, 2};
    Pixels photo = photoUnder({110, 150, 215});
    PhotoFogOptions options{.visibility = 150, .fov = 40, .depthFormat = DepthFormat::Metres, .layers = true};
    static constexpr int fewPixels = size.width * size.height / 400;

    /// Past this the road crowds into eight rows, which samples four pixels apart cannot resolve.
    static constexpr double resolvedMetres = 45;
};

TEST_F(PhotoDepth, CompleteDepthThatFitsIsLeftAsItIs) {
    const std::vector<float> depths = repaired(mapOf(size, trueDepth));
    for (int i = 0; i < size.width * size.height; ++i) {
        ASSERT_FLOAT_EQ(depths[i], trueDepth(i % size.width, i / size.width));
    }
}

TEST_F(PhotoDepth, LidarIsFilledAndTheSkyIsInfinitelyFarInAnyWeather) {
    for (const Vec3 zenith : {Vec3(110, 150, 215), Vec3(220), Vec3(8, 10, 20)}) {
        photo = photoUnder(zenith);
        const std::vector<float> depths = repaired(lidarBelow(0));
        EXPECT_LT(wrongIn(depths, resolvedMetres), fewPixels) << zenith.r;
        for (int x = 40; x < 90; ++x) {
            EXPECT_EQ(depths[(19 * size.width) + x], infinity);
            EXPECT_NEAR(depths[(20 * size.width) + x], 20, 0.5);
        }
    }
}

TEST_F(PhotoDepth, WhatRisesAboveTheLidarIsNotSky) {
    EXPECT_LT(wrongIn(repaired(lidarBelow(60)), resolvedMetres), fewPixels);
}

TEST_F(PhotoDepth, HolesInSurfacesAreNotSky) {
    const auto isHole = [](int x, int y) { return (x > 200 && y < 60) || (x > 50 && x < 95 && y > 60 && y < 140); };
    const std::vector<float> depths =
        repaired(mapOf(size, [&](int x, int y) { return isHole(x, y) ? NAN : trueDepth(x, y); }));
    EXPECT_LT(wrongIn(depths), fewPixels);
}

TEST_F(PhotoDepth, ShiftedBlurredAndCoarseEdgesMoveToTheColours) {
    const Pixels shifted = mapOf(size, [](int x, int y) { return trueDepth(x + 3, y); });
    const Pixels coarse =
        mapOf({size.width / 4, size.height / 4}, [](int x, int y) { return trueDepth((4 * x) + 2, (4 * y) + 2); });
    const Pixels blurred = mapOf(size, [](int x, int y) {
        double inverseDepth = 0;
        for (int i = 0; i < 25; ++i) inverseDepth += 1 / trueDepth(x + (i % 5) - 2, y + (i / 5) - 2);
        return 25 / inverseDepth;
    });
    // As given, each is wrong in over 500 pixels.
    EXPECT_LT(wrongIn(repaired(shifted)), fewPixels);
    EXPECT_LT(wrongIn(repaired(coarse), resolvedMetres), fewPixels);
    EXPECT_LT(wrongIn(repaired(blurred)), fewPixels);
}

TEST_F(PhotoDepth, MixedPixelsOfASilhouetteLeaveNoFringe) {
    for (int y = 20; y < horizon; ++y) {
        std::uint8_t* edge = &photo.bytes[3 * ((y * size.width) + 40)];
        for (int c = 0; c < 3; ++c) edge[c] = (edge[c] + edge[c - 3]) / 2;
    }
    const std::vector<float> depths = repaired(lidarBelow(0));
    for (int y = 25; y < 90; ++y) EXPECT_GT(depths[(y * size.width) + 40], 100) << y;
}

TEST_F(PhotoDepth, AMaskOrAFlagSaysWhereTheSkyIs) {
    const Pixels mask =
        pixelsOf({size.width / 2, size.height / 2}, 1, SampleType::Uint8, [](int x, int, int) { return x < 30; });
    const Pixels lidar = lidarBelow(0);
    const std::vector<float> masked = repaired(lidar, mask.view());
    options.unknownIsSky = true;
    const std::vector<float> unfilled = repaired(lidar);
    for (int i = 0; i < size.width * size.height; ++i) {
        ASSERT_EQ(std::isinf(masked[i]), i % size.width < 60);
        ASSERT_EQ(std::isinf(unfilled[i]), storedAt(lidar, i % size.width, i / size.width) == 0);
    }
}

TEST_F(PhotoDepth, NoSkyFillsEveryHoleFromTheSurfaces) {
    options.noSky = true;
    for (const Pixels& depth : {lidarBelow(0), mapOf(size, trueDepth)}) {
        EXPECT_LE(std::ranges::max(repaired(depth)), 400.1);
    }
}

TEST_F(PhotoDepth, APlainWallBeyondAnIndoorSensorIsNotSkyButAClearSkyIs) {
    const auto behindTheDesk = [&](double farthest, const std::function<Vec3(double)>& colorAt) {
        photo = pixelsOf(size, 3, SampleType::Uint8, [&](int x, int y, int c) {
            return (y < horizon ? colorAt(1.0 * y / horizon)[c] : 60 + (30 * ((x / 8 + c) % 2))) + noise(random);
        });
        const Pixels depth = mapOf(size, [&](int, int y) { return y < horizon ? 0 : farthest * horizon / y; });
        return unwrap(PhotoFogger().apply({photo.view(), depth.view()}, options));
    };
    for (const Vec3 paint : {Vec3(235), Vec3(200, 190, 160), Vec3(140, 170, 220), Vec3(120)}) {
        for (const double shading : {-0.15, 0.0, 0.08}) {
            const FoggedPhoto room = behindTheDesk(4, [&](double down) { return paint * (1 + (shading * down)); });
            EXPECT_LE(std::ranges::max(room.depth), 4.01) << paint.r << ' ' << shading;
            EXPECT_EQ(room.warnings.size(), 1);
        }
    }
    const auto clear = [](double down) { return glm::mix(Vec3(100, 145, 220), Vec3(160, 190, 230), down); };
    EXPECT_EQ(behindTheDesk(4, clear).depth[0], infinity);
    const auto overcast = [](double) { return Vec3(225); };
    EXPECT_TRUE(behindTheDesk(20, overcast).warnings.at(0).remedy.starts_with("Give --no-sky"));
    const FoggedPhoto street = behindTheDesk(80, overcast);
    EXPECT_TRUE(street.depth[0] == infinity && street.warnings.empty());
}

TEST_F(PhotoDepth, ThinPicturesAndSingleSamplesAreFilled) {
    for (const Size thin : {Size{1, 1}, Size{1, 30}, Size{30, 1}, Size{2, 2}}) {
        photo = noisePixels(thin, 3, SampleType::Uint8);
        for (const float depth : repaired(mapOf(thin, [](int x, int y) { return x + y == 0 ? 7 : 0; })))
            EXPECT_FLOAT_EQ(depth, 7);
    }
}

TEST_F(PhotoDepth, IndoorSensorsHolesStayWithinTheRoom) {
    for (const char* name : {"rgbd/motorcycle", "rgbd/tum_office"}) {
        const fs::path folder = outsideData(name);
        AIRLIGHT_NEEDS(folder);
        photo = loadPixels(folder / "color.png");
        options = {.visibility = 8, .camera = unwrap(loadPhotoCamera(folder / "camera.json")), .layers = true};
        const FoggedPhoto fogged =
            unwrap(PhotoFogger().apply({photo.view(), loadMap(folder / "depth.png").view()}, options));
        EXPECT_TRUE(fogged.airlight.r == fogged.airlight.g && fogged.airlight.g == fogged.airlight.b) << name;
        const auto [nearest, farthest] = std::ranges::minmax(fogged.depth);
        EXPECT_GT(nearest, 0.5) << name;
        EXPECT_LT(farthest, 13.2) << name;
    }
}

using PhotoOfARender = RenderTest;

TEST_F(PhotoOfARender, AStreetFromLidarLooksAsItDoesFromAllOfItsDepth) {
    Scene scene = sceneFrom(R"(
        render = { size = [320, 160], quality = "realtime", samples = 2, indirect = false }
        camera = { position = [1, 1.6, 0], look_at = [0, 4, -40], fov = 40 }
        ground = { enabled = true, height = 0, material.base_color = 0.12 })");
    for (int i = 0; i < 8; ++i) {
        const double side = i % 2 == 0 ? -1 : 1;
        const double height = 6 + (i * 5 % 7);
        scene.shapes.push_back({.position = {16 * side, height / 2, -25 - (12 * i)}, .size = {10, height, 14}});
        scene.shapes.back().material.baseColor = Color{0.5, 0.2 + (0.04 * i), 0.2};
        scene.shapes.push_back({.position = {6 * side, 3, -18 - (8 * i)}, .size = {0.4, 6, 0.4}});
    }
    const Shot shot = shoot(scene);
    const PixelView photo{shot.size, 4, SampleType::Uint8, shot.display.data()};
    const auto foggedBy = [&](const std::vector<float>& depth) {
        return unwrap(PhotoFogger().apply({photo, {shot.size, 1, SampleType::Float32, depth.data()}},
                                          {.visibility = 150, .fov = 40, .depthFormat = DepthFormat::Metres}));
    };
    std::mt19937 random(1);
    std::vector<float> lidar = shot.depth;
    for (float& depth : lidar) depth = std::isfinite(depth) && random() % 20 == 0 ? depth : 0;
    const Pixels wanted = foggedBy(shot.depth).pixels;
    const Pixels filled = foggedBy(lidar).pixels;
    double error = 0;
    for (std::size_t i = 0; i < wanted.bytes.size(); ++i) error += std::abs(wanted.bytes[i] - filled.bytes[i]);
    EXPECT_LT(error / (3 * lidar.size()), 1.5);
}

}  // namespace
}  // namespace airlight::test
