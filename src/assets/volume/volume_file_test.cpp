#include "assets/volume/volume_file.h"

#include <gmock/gmock.h>

#include <cmath>

#include "core/failure.h"
#include "core/limits.h"
#include "optics/fog_density.h"
#include "support/grid_files.h"

namespace airlight::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class VolumeFile : public testing::Test {
protected:
    static std::string complaintAbout(const VolumeSource& source) {
        const Result<DensityGrid> loaded = capture([&] { return loadVolume(source); });
        if (loaded) return "it loaded";
        EXPECT_EQ(loaded.error().file, source.fileAtFrame());
        return loaded.error().message;
    }

    ScratchFolder folder;
    DensityGrid ramp = gridOf({3, 4, 6}, [](glm::ivec3 at) { return (1 + at.x + (3 * at.y) + (12 * at.z)) / 100.0; });
};

TEST_F(VolumeFile, AVdbKeepsItsOwnTransformUntilItIsGivenASize) {
    const fs::path file = writeVdb(folder / "a.vdb", {{.voxels = ramp, .voxelSize = 2, .origin = {10, 20, 30}}});
    const auto grid = std::make_shared<DensityGrid>(loadVolume({file}));
    Fog fog{.kind = FogKind::Volume, .extinction = 1, .position = {100, 0, 0}};
    EXPECT_EQ(PlacedFog(fog, grid).bounds(), (Bounds{{109, 19, 29}, {115, 27, 41}}));
    EXPECT_NEAR(PlacedFog(fog, grid).extinctionAt({112, 24, 36}), ramp.values[ramp.indexOf({1, 2, 3})], 1e-6);
    fog.size = Vec3(2);
    EXPECT_EQ(PlacedFog(fog, grid).bounds(), (Bounds{{99, -1, -1}, {101, 1, 1}}));
}

TEST_F(VolumeFile, ActiveTilesAreFilled) {
    const DensityGrid grid = loadVolume({writeVdb(folder / "a.vdb", {{.voxels = ramp, .tile = glm::ivec3(8, 0, 0)}})});
    EXPECT_EQ(grid.size, glm::ivec3(16, 8, 8));
    EXPECT_EQ(std::ranges::count(grid.values, 1.0F), 8 * 8 * 8);
}

TEST_F(VolumeFile, AGridIsChosenByNameAndAMissingOneListsTheRest) {
    const DensityGrid one{glm::ivec3(1), {2}};
    const fs::path file = writeVdb(folder / "a.vdb", {{"heat", one}, {"density", ramp}});
    EXPECT_EQ(loadVolume({file}).values, ramp.values);
    EXPECT_EQ(loadVolume({file, "heat"}).values, one.values);
    EXPECT_THAT(complaintAbout({file, "smoke"}), AllOf(HasSubstr("smoke"), HasSubstr("heat"), HasSubstr("density")));
}

TEST_F(VolumeFile, ASequenceFollowsTheFrame) {
    folder.write("puff_0007.npy", npyOf(ramp));
    for (const char* pattern : {"puff_####.npy", "puff_%04d.npy"}) {
        const Fog fog{.file = folder / pattern};
        EXPECT_EQ(loadVolume(VolumeSource::of(fog, 7)).values, ramp.values);
        EXPECT_THAT(complaintAbout(VolumeSource::of(fog, 8)), HasSubstr("No such file"));
    }
}

TEST_F(VolumeFile, NpyIsReadInEitherOrderAndAsCodes) {
    const std::string codes("\x00\x33\x66\xff", 4);
    const auto read = [&](const char* dictionary) {
        return loadVolume({folder.write("a.npy", npyOf(dictionary, codes))}).values;
    };
    EXPECT_THAT(read("{'descr': '|u1', 'fortran_order': False, 'shape': (2, 1, 2)}"), ElementsAre(0, 0.2F, 0.4F, 1));
    EXPECT_THAT(read("{'descr': '|u1', 'fortran_order': True, 'shape': (2, 1, 2)}"), ElementsAre(0, 0.4F, 0.2F, 1));
    EXPECT_THAT(read("{'descr': '>u2', 'fortran_order': False, 'shape': (1, 1, 2)}"),
                ElementsAre(0x33 / 65535.0F, 0x66ff / 65535.0F));
}

TEST_F(VolumeFile, ASheetNeedsItsTilesUnlessItIsACube) {
    EXPECT_THAT(complaintAbout({writeSheet(folder / "a.png", ramp, 3)}), HasSubstr("tiles are unknown"));
    const DensityGrid cube = gridOf(glm::ivec3(4), [](glm::ivec3 at) { return at.y == 0 && at.z == 3 ? 1 : 0; });
    const fs::path file = writeSheet(folder / "cube.png", cube, 2);
    EXPECT_EQ(loadVolume({file}).values, cube.values);
    EXPECT_EQ(loadVolume({.file = file, .flipY = true}).values[cube.indexOf({0, 3, 3})], 1);
}

TEST_F(VolumeFile, ATruncatedFileIsRefusedWhereverItIsCut) {
    const std::string vdb = contentsOf(writeVdb(folder / "a.vdb", {{.voxels = ramp}}));
    for (const auto& [name, bytes] : {std::pair("cut.vdb", vdb), std::pair("cut.npy", npyOf(ramp))}) {
        for (std::size_t length = 16; length < bytes.size(); length += 1 + (bytes.size() / 50)) {
            EXPECT_THAT(complaintAbout({folder.write(name, bytes.substr(0, length))}), HasSubstr("cut short"))
                << length;
        }
    }
}

TEST_F(VolumeFile, EmptyVolumesAndBadDensitiesAreNamed) {
    EXPECT_THAT(complaintAbout({writeVdb(folder / "a.vdb", {VdbGrid{}})}), HasSubstr("empty"));
    EXPECT_THAT(complaintAbout({folder.write("a.npy", npyOf({glm::ivec3(1), {0}}))}), HasSubstr("empty"));
    for (const auto& [value, fault] :
         {std::pair(std::nanf(""), "NaN"), std::pair(-1.0F, "negative"), std::pair(1e30F, "limit")}) {
        ramp.values[ramp.indexOf({1, 2, 3})] = value;
        for (const fs::path& file :
             {folder.write("b.npy", npyOf(ramp)), writeVdb(folder / "b.vdb", {{.voxels = ramp}})})
            EXPECT_THAT(complaintAbout({file}), AllOf(HasSubstr(fault), HasSubstr("x 1, y 2, z 3")));
    }
}

TEST_F(VolumeFile, AVolumeTooLargeForTheDeviceIsResampledWithItsMass) {
    const DensityGrid wide = gridOf({5000, 4, 4}, [](glm::ivec3 at) { return at.x % 3; });
    for (const fs::path& file : {folder.write("a.npy", npyOf(wide)), writeVdb(folder / "a.vdb", {{.voxels = wide}})}) {
        const DensityGrid grid = loadVolume({file});
        EXPECT_LE(grid.size.x, limits::deviceVolumeSide);
        EXPECT_NEAR(grid.mean, 1, 1e-3);
        ASSERT_EQ(grid.warnings.size(), 1);
        EXPECT_THAT(grid.warnings[0].message, HasSubstr("resampled"));
    }
}

}  // namespace
}  // namespace airlight::test
