#include <airlight/daylight.h>
#include <airlight/files.h>
#include <airlight/keyframes.h>
#include <airlight/loaded_scene.h>
#include <airlight/sequence.h>
#include <gmock/gmock.h>

#include "core/failure.h"
#include "support/files.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

template <class T>
std::string errorOf(const Result<T>& result) {
    return result ? "" : describe(result.error());
}

TEST(PublicFields, AKeyIsReadAndSetByName) {
    Scene scene;
    EXPECT_EQ(getValue(scene, "fog.0.visibility"), Value(Fog{}.visibility));
    EXPECT_EQ(scene, Scene{});
    unwrap(setValue(scene, "fog.0.visibility", std::string("1.5 km")));
    EXPECT_EQ(scene.fogs.at(0).visibility, 1500);
    EXPECT_EQ(hasEffect(scene, "fog.0.top"), false);
    EXPECT_EQ(FieldInfo::root().child("fog")->child("visibility")->unitName, "m");
}

TEST(PublicFields, AWrongKeyIsAnErrorAndChangesNothing) {
    Scene scene;
    for (const char* key :
         {"", ".", "fog", "fog.0", "fog.x.top", "fog.1.top", "fog.0.noise", "sun.azimuth.0", "sun.x"}) {
        EXPECT_NE(errorOf(getValue(scene, key)), "") << key;
        EXPECT_NE(errorOf(setValue(scene, key, 1.0)), "") << key;
        EXPECT_NE(errorOf(removeTable(scene, key)), "") << key;
        EXPECT_NE(errorOf(duplicateTable(scene, key)), "") << key;
    }
    EXPECT_THAT(errorOf(setValue(scene, "fog.0.visibility", -1.0)), HasSubstr("fog.0.visibility"));
    EXPECT_THAT(errorOf(removeTable(scene, "camera")), HasSubstr("cannot be removed"));
    EXPECT_EQ(scene, Scene{});
}

TEST(PublicFields, TracksFollowTheirEntries) {
    Scene scene{.shapes = {{.name = "first"}}};
    unwrap(duplicateTable(scene, "shape.0"));
    setKeyframe(scene, "shape.1.position", Numbers{1, 2, 3});
    unwrap(removeTable(scene, "shape.0"));
    EXPECT_THAT(tracksOf(scene), testing::ElementsAre("shape.0.position"));
    EXPECT_EQ(unwrap(posedScene(scene, {})).shapes, (std::vector<Shape>{{.position = {1, 2, 3}, .name = "first"}}));
}

TEST(PublicLoadedScene, PicksAndMeasuresAShape) {
    const Scene scene{.shapes = {{.position = {9, 0, 0}, .size = Vec3(1)}, {.position = {0, 1, 0}, .size = Vec3(2)}}};
    const LoadedScene loaded = unwrap(LoadedScene::create(scene, {}));
    const auto hit = loaded.pick({{0.2, 5, 0.1}, {0, -1, 0}}, 0);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->object, (ObjectRef{"shape", 1}));
    EXPECT_NEAR(hit->distance, 3, 1e-9);
    EXPECT_EQ(loaded.boundsOf(hit->object).size(), Vec3(2));
    EXPECT_EQ(loaded.pick({{4, 5, 0}, {0, -1, 0}}, 0)->object.table, "ground");
    EXPECT_EQ(loaded.instanceCount({"model", 7, "node", "absent"}), 0);
    EXPECT_THAT(errorOf(loaded.valueInEffect({"light", 7}, "intensity")), HasSubstr("no light.7"));
}

TEST(PublicLocalTime, FindsWhenTheSunStandsThereAgain) {
    Scene scene{.place = Place{.latitude = 60, .longitude = 10, .zone = "+01:00", .time = "2026-03-21 08:30"}};
    const LocalTime time = unwrap(LocalTime::of(scene, {}));
    const SunVisits visits = unwrap(time.visitsTo(anglesOf(unwrap(LoadedScene::create(scene, {})).sun())));
    EXPECT_TRUE(visits.reached);
    EXPECT_EQ(visits.nearest.isoDate(), "2026-03-21");
    EXPECT_EQ(visits.second.date().month(), std::chrono::September);
    unwrap(unwrap(time.at(time.date(), 3600 * 15)).applyTo(scene));
    EXPECT_EQ(scene.place->time, "2026-03-21 15:00");
    EXPECT_THAT(errorOf(LocalTime::of({}, {})), HasSubstr("needs a place"));
}

TEST(PublicFiles, AnInputIsNoOutput) {
    const ScratchFolder folder;
    const fs::path input = folder.write("in.png", "kept");
    EXPECT_THAT(errorOf(OutputFiles::claim({input}, {input})), HasSubstr("is an input"));
    EXPECT_EQ(loadText(input), "kept");
}

TEST(PublicScheduler, ItsWorkersMakeTheSameFramesAndItsFaultsAreErrors) {
    const ScratchFolder folder;
    Scene scene;
    scene.render.size = {8, 8};
    scene.render.quality = Quality::Reference;
    scene.render.samples = 1;
    SequenceOptions options{.frames = {1}, .output = folder / "here#.png", .sunGizmo = true};
    const fs::path wanted = unwrap(renderSequence(scene, options)).files.at(0);

    options.output = folder / "there#.png";
    options.scheduler = [](const TaskList&) { return Result<void>(); };
    EXPECT_THAT(errorOf(renderSequence(scene, options)), HasSubstr("answered 0 of 1"));
    options.scheduler = [](const TaskList& tasks) { return tasks.deliver(1, ""); };
    EXPECT_THAT(errorOf(renderSequence(scene, options)), HasSubstr("none has the number 1"));
    options.scheduler = [](const TaskList& tasks) {
        return tasks.deliver(0, unwrap(FrameWorker().answer(unwrap(tasks.taskAt(0)))));
    };
    EXPECT_EQ(contentsOf(unwrap(renderSequence(scene, options)).files.at(0)), contentsOf(wanted));
}

}  // namespace
}  // namespace airlight::test
