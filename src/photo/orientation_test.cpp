#include "photo/orientation.h"

#include <gmock/gmock.h>

#include "core/failure.h"
#include "core/math.h"
#include "image/pixel_file.h"
#include "support/photos.h"

namespace airlight::test {
namespace {

class TurnedPhoto : public testing::Test {
protected:
    /// What a file with this orientation holds.
    static Pixels stored(Pixels upright, int orientation) {
        // The quarter turns undo each other, and the rest undo themselves.
        turnUpright(upright, orientation == 6 || orientation == 8 ? 14 - orientation : orientation);
        return upright;
    }

    /// Two boxes before a wall, in a square picture, whose shape tells nothing.
    static int objectAt(int x, int y) {
        if (x > 5 && x < 21 && y > 9 && y < 36) return 1;
        return x > 29 && x < 44 && y > 3 && y < 15 ? 2 : 0;
    }

    Result<Pixels> depthUsed(const fs::path& picture, const fs::path& map) {
        batch.input = picture;
        batch.depth = map;
        return fogPhotoFiles(batch).map([&](const auto&) { return loadMap(folder / "out.layers.exr"); });
    }

    ScratchFolder folder;
    Pixels photo =
        pixelsOf({48, 48}, 3, SampleType::Uint8, [](int x, int y, int) { return 200 - (70 * objectAt(x, y)); });
    Pixels depth = mapOf({48, 48}, [](int x, int y) { return 16 >> objectAt(x, y); });
    PhotoBatch batch{.output = folder / "out.png",
                     .fog = {.visibility = 9, .fov = 40, .depthFormat = DepthFormat::Metres, .layers = true}};
};

TEST_F(TurnedPhoto, DepthAsStoredUprightOrTaggedAgreesWithThePicture) {
    for (int orientation = 1; orientation <= 8; ++orientation) {
        const std::array maps{savePixels(folder / "upright.tif", depth),
                              savePixels(folder / "stored.tif", stored(depth, orientation)),
                              saveOriented(folder / "tagged.tif", stored(depth, 6), 6)};
        for (const char* name : {"a.jpg", "a.tif", "a.png"}) {
            saveOriented(folder / name, stored(photo, orientation), orientation);
            for (const fs::path& map : maps) {
                EXPECT_EQ(unwrap(depthUsed(folder / name, map)).bytes, depth.bytes) << name << map << orientation;
            }
        }
    }
}

TEST_F(TurnedPhoto, WithoutEdgesTheShapeOrTheUserMustTell) {
    const Pixels slope = mapOf({48, 24}, [](int x, int y) { return 60 - y + (x / 4.0); });
    const Pixels noise = noisePixels(slope.size, 3, SampleType::Uint8);
    for (const Pixels& map : {slope, stored(slope, 6)}) {
        const Pixels used =
            unwrap(depthUsed(saveOriented(folder / "a.png", stored(noise, 6), 6), savePixels(folder / "d.tif", map)));
        EXPECT_FLOAT_EQ(storedAt(used, 0, 0), 60);
    }
    saveOriented(folder / "a.png", noise, 3);
    EXPECT_TRUE(
        depthUsed(folder / "a.png", savePixels(folder / "d.tif", mapOf(slope.size, [](int, int) { return 5; }))));
    savePixels(folder / "d.tif", slope);
    EXPECT_THAT(describe(depthUsed(folder / "a.png", folder / "d.tif").error()),
                testing::HasSubstr("--depth-orientation"));
    batch.depthOrientation = MapOrientation::Upright;
    EXPECT_FLOAT_EQ(storedAt(unwrap(depthUsed(folder / "a.png", folder / "d.tif")), 0, 0), 60);
    batch.depthOrientation = MapOrientation::Stored;
    EXPECT_FLOAT_EQ(storedAt(unwrap(depthUsed(folder / "a.png", folder / "d.tif")), 47, 23), 60);
}

TEST_F(TurnedPhoto, TheCameraAndTheMaskTurnWithIt) {
    const Pixels mask = pixelsOf({48, 48}, 1, SampleType::Uint8, [](int x, int y, int) { return objectAt(x, y) == 0; });
    batch.fog.fov.reset();
    batch.fog.airlight = Color::grey(1);
    batch.fog.camera = {.fx = 30, .fy = 20, .cx = 10, .cy = 40};
    batch.skyMask = savePixels(folder / "m.png", stored(mask, 6));
    unwrap(
        depthUsed(saveOriented(folder / "a.png", stored(photo, 6), 6), savePixels(folder / "d.tif", stored(depth, 6))));
    // A quarter turn clockwise takes the stored column 10 to row 10, and the stored row 40 to column 7.
    batch.fog.camera = {.fx = 20, .fy = 30, .cx = 7, .cy = 10};
    EXPECT_EQ(loadPixels(batch.output).bytes,
              unwrap(PhotoFogger().apply({photo.view(), depth.view(), mask.view()}, batch.fog)).pixels.bytes);
}

TEST_F(TurnedPhoto, RealSensorsEdgesTellToo) {
    for (const char* name : {"rgbd/motorcycle", "rgbd/tum_office"}) {
        const fs::path source = outsideData(name);
        AIRLIGHT_NEEDS(source);
        const PixelFile upright{loadMap(source / "depth.png")};
        for (const int orientation : {2, 3, 4}) {
            const PixelFile picture{loadPixels(source / "color.png"), {.orientation = orientation}};
            EXPECT_EQ(orientationOfMap(upright, picture, MapOrientation::Auto), 1);
            EXPECT_EQ(orientationOfMap({stored(upright.pixels, orientation)}, picture, MapOrientation::Auto),
                      orientation);
        }
    }
}

}  // namespace
}  // namespace airlight::test
