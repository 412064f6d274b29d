#include "assets/terrain/terrain.h"

#include <gmock/gmock.h>

#include "core/failure.h"
#include "support/grid_files.h"

namespace airlight::test {
namespace {

PlacedTerrain load(const Terrain& terrain) {
    return {terrain, std::make_shared<HeightField>(loadHeightField(TerrainSource::of(terrain)))};
}

class TerrainFile : public testing::Test {
protected:
    fs::path writeHgt(const char* name) const {
        std::string bytes;
        for (const float height : heights)
            bytes += {static_cast<char>(static_cast<int>(height) >> 8), static_cast<char>(static_cast<int>(height))};
        return folder.write(name, bytes);
    }

    ScratchFolder folder;
    Size size{5, 5};
    /// Rises by 10 m a sample to the east, and 100 m to the south.
    std::vector<float> heights =
        gridOf({5, 5, 1}, [](glm::ivec3 at) { return 500 + (10 * at.x) + (100 * at.y); }).values;
};

TEST_F(TerrainFile, EveryFormatGivesTheSameLandWithNorthFirst) {
    for (const fs::path& file :
         {writePng16(folder / "a.png", size, heights), writeExr(folder / "a.exr", size, heights),
          writeGeoTiff(folder / "a.tif", size, heights, Vec2(1), "-1"), writeHgt("N00E000.hgt")}) {
        const PlacedTerrain terrain = load({.file = file, .size = Vec2(400, 800)});
        EXPECT_NEAR(terrain.heightAt(-200, -400), 500, 0.01) << file;
        EXPECT_NEAR(terrain.heightAt(100, -200), 630, 0.01) << file;
    }
}

TEST_F(TerrainFile, TheFileGivesItsExtent) {
    EXPECT_EQ(load({writeGeoTiff(folder / "a.tif", size, heights, {20, 50}, "-1")}).bounds.size(), Vec3(80, 440, 200));
    const Vec3 tile = load({writeHgt("S60W010.hgt")}).bounds.size();
    EXPECT_NEAR(tile.x, 56640, 20);
    EXPECT_NEAR(tile.z, 111400, 20);
}

TEST_F(TerrainFile, HeightOverridesTheRelief) {
    const Bounds bounds = load({.file = writeHgt("N00E000.hgt"), .height = 44}).bounds;
    EXPECT_EQ(Vec2(bounds.low.y, bounds.high.y), Vec2(500, 544));
}

TEST_F(TerrainFile, VoidsAreFilledFromTheLandRoundThem) {
    heights[12] = -7;
    EXPECT_NEAR(load({writeGeoTiff(folder / "a.tif", size, heights, Vec2(1), "-7")}).heightAt(0, 0), 720, 5);
    heights[12] = -9999;
    EXPECT_NEAR(load({writeExr(folder / "a.exr", size, heights)}).heightAt(0, 0), 720, 5);
    heights[12] = -32768;
    EXPECT_NEAR(load({writeHgt("N00E000.hgt")}).heightAt(0, 0), 720, 5);
}

TEST_F(TerrainFile, ATruncatedFileIsRefused) {
    for (const fs::path& file : {writePng16(folder / "a.png", size, heights), writeExr(folder / "a.exr", size, heights),
                                 writeGeoTiff(folder / "a.tif", size, heights, Vec2(1), "-1"), writeHgt("a.hgt")}) {
        folder.write(file.filename(), contentsOf(file).substr(0, fs::file_size(file) * 3 / 4));
        const Result<PlacedTerrain> loaded = capture([&] { return load({file}); });
        ASSERT_FALSE(loaded) << file;
        EXPECT_THAT(loaded.error().message, testing::HasSubstr("cut short")) << file;
    }
}

TEST(SeededTerrain, DependsOnItsSeedAlone) {
    const std::vector<float> first = load({.seed = 3}).field->heights.values;
    EXPECT_TRUE(first == load({.seed = 3}).field->heights.values);
    EXPECT_FALSE(first == load({.seed = 4}).field->heights.values);
}

TEST(SurveyedTerrain, HasItsPublishedRangeAndCells) {
    AIRLIGHT_NEEDS(outsideData("terrain/mongon.tif"));
    const Bounds mongon = load({outsideData("terrain/mongon.tif")}).bounds;
    EXPECT_LT(glm::distance(mongon.size(), Vec3(116 * 30.85, 1094 - 238, 116 * 30.85)), 2);
    EXPECT_EQ(load({outsideData("terrain/N44W072.hgt")}).bounds.high.y, 1908);
    EXPECT_EQ(load({outsideData("terrain/jacksboro_fault.png")}).bounds.high.y, 1076);
}

}  // namespace
}  // namespace airlight::test
