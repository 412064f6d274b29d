#include <gmock/gmock.h>

#include "core/failure.h"
#include "support/photos.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

class CameraFile : public testing::Test {
protected:
    Result<PhotoCamera> load(const std::string& text) const { return loadPhotoCamera(folder.write("c.json", text)); }

    ScratchFolder folder;
};

TEST_F(CameraFile, EachToolsLayoutGivesTheSameLens) {
    for (const char* text :
         {R"({"fx": 600, "fy": 610, "ppx": 300, "ppy": 250, "model": "distortion.none", "coeffs": [0, 0.0, 0, 0, 0]})",
          R"({"color_intrinsics": {"fx": 600, "fy": 610, "ppx": 300, "cx": 300, "ppy": 250}, "baseline": null})",
          R"({"intrinsic": {"fx": 600, "fy": 610, "u0": 300, "v0": 250}, "extrinsic": {"pitch": 0.03, "x": 1.7}})",
          R"({"intrinsic_matrix": [600, 0, 0, 0, 610, 0, 300, 250, 1]})",
          R"({"K": [[600, 0, 300], [0, 610, 250], [0, 0, 1]]})",
          R"({"camera_matrix": {"rows": 3, "cols": 3, "data": [600, 0, 300, 0, 610, 250, 0, 0, 1]}})"}) {
        const PhotoCamera camera = unwrap(load(text));
        EXPECT_TRUE(camera.fx == 600 && camera.fy == 610 && camera.cx == 300 && camera.cy == 250) << text;
        EXPECT_THAT(camera.unreadKeys, testing::IsEmpty()) << text;
    }
}

TEST_F(CameraFile, ADepthScaleIsReadOnlyIfItHasOneMeaning) {
    EXPECT_NEAR(*unwrap(load(R"({"fx": 9, "depth_scale": 0.0010000000474974513})")).depthUnitsPerMetre, 1000, 1e-3);
    EXPECT_EQ(unwrap(load(R"({"fx": 9, "depth_scale": 5000})")).depthUnitsPerMetre, 5000);
    const PhotoCamera unclear = unwrap(load(R"({"fx": 9, "depth_scale": 0.1})"));
    EXPECT_FALSE(unclear.depthUnitsPerMetre);
    EXPECT_THAT(unclear.unreadKeys, testing::ElementsAre("depth_scale"));
}

TEST_F(CameraFile, KeysThatAreUnusedOrDisagreeAreNamed) {
    const Pixels map = mapOf({4, 4}, [](int, int) { return 1; });
    const PhotoFogOptions options{.visibility = 9,
                                  .camera = unwrap(load(R"({"fx": 9, "centre_x": 2, "coeffs": [0.2, 0, 0, 0, 0]})")),
                                  .depthFormat = DepthFormat::Metres};
    EXPECT_THAT(unwrap(PhotoFogger().apply({map.view(), map.view()}, options)).warnings.at(0).message,
                HasSubstr(R"("centre_x", "coeffs")"));
    EXPECT_THAT(load(R"({"fx": 9, "cx": 2, "ppx": 3})").error().message, HasSubstr("both 2 and 3 for cx"));
    EXPECT_THAT(load(R"({"focal": 9, "K": [1, 2, "x"]})").error().message, HasSubstr(R"("K", "focal")"));
}

}  // namespace
}  // namespace airlight::test
