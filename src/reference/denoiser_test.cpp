#include <airlight/comparison.h>
#include <airlight/reference.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "image/raster.h"
#include "support/files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class Denoising : public testing::Test {
protected:
    ~Denoising() override { unsetenv("AIRLIGHT_OIDN"); }

    static void choose(const char* library) { setenv("AIRLIGHT_OIDN", library, 1); }

    Shot traced(int samples, bool denoise) {
        scene.render.samples = samples;
        scene.render.denoise = denoise;
        return {unwrap(unwrap(Reference::create(scene)).render(PictureContent::Layers))};
    }

    /// Returns the denoised picture's light, over the raw one's.
    double expectLessErrorAndWholeLayers() {
        const Shot raw = traced(8, false);
        const Shot smooth = traced(8, true);
        scene.render.seed = 1;
        const Shot truth = traced(128, false);
        EXPECT_LT(unwrap(compare(smooth, truth)).meanError, 0.7 * unwrap(compare(raw, truth)).meanError);
        EXPECT_TRUE(smooth.finiteAndNonNegative());
        EXPECT_TRUE(raw.raw.empty());
        for (std::size_t i = 0; i < smooth.surface.size(); ++i) {
            const std::size_t inRgba = i + (i / 3);
            EXPECT_EQ(smooth.raw.at(i), raw.radiance[inRgba]);
            EXPECT_NEAR((smooth.surface[i] * smooth.transmittance[i]) + smooth.inscatter[i], smooth.radiance[inRgba],
                        1e-5 * smooth.radiance[inRgba]);
        }
        return smooth.meanLuminance() / raw.meanLuminance();
    }

    Scene scene = sceneFrom(R"(
        render.size = [64, 36]
        camera = { position = [0, 2, 5], look_at = [0, 0.5, 0] }
        ground.enabled = true
        fog = [{ visibility = 40, scale_height = 2 }]
        shape = [{ kind = "sphere", position = [1, 0.5, 0], material.base_color = [0.8, 0.1, 0] }, { position = [-1, 0.5, 0] }])");
};

TEST_F(Denoising, TheBuiltInFilterCutsTheErrorAndKeepsTheEnergy) {
    choose("none");
    EXPECT_EQ(unwrap(Reference::denoiser()), "the built-in filter");
    EXPECT_NEAR(expectLessErrorAndWholeLayers(), 1, 1e-5);
}

TEST_F(Denoising, OpenImageDenoiseCutsTheError) {
    const char* library = AIRLIGHT_SOURCE_DIR "/build/optional/oidn/lib/libOpenImageDenoise.so.2";
    if (!std::filesystem::exists(library)) GTEST_SKIP() << "There is no " << library;
    choose(library);
    EXPECT_THAT(unwrap(Reference::denoiser()), testing::StartsWith("Open Image Denoise 2."));
    EXPECT_NEAR(expectLessErrorAndWholeLayers(), 1, 0.03);
}

TEST_F(Denoising, LeavesASmallSourceSharpAndTakesAnySize) {
    choose("none");
    for (const Size size : {Size{1, 1}, Size{33, 2}, Size{33, 19}}) {
        scene = darkScene(size);
        scene.shapes = {glowing(ShapeKind::Sphere, {0, 0, -5}, Vec3(0.3), 1e5)};
        EXPECT_EQ(traced(1, true).radiance, traced(1, false).radiance);
    }
}

TEST_F(Denoising, AnExrKeepsTheRawPicture) {
    choose("none");
    const ScratchFolder folder;
    const Shot smooth = traced(2, true);
    unwrap(savePicture(smooth, folder / "a.exr"));
    EXPECT_EQ(loadExrChannel(folder / "a.exr", "raw.G").at(100), smooth.raw.at(301));
    EXPECT_EQ(loadExrChannel(folder / "a.exr", "G").at(100), smooth.radiance.at(401));
}

TEST_F(Denoising, ANamedLibraryThatDoesNotWorkIsRefusedBeforeTracing) {
    scene.render.denoise = true;
    for (const char* library : {"/no/such/library.so", "libm.so.6"}) {
        choose(library);
        const Result<Reference> reference = Reference::create(scene);
        ASSERT_FALSE(reference);
        EXPECT_EQ(reference.error().key, "AIRLIGHT_OIDN");
    }
}

}  // namespace
}  // namespace airlight::test
