// Drives the real window, and judges it by the files that it saves.
#include <airlight/scene_file.h>
#include <gmock/gmock.h>

#include "scene/illumination.h"
#include "support/desktop.h"
#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

const std::string original = R"(# A box at dawn
format = 2

[sun]
azimuth = 100  # east
elevation = 20

[camera]
position = [0, 1, 6]
look_at = [0, 0, 0]

[ground]
enabled = true

[[shape]]
size = 2

[render]
size = [24, 36]
)";

class Editor : public testing::Test {
protected:
    void TearDown() override {
        if (editor) {
            EXPECT_THAT(editor->err(), testing::Not(HasSubstr("vulkan:")));
        }
    }

    void launch(const std::string& name = "a.toml") {
        editor.emplace(desktop.command({AIRLIGHT_COMMAND, name}), folder.path);
    }

    void open(const std::string& text = original) {
        folder.write("a.toml", text);
        launch();
        ASSERT_TRUE(desktop.focus(clean));
        desktop.act("mousemove 487 334");  // The viewport's centre.
    }

    Scene onDisk(const std::string& name = "a.toml") const {
        Warnings warnings;
        return unwrap(loadScene(folder / name, warnings));
    }

    Scene saved() const {
        EXPECT_TRUE(desktop.focus(edited));
        desktop.act("key ctrl+s");
        EXPECT_TRUE(desktop.focus(clean));
        return onDisk();
    }

    Bearing savedSun() const { return anglesOf(saved().sun.value_or(Sun{})); }

    /// Holds Ctrl and taps a key, does something, and lets go.
    void aim(const std::string& key, const std::string& during) const {
        desktop.act("keydown ctrl key " + key + " sleep 0.3 " + during + " sleep 0.1 keyup ctrl");
    }

    const std::string clean = "^a.toml - Airlight", edited = "^a.toml\\* - Airlight";
    ScratchFolder folder;
    Desktop desktop;
    std::optional<Process> editor;
};

TEST_F(Editor, ACityAndTheRealSunMoveTheClock) {
    open();
    desktop.act("key F2 sleep 0.3");
    desktop.type("Oslo");
    desktop.act("key Return sleep 0.5 key Tab");
    desktop.type("2026-03-21 10:00");
    desktop.act("key Return");
    const Scene placed = saved();
    EXPECT_EQ(placed.place, (Place{.time = "2026-03-21 10:00", .city = "Oslo"}));
    EXPECT_FALSE(placed.sun) << "the clock clears the angles";

    desktop.act("key F2 sleep 0.3 key y");
    aim("l", "mousemove_relative -- 160 -80");
    const Scene dragged = saved();
    EXPECT_FALSE(dragged.sun);
    EXPECT_THAT(dragged.place->time, testing::MatchesRegex("2026-0[45]-.. 13:.."));
}

TEST_F(Editor, SavesAStudyAndAnAnimation) {
    open(original + "quality = 'draft'\n[place]\ncity = 'Oslo'\n");
    desktop.act("key F11");
    ASSERT_TRUE(desktop.focus("^Study$"));
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus("Save the study"));
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus("^a-shadows.png"));
    EXPECT_TRUE(fs::exists(folder / "a-shadows.png"));

    ASSERT_TRUE(desktop.focus(clean));
    desktop.act("key ctrl+F12");
    ASSERT_TRUE(desktop.focus("Render animation"));
    desktop.type("1-2");
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus("Save the animation"));
    desktop.act("key Return");
    EXPECT_TRUE(eventually([&] { return fs::exists(folder / "a.mp4"); }));
}

TEST_F(Editor, EditingAnAnimatedKeySetsAKeyframe) {
    open(original + "frame = 5\n[[key]]\nframe = 1\nsun.azimuth = 10\n[[key]]\nframe = 9\nsun.azimuth = 50\n");
    aim("l", "mousemove_relative -- 40 0");
    const Scene scene = saved();
    EXPECT_EQ(scene.keys.at(2), (Keyframe{5, Ease::Linear, {{"sun.azimuth", 40.0}}}));
    EXPECT_EQ(scene.sun->azimuth, 100);
    desktop.act("key space sleep 0.2 key space sleep 0.2");
    EXPECT_TRUE(desktop.focus(clean)) << "the playhead is no edit";
    desktop.act("key ctrl+s");
    EXPECT_TRUE(eventually([&] { return onDisk().render.frame != 5; }));
    EXPECT_EQ(onDisk().keys, scene.keys);
}

TEST_F(Editor, CtrlLTurnsTheSunAndSavingKeepsTheRestOfTheFile) {
    open();
    aim("l", "mousemove_relative 40 0 mousemove_relative -- 40 -20");
    saved();
    std::string expected = original;
    expected.replace(expected.find("100"), 3, "120").replace(expected.find("= 20"), 4, "= 25");
    EXPECT_EQ(contentsOf(folder / "a.toml"), expected);
}

TEST_F(Editor, TheScreensEdgeDoesNotEndADrag) {
    open();
    std::string sweep = "sleep 0";
    for (int i = 0; i < 24; ++i) sweep += " mousemove_relative 40 0 sleep 0.15";
    aim("l", sweep);
    EXPECT_GT(savedSun().azimuth, 290) << "the edge is 155 degrees away";
}

TEST_F(Editor, OffersAMoonAndThenTurnsItAlone) {
    open();
    aim("shift+l", "mousemove_relative 1 0");
    desktop.act("key Return");
    aim("shift+l", "mousemove_relative 0 40");
    const Scene scene = saved();
    EXPECT_EQ(scene.moon, (Moon{.azimuth = 220, .elevation = 25}));
    EXPECT_EQ(scene.sun, sceneFrom(original).sun);
}

TEST_F(Editor, EscapeCancelsAndADragIsOneUndoStep) {
    open();
    aim("l", "mousemove_relative 40 0 mousemove_relative 40 0");
    aim("l", "mousemove_relative 0 8 mousemove_relative 0 8 mousemove_relative 0 8");
    aim("l", "mousemove_relative 99 99 key Escape mousemove_relative 9 9");
    desktop.act("key ctrl+z");
    EXPECT_EQ(saved().sun, (Sun{.azimuth = 120, .elevation = 20}));
    desktop.act("key ctrl+shift+z");
    EXPECT_EQ(saved().sun, (Sun{.azimuth = 120, .elevation = 14}));
}

TEST_F(Editor, TakesTypedValuesNudgesAndSnapping) {
    open();
    aim("l", "key 2 0 0 comma 3 1 Up Left");
    EXPECT_EQ(saved().sun, (Sun{.azimuth = 199, .elevation = 32}));
    aim("l", "key s mousemove_relative 30 0");
    EXPECT_EQ(saved().sun, (Sun{.azimuth = 205, .elevation = 30}));
}

TEST_F(Editor, PlacesTheSunOnTheSkyAndByAShadow) {
    open();
    desktop.act("key t mousemove 480 110 click 1");
    const Bearing clicked = savedSun();
    EXPECT_NEAR(std::remainder(clicked.azimuth, 360), 0, 3);
    EXPECT_NEAR(clicked.elevation, 8, 3);
    desktop.act("mousemove 480 280 mousedown 1 mousemove 400 500 mousemove 300 560 mouseup 1");
    const Bearing pulled = savedSun();
    EXPECT_NEAR(pulled.azimuth, 55, 30) << "the shadow lies to the left and toward the camera";
    EXPECT_GT(pulled.elevation, 30);
}

TEST_F(Editor, AimsASelectedSpotInsteadOfTheSun) {
    open(original + "\n[[light]]\nkind = 'spot'\nposition = [0, 0, 0]\ndirection = [0, 0, 1]\n");
    desktop.act("click 1");
    aim("l", "key 9 0");
    const Scene scene = saved();
    EXPECT_EQ(scene.lights.at(0).direction, Vec3(-1, 0, 0));
    EXPECT_EQ(scene.sun, sceneFrom(original).sun);
}

TEST_F(Editor, TheReferencesWipeTakesADragThatWouldOrbit) {
    open();
    desktop.act("key k mousedown 1 mousemove 600 334 mouseup 1 key shift+c");
    EXPECT_LT(glm::distance(saved().camera.position.value(), Vec3(0, 1, 6)), 1e-3);
    desktop.act("key k mousedown 1 mousemove 487 334 mouseup 1 key shift+c");
    EXPECT_GT(glm::distance(saved().camera.position.value(), Vec3(0, 1, 6)), 1);
}

TEST_F(Editor, AnInspectorEditSurvivesReopening) {
    open();
    desktop.act("key ctrl+i");
    desktop.type("not a number");
    desktop.act("key Return ctrl+a");
    desktop.type("42.5");
    desktop.act("key Return");
    EXPECT_EQ(savedSun().azimuth, 42.5);
    desktop.act("key ctrl+q");
    EXPECT_EQ(editor->wait().status, 0);
    launch();
    ASSERT_TRUE(desktop.focus(clean));
    aim("l", "key Right");
    EXPECT_EQ(savedSun().azimuth, 43.5);
}

TEST_F(Editor, UndoReachesTheSceneFromAFieldAndAcrossASave) {
    open();
    desktop.act("key ctrl+i 7 Return ctrl+a 8 Return ctrl+z");
    EXPECT_EQ(savedSun().azimuth, 7);
    desktop.act("key ctrl+z mousemove 487 334 click 1 key Delete");
    EXPECT_TRUE(saved().shapes.empty());
    desktop.act("key ctrl+z");
    saved();
    EXPECT_EQ(contentsOf(folder / "a.toml"), original);
}

TEST_F(Editor, APinnedGizmoTakesAClickOnTheSkyButNotADrag) {
    open();
    desktop.act("key p mousemove 480 110 click 1");
    const Bearing clicked = savedSun();
    EXPECT_NEAR(clicked.elevation, 8, 3);
    desktop.act("mousedown 1 mousemove 500 110 mousemove 600 110 mouseup 1 key Up");
    EXPECT_EQ(savedSun().azimuth, clicked.azimuth);
}

TEST_F(Editor, ARingSeenEdgeOnTurnsSmoothly) {
    open();
    desktop.act("click 1 key e sleep 0.3 mousemove 520 346 mousedown 1 mousemove 500 346 mousemove 450 346 mouseup 1");
    const Vec3 rotation = saved().shapes.at(0).rotation;
    EXPECT_NEAR(rotation.y, -50, 10);
    EXPECT_EQ(Vec2(rotation.x, rotation.z), Vec2(0));
}

TEST_F(Editor, SelectsMovesDuplicatesHidesAndDeletes) {
    open();
    desktop.act(
        "click 1 sleep 0.3 mousemove 530 334 mousedown 1 mousemove 560 350 mousemove 600 360 mouseup 1 key ctrl+d h");
    const Scene scene = saved();
    ASSERT_EQ(scene.shapes.size(), 2);
    EXPECT_NEAR(scene.shapes[0].position.x, 0.55, 0.1);
    EXPECT_EQ(scene.shapes[0].position.y, 0);
    EXPECT_TRUE(scene.shapes[1].hidden);
    desktop.act("key Delete");
    EXPECT_EQ(saved().shapes, std::vector{scene.shapes[0]});
}

TEST_F(Editor, NavigatingLeavesTheCameraUntilItIsSetFromTheView) {
    open();
    desktop.act("key c v v mousedown 1 mousemove 500 340 mousemove 600 340 mouseup 1 click 4 key f");
    aim("l", "key Up");
    EXPECT_EQ(saved().camera, sceneFrom(original).camera);
    desktop.act("key shift+c");
    EXPECT_LT(saved().camera.position.value_or(Vec3(0)).x, -1);
}

TEST_F(Editor, SettingTheCameraKeepsItsLensForAWideOutput) {
    open(original.substr(0, original.find("size = [24")) + "size = [72, 24]\n");
    desktop.act("key c mousedown 1 mousemove 500 340 mousemove 600 340 mouseup 1 key shift+c");
    const Camera camera = saved().camera;
    EXPECT_LT(camera.position.value_or(Vec3(0)).x, -1);
    EXPECT_NEAR(camera.fov.value_or(0), 40, 0.2);
}

TEST_F(Editor, RecoversUnsavedWorkAfterAKill) {
    open();
    aim("l", "key 7 7");
    ASSERT_TRUE(eventually([&] {
        return runProgram(desktop.command(
                              {"sh", "-c", "grep -r --exclude-dir='.airlight-*' 'azimuth = 77' \"$XDG_DATA_HOME\""}),
                          folder.path)
                   .status == 0;
    }));
    editor->kill();
    editor->wait();
    EXPECT_EQ(contentsOf(folder / "a.toml"), original);
    launch();
    ASSERT_TRUE(desktop.focus("Recover"));
    desktop.act("key Return");
    EXPECT_EQ(savedSun().azimuth, 77);
    EXPECT_THAT(contentsOf(folder / "a.toml"), HasSubstr("# east"));
}

TEST_F(Editor, ReloadsOutsideChangesAndAsksIfThereAreEdits) {
    open();
    aim("l", "key 5");
    folder.write("a.toml", original + "seed = 9\n");
    ASSERT_TRUE(desktop.focus("File changed"));
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus(clean));
    folder.write("a.toml", "[sun]\nazimut = 1");
    ASSERT_TRUE(desktop.focus("Error"));
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus(clean));
    aim("l", "key Up");
    desktop.act("key ctrl+s");
    ASSERT_TRUE(desktop.focus("Overwrite"));
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus(clean));
    const Scene scene = onDisk();
    EXPECT_EQ(scene.render.seed, 9);
    EXPECT_EQ(scene.sun, (Sun{.azimuth = 100, .elevation = 21}));
}

TEST_F(Editor, KeepsItsWorkThroughALostDevice) {
    folder.write("a.toml", original);
    editor.emplace(desktop.command({"LD_PRELOAD=" AIRLIGHT_FAULTY_SYSTEM, AIRLIGHT_COMMAND, "a.toml"}), folder.path);
    ASSERT_TRUE(desktop.focus(clean));
    desktop.act("mousemove 487 334");
    aim("l", "key 5");
    ASSERT_TRUE(desktop.focus(edited));
    folder.write("fault.lost-device", "");
    desktop.act("key v");
    ASSERT_TRUE(desktop.focus("Error"));
    fs::remove(folder / "fault.lost-device");
    desktop.act("key Return");
    EXPECT_EQ(savedSun().azimuth, 5);
}

TEST_F(Editor, ClosingAsksAndABareModelIsSavedAsAScene) {
    GltfBuilder gltf;
    gltf.rootNode({{"mesh", gltf.mesh(gltf.square(Json::object()))}});
    folder.write("m.glb", contentsOf(gltf.write()));
    launch("m.glb");
    ASSERT_TRUE(desktop.focus("^m.glb - Airlight"));
    aim("l", "key 1 2");
    desktop.act("key ctrl+q");
    ASSERT_TRUE(desktop.focus("Unsaved"));
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus("Save scene"));
    desktop.act("key Return");
    EXPECT_EQ(editor->wait().status, 0);
    EXPECT_THAT(contentsOf(folder / "m.toml"), HasSubstr("file = \"m.glb\""));
    EXPECT_TRUE(onDisk("m.toml").ground.enabled);
}

TEST_F(Editor, AsksForTheUnitsOfAModelThatIsOpenedOrAdded) {
    folder.write("desk.obj", "v 0 0 0\nv 1200 -300 0\nv 0 300 750\nf 1 2 3\n");
    launch("desk.obj");
    ASSERT_TRUE(desktop.focus("Units and up axis"));
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus("^desk.obj\\* - Airlight"));
    desktop.act("key alt+a sleep 0.3 key m");
    ASSERT_TRUE(desktop.focus("Add a model"));
    desktop.type((folder / "desk.obj").string());
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus("Units and up axis"));
    desktop.act("key Up Tab Up Return");
    ASSERT_TRUE(desktop.focus("^desk.obj\\* - Airlight"));
    desktop.act("key ctrl+s");
    ASSERT_TRUE(desktop.focus("Save scene"));
    desktop.act("key Return");
    ASSERT_TRUE(desktop.focus("^desk.toml - Airlight"));
    const fs::path desk = folder / "desk.obj";
    EXPECT_THAT(onDisk("desk.toml").models,
                testing::ElementsAre(Model{.file = desk, .units = Units::Millimetres, .up = UpAxis::Z},
                                     Model{.file = desk, .units = Units::Centimetres, .up = UpAxis::Y}));
}

TEST_F(Editor, RendersTheSamePictureAsTheCommand) {
    open();
    desktop.act("key F12");
    ASSERT_TRUE(desktop.focus("Render to file"));
    desktop.act("key Return");
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "a.png"); }));
    runProgram({AIRLIGHT_COMMAND, "render", "a.toml", "-o", "b.png"}, folder.path);
    EXPECT_EQ(contentsOf(folder / "a.png"), contentsOf(folder / "b.png"));
}

TEST_F(Editor, ASwapchainShowsWhatReadingBackShowsAndLetsInputThrough) {
    folder.write("a.toml", R"(
        render = {indirect = false, size = [48, 12]}
        sky.model = "none"
        sun = {azimuth = 0, elevation = 80}
        exposure.ev100 = 8
        camera = {position = [0, 0, 6], look_at = [0, 0, 0]}
        shape = [{size = [2, 2, 0.1], position = [0, 0.5, 0], material = {base_color = 0, emission = [100, 20, 0]}}])");
    const Desktop other;
    const Process readingBack(other.command({"AIRLIGHT_SWAPCHAIN=0", AIRLIGHT_COMMAND, "a.toml"}), folder.path);
    editor.emplace(desktop.command({"AIRLIGHT_SWAPCHAIN=1", AIRLIGHT_COMMAND, "a.toml"}), folder.path);
    const auto showTheSame = [&] {
        const std::string shown = desktop.screenshot();
        const std::string wanted = other.screenshot();
        const auto at = [](const std::string& bytes, int x, int y, int channel) {
            return static_cast<std::uint8_t>(bytes.at((3 * ((y * Desktop::width) + x)) + channel));
        };
        int wrong = 0;
        // The viewport, whose box is orange.
        for (int i = 0; i < 3 * 460 * 540; ++i) {
            const auto [x, y] = std::pair(256 + (i / 3 % 460), 70 + (i / 3 / 460));
            wrong += std::abs(at(shown, x, y, i % 3) - at(wanted, x, y, i % 3)) > 8 ? 1 : 0;
        }
        return wrong < 1000 && at(shown, 475, 322, 0) > at(shown, 475, 322, 2) + 50;
    };
    // An outline and the gizmo; the camera's frame; and a mode that is read back.
    for (const char* step : {"mousemove 487 334 click 1 key p", "key c", "key v v v"}) {
        for (const Desktop* each : {&std::as_const(desktop), &other}) {
            ASSERT_TRUE(each->focus(clean));
            each->act(step);
        }
        ASSERT_TRUE(eventually(showTheSame)) << step;
    }
    const auto windowsOn = [](const Desktop& each) {
        return std::ranges::count(each.act("search --onlyvisible --name .*"), '\n');
    };
    EXPECT_EQ(windowsOn(desktop), windowsOn(other) + 1);

    desktop.act("key shift+v search --name a.toml windowsize 1000 600 sleep 0.5 key Delete");
    EXPECT_TRUE(saved().shapes.empty());
    desktop.act("key ctrl+q");
    EXPECT_EQ(editor->wait().status, 0);
}

TEST(EditorWithoutADisplay, PointsToRender) {
    const Finished done =
        runProgram({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM", AIRLIGHT_COMMAND}, "/");
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("airlight render"));
}

}  // namespace
}  // namespace airlight::test
