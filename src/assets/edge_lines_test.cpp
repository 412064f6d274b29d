#include "assets/import/units.h"
#include "assets/overrides.h"
#include "support/models.h"

namespace airlight::test {
namespace {

class EdgeLines : public ModelTest {
protected:
    static std::size_t segmentsShown(const ModelAsset& asset, const Model& model = {}) {
        std::size_t count = 0;
        for (const Instance& instance : withOverrides(asset, model).instances)
            count += instance.mesh->topology == Topology::Lines ? instance.mesh->indices.size() / 2 : 0;
        return count;
    }

    const std::string roof = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 3\nv 1.00005 0 0\nf 1 2 3 4\nf 1 2 5\n";
};

TEST_F(EdgeLines, AreHiddenUntilTheirMaterialIsNamed) {
    const ModelAsset model = load("a.obj", roof + "g edges\nl 1 6 3 4 1\n");
    EXPECT_EQ(segmentsShown(model), 0);
    EXPECT_EQ(withOverrides(model, {}).instances.size(), 1);
    EXPECT_EQ(segmentsShown(model, {.materials = {{.name = model.surfaces.at(1).name}}}), 4);
}

TEST_F(EdgeLines, AWireBetweenTwoCornersShows) {
    EXPECT_EQ(segmentsShown(load("a.obj", roof + "l 1 2 3 4 1\nl 3 5\n")), 1);
    EXPECT_EQ(segmentsShown(load("b.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nl 1 2 3 1\n")), 3);
}

TEST_F(EdgeLines, SketchUpsRoomLosesThemAndAsksForUnits) {
    const fs::path file = outsideData("scenes/hotel_room.glb");
    AIRLIGHT_NEEDS(file);
    const ModelAsset model = loadModel(file);
    EXPECT_EQ(segmentsShown(model), 0);
    EXPECT_THAT(doubtAboutSize({.file = file}, model, 0).value_or(Diagnostic()).remedy, testing::EndsWith("units=mm"));
}

}  // namespace
}  // namespace airlight::test
