#include <gmock/gmock.h>

#include "core/color.h"
#include "core/failure.h"
#include "photo/analysis/color_guide.h"
#include "support/photos.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;
using enum SampleType;

class PhotoFog : public testing::Test {
protected:
    FoggedPhoto fog(const Pixels& photo, const Pixels& depth, const PixelView& mask = {}) {
        return unwrap(fogger.apply({photo.view(), depth.view(), mask}, options));
    }

    std::string complaintAbout(const Pixels& depth, Size size = {4, 4}) {
        const Result<FoggedPhoto> result = fogger.apply({noisePixels(size, 3, Uint8).view(), depth.view()}, options);
        return result ? "" : describe(result.error());
    }

    /// Of a map whose two pixels hold these values.
    std::vector<float> metresOf(SampleType type, double first, double second) {
        return fog(noisePixels({2, 1}, 3, Uint8),
                   pixelsOf({2, 1}, 1, type, [&](int x, int, int) { return x == 0 ? first : second; }))
            .depth;
    }

    /// In the photograph's own codes, against the formula in doubles.
    double worstError(const Pixels& photo, const Pixels& depth) {
        const Pixels result = fog(photo, depth).pixels;
        const bool srgb = photo.type != Float32;
        const bool light = options.blend == PhotoBlend::Linear;
        const auto convert = [](double value, bool fromSrgb, bool toSrgb) {
            if (fromSrgb == toSrgb) return value;
            return toSrgb ? srgbFromLinear(value) : linearFromSrgb(value);
        };
        const PhotoCamera& camera = *options.camera;
        const Vec3 airlight =
            photo.channels < 3 ? Vec3(luminanceOf(toVector(*options.airlight))) : toVector(*options.airlight);
        double worst = 0;
        for (int i = 0; i < photo.size.width * photo.size.height * photo.channels; ++i) {
            const auto [pixel, c] = std::div(i, photo.channels);
            const auto [y, x] = std::div(pixel, photo.size.width);
            const double ray = std::hypot(1, (x - *camera.cx) / camera.fx, (y - *camera.cy) / camera.fy);
            const double t = std::exp(-2.996 / *options.visibility * storedAt(depth, x, y) * ray);
            double wanted = storedAt(photo, x, y, c) / whiteOf(photo.type);
            if (photo.channels % 2 == 1 || c + 1 < photo.channels) {
                wanted = (convert(wanted, srgb, !light) * t) + (convert(airlight[c], false, !light) * (1 - t));
                wanted = convert(wanted, !light, srgb);
            }
            worst = std::max(worst, std::abs(storedAt(result, x, y, c) - (wanted * whiteOf(photo.type))));
        }
        return worst;
    }

    PhotoFogger fogger{{}, {.onValidationMessage = [](const std::string& message) { ADD_FAILURE() << message; }}};
    PhotoFogOptions options{.visibility = 60,
                            .airlight = Color{0.7, 0.75, 0.9},
                            .camera = PhotoCamera{.fx = 50, .fy = 60, .cx = 30, .cy = 20},
                            .depthFormat = DepthFormat::Metres,
                            .layers = true};
};

TEST_F(PhotoFog, BothBlendsFollowTheFormulaInEveryType) {
    const Size size{83, 47};
    const Pixels depth = mapOf(size, [](int x, int y) { return y < 5 ? infinity : 1e-3 * std::pow(1.16, x); });
    for (const PhotoBlend blend : {PhotoBlend::Linear, PhotoBlend::Encoded}) {
        options.blend = blend;
        for (int channels = 1; channels <= 4; ++channels) {
            EXPECT_LT(worstError(noisePixels(size, channels, Uint8), depth), 0.62) << channels;
            EXPECT_LT(worstError(noisePixels(size, channels, Uint16), depth), 0.62) << channels;
            EXPECT_LT(worstError(noisePixels(size, channels, Float32), depth), 1e-5) << channels;
        }
    }
}

TEST_F(PhotoFog, ClearAirChangesNoCodeAndOpaqueFogHidesAnInfinity) {
    options.visibility = 1e9;
    for (const SampleType type : {Uint8, Uint16}) {
        const Pixels photo = noisePixels({64, 64}, 3, type);
        EXPECT_EQ(fog(photo, mapOf(photo.size, [](int, int) { return 1; })).pixels.bytes, photo.bytes);
    }
    const Pixels endless = mapOf({1, 1}, [](int, int) { return infinity; });
    options.airlight = Color::grey(3);
    EXPECT_NEAR(storedAt(fog(endless, endless).pixels, 0, 0), 3, 1e-5);
}

TEST_F(PhotoFog, DepthFormatsGiveMetres) {
    using testing::ElementsAre, testing::FloatNear;
    options.depthFormat = DepthFormat::Kitti;
    EXPECT_THAT(metresOf(Uint16, 2560, 0), ElementsAre(FloatNear(10, 1e-5), FloatNear(10, 1e-5)));
    options.depthFormat = DepthFormat::Millimetres;
    EXPECT_FLOAT_EQ(metresOf(Uint16, 2500, 2500)[0], 2.5);
    options.camera = {.fx = 2262.52, .baseline = 0.209313};
    options.depthFormat = DepthFormat::Cityscapes;
    EXPECT_THAT(metresOf(Uint16, 2561, 1), ElementsAre(FloatNear(47.3575, 1e-4), infinity));
    options.depthFormat = DepthFormat::Disparity;
    EXPECT_THAT(metresOf(Float32, 10, infinity), testing::Each(FloatNear(47.3575, 1e-4)));
    options.depthFormat.reset();
    options.camera->depthUnitsPerMetre = 5000;
    options.camera->invalidDepth = 65535;
    EXPECT_THAT(metresOf(Uint16, 10000, 65535), testing::Each(FloatNear(2, 1e-6)));
    options.depthScale = 100;
    EXPECT_FLOAT_EQ(metresOf(Uint8, 250, 250)[0], 2.5);
    options.depthScale.reset();
    options.depthRange = {2, 80};
    EXPECT_THAT(metresOf(Float32, 900, -3), ElementsAre(FloatNear(2, 1e-5), FloatNear(80, 1e-3)));
    options.depthRange = {2, infinity};
    EXPECT_THAT(metresOf(Uint8, 0, 200), ElementsAre(infinity, FloatNear(2, 1e-5)));
}

TEST_F(PhotoFog, DoubtfulDepthIsRefusedWithItsCause) {
    EXPECT_THAT(complaintAbout(mapOf({4, 4}, [](int x, int) { return x == 0 ? NAN : 0; })),
                HasSubstr("all of the depth is unknown"));
    EXPECT_THAT(complaintAbout(noisePixels({4, 4}, 3, Uint8)), HasSubstr("in colour"));
    EXPECT_THAT(complaintAbout(noisePixels({8, 4}, 1, Float32)), HasSubstr("8x4, which is not the shape of the 4x4"));
    EXPECT_THAT(complaintAbout({}), HasSubstr("depth: it has no pixels"));
    options.depthFormat = DepthFormat::Cityscapes;
    EXPECT_THAT(complaintAbout(noisePixels({4, 4}, 1, Uint8)), HasSubstr("is 8-bit"));
    EXPECT_THAT(complaintAbout(noisePixels({4, 4}, 1, Uint16)), HasSubstr("baseline"));
    options.depthFormat = DepthFormat::Inverse;
    EXPECT_THAT(complaintAbout(noisePixels({4, 4}, 1, Uint16)), HasSubstr("--depth-range"));
    options.depthFormat.reset();
    for (const SampleType type : {Uint16, Float32}) {
        EXPECT_THAT(complaintAbout(noisePixels({4, 4}, 1, type)), HasSubstr("nothing says what the units"));
    }
    options.visibility = -1;
    EXPECT_THAT(complaintAbout(noisePixels({4, 4}, 1, Uint16)), HasSubstr("--visibility is -1"));
}

TEST_F(PhotoFog, TheLensIsScaledToThePictureOrAssumedWithAWarning) {
    const Pixels photo = noisePixels({40, 20}, 3, Uint8);
    const Pixels depth = mapOf(photo.size, [](int, int) { return 20; });
    const double focal = 10 / std::tan(glm::radians(20.0));
    options.camera = {.fx = 4 * focal, .cx = 79.5, .cy = 39.5, .size = Size{160, 80}};
    const FoggedPhoto scaled = fog(photo, depth);
    EXPECT_TRUE(scaled.warnings.empty());
    options.camera->size = {160, 160};
    EXPECT_THAT(complaintAbout(depth, photo.size), HasSubstr("the camera is for 160x160"));
    options.camera.reset();
    const FoggedPhoto assumed = fog(photo, depth);
    EXPECT_THAT(describe(assumed.warnings.at(0)), HasSubstr("40 degrees"));
    EXPECT_THAT(assumed.transmittance, testing::Pointwise(testing::FloatNear(1e-6), scaled.transmittance));
}

TEST_F(PhotoFog, AirlightComesFromTheHaziestRegionAndNotAHighlight) {
    const Pixels photo = pixelsOf({120, 90}, 3, Uint8, [](int x, int y, int c) {
        if (y < 30) return 180 + (10 * c);
        if (std::abs(x - 30) < 5 && std::abs(y - 60) < 5) return 255;
        return c == 0 ? 250 : 40;
    });
    options.airlight.reset();
    const Vec3 pale(linearFromSrgb(180 / 255.0), linearFromSrgb(190 / 255.0), linearFromSrgb(200 / 255.0));
    const auto estimateAt = [&](double metres) {
        return toVector(fog(photo, mapOf(photo.size, [&](int, int y) { return y < 30 ? metres : 9; })).airlight);
    };
    EXPECT_LT(glm::distance(estimateAt(infinity), pale), 1e-6);
    EXPECT_LT(glm::distance(estimateAt(80), pale), 1e-6);
    const double rest = luminanceOf({linearFromSrgb(250 / 255.0), Vec2(linearFromSrgb(40 / 255.0))});
    const double mean = (luminanceOf(pale) + (2 * rest)) / 3;
    EXPECT_LT(glm::distance(estimateAt(9), Vec3((luminanceOf(pale) + mean) / 2)), 0.003) << "a near surface gives grey";
    options.darkChannelAirlight = true;
    EXPECT_LT(glm::distance(estimateAt(9), pale), 1e-6);
}

TEST_F(PhotoFog, CodesAreNoAirlightUnlessThePictureIsInOtherUnits) {
    const Pixels depth = mapOf({4, 4}, [](int, int) { return 90; });
    options.airlight = {200, 210, 255};
    EXPECT_THAT(complaintAbout(depth), HasSubstr("\"#c8d2ff\""));
    EXPECT_EQ(fog(depth, depth).airlight.r, 200);
}

TEST_F(PhotoFog, FloatsThatHoldCodesAreSrgbUpToOneAndDoubtedUpTo255) {
    const Pixels depth = mapOf({60, 40}, [](int, int) { return 9; });
    EXPECT_TRUE(fog(noisePixels(depth.size, 3, Float32), depth).warnings.empty());
    const Pixels scaled = mapOf(depth.size, [](int x, int y) { return (x + y) / 255.0; });
    const Pixels codes = mapOf(depth.size, [](int x, int y) { return x + y; });
    const auto guessed = fog(scaled, depth);
    EXPECT_TRUE(guessed.warnings.empty());
    EXPECT_THAT(describe(fog(codes, depth).warnings.at(0)), HasSubstr("--transfer srgb"));
    options.transfer = PhotoTransfer::Srgb;
    EXPECT_EQ(fog(scaled, depth).pixels.bytes, guessed.pixels.bytes);
    options.transfer = PhotoTransfer::Linear;
    EXPECT_NE(fog(scaled, depth).pixels.bytes, guessed.pixels.bytes);
    EXPECT_TRUE(fog(codes, depth).warnings.empty());
}

TEST_F(PhotoFog, CarlasDepthIsUnpackedAndItsLookAlikesAreRefused) {
    const auto metresAt = [](int x, int y) { return y == 0 ? 1000 : 3 + (0.37 * x) + (0.91 * y); };
    const auto packed = [&](std::array<int, 3> shifts) {
        return pixelsOf({8, 8}, 4, Uint8, [&](int x, int y, int c) {
            return c == 3 ? 255 : (std::lround(metresAt(x, y) / 1000 * 0xFFFFFF) >> shifts.at(c)) % 256;
        });
    };
    options.depthFormat = DepthFormat::Carla;
    const std::vector<float> metres =
        fog(pixelsOf({8, 8}, 1, Uint8, [](int, int y, int) { return y == 0 ? 200 : 50; }), packed({0, 8, 16})).depth;
    EXPECT_EQ(metres[3], infinity);
    for (int i = 8; i < 64; ++i) EXPECT_NEAR(metres[i], metresAt(i % 8, i / 8), 1e-4);
    EXPECT_THAT(complaintAbout(packed({16, 8, 0})), HasSubstr("BGR"));
    EXPECT_THAT(complaintAbout(packed({16, 16, 16})), HasSubstr("is grey"));
    EXPECT_THAT(complaintAbout(noisePixels({4, 4}, 1, Uint16)), HasSubstr("8-bit RGB"));
    options.depthFormat = DepthFormat::Metres;
    EXPECT_THAT(complaintAbout(packed({0, 8, 16})), HasSubstr("--depth-format carla"));
}

TEST_F(PhotoFog, DistanceAlongTheRayIsNotLengthenedAgain) {
    options.depthAlong = DepthAlong::Ray;
    const FoggedPhoto sphere = fog(noisePixels({80, 40}, 3, Uint8), mapOf({40, 20}, [](int, int) { return 60; }));
    EXPECT_THAT(sphere.transmittance, testing::Each(testing::FloatNear(0.05, 1e-4)));
    EXPECT_NEAR(sphere.depth[0], 60 / std::hypot(1, 30 / 50.0, 20 / 60.0), 1e-3);
    options.camera->baseline = 0.2;
    options.depthFormat = DepthFormat::Disparity;
    EXPECT_THAT(complaintAbout(noisePixels({4, 4}, 1, Uint16)), HasSubstr("takes no --depth-along"));
}

TEST_F(PhotoFog, UnitsThatContradictTheCameraAreNamed) {
    const Pixels codes = pixelsOf({60, 40}, 1, Uint16, [](int, int, int) { return 5000; });
    options.depthFormat = DepthFormat::Millimetres;
    options.camera->depthUnitsPerMetre = 1000;
    EXPECT_TRUE(fog(codes, codes).warnings.empty());
    options.camera->depthUnitsPerMetre = 5000;
    EXPECT_THAT(describe(fog(codes, codes).warnings.at(0)), HasSubstr("read as 1000 units a metre, though the camera"));
    options.depthFormat.reset();
    options.depthScale = 256;
    EXPECT_THAT(describe(fog(codes, codes).warnings.at(0)), HasSubstr("has 5000"));
}

TEST_F(PhotoFog, TheGuidedFilterKeepsOnlyStepsThatTheColoursShow) {
    const Size size{200, 9};
    const Pixels photo = pixelsOf(size, 3, Uint8, [](int x, int, int c) { return x < 50 ? 20 : 200 + (20 * c); });
    options.camera = {.fx = 1e6};
    options.guidedFilter = true;
    const std::vector<float> shares =
        fog(photo, mapOf(size, [](int x, int) { return x >= 50 && x < 150 ? infinity : 1e-6; })).transmittance;
    EXPECT_NEAR(shares[3 * 49], 1, 0.01);
    EXPECT_NEAR(shares[3 * 50], 0, 0.01);
    // On even colour it is a box of 41, twice.
    EXPECT_NEAR(shares[3 * 150], 21.0 / 41, 1e-4);
    EXPECT_NEAR(shares[3 * 110], 1.0 / 41 / 41, 1e-5);
}

TEST_F(PhotoFog, FogThatIsAddedToASceneLiesOnItsGround) {
    options.scene = sceneFrom(R"(
        render.samples = 1
        camera = { position = [0, 500.01, 0], look_at = [0, 500.01, -1] }
        ground = { enabled = true, height = 500 })");
    options.camera = {.fx = 1e6};
    const Pixels depth = mapOf({2, 2}, [](int, int) { return 60; });
    EXPECT_NEAR(fog(depth, depth).transmittance[0], 0.05, 0.003);
}

TEST_F(PhotoFog, ASceneGivesItsOwnFogFromItsCamerasPose) {
    const Pixels photo = noisePixels({48, 32}, 3, Uint8);
    const Pixels depth = mapOf(photo.size, [](int x, int) { return 10 + x; });
    options.airlight = Color::grey(0.5);
    const Pixels even = fog(photo, depth).pixels;
    options.scene = sceneFrom(R"(
        render.samples = 1
        camera = { position = [0, 5, 0], look_at = [0, 5, -1] }
        sky.model = "none"
        sun.illuminance = 0
        fog = [{ kind = "half-space", height = 500, visibility = 9000, albedo = 0, emission = 300 }])");
    const auto expectEven = [&] {
        const Pixels laid = fog(photo, depth).pixels;
        for (std::size_t i = 0; i < laid.bytes.size(); ++i) ASSERT_NEAR(laid.bytes[i], even.bytes[i], 1) << i;
    };
    expectEven();
    options.airlight.reset();
    options.white = 600;
    expectEven();
    options.white.reset();
    options.scene->exposure.ev100 = std::log2(600 / 1.2);
    expectEven();

    options.scene->fogs[0].height = 4;
    const FoggedPhoto low = fog(photo, depth);
    EXPECT_EQ(storedAt(low.pixels, 40, 3), storedAt(photo, 40, 3));
    EXPECT_LT(low.transmittance[3 * ((31 * 48) + 40)], 0.2);
}

}  // namespace
}  // namespace airlight::test
