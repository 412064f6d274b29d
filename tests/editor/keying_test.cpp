// Edits of animated scenes.
#include "editor/window_test.h"

namespace airlight::test {
namespace {

class Keying : public WindowTest {
protected:
    /// Sets the camera at a frame, after moving the view. Returns it.
    Camera setCamera(int frame, const std::function<void(editor::Navigator&)>& move) {
        goToFrame(frame);
        window.viewport->picture.navigate(move);
        press("Shift+C");
        return document.scene().camera;
    }

    void aimSun(int frame, QPointF travel) {
        goToFrame(frame);
        ASSERT_TRUE(window.viewport->sun.begin(SkyRole::Sun));
        window.viewport->sun.move(travel, {});
        window.viewport->sun.end();
    }
};

TEST_F(Keying, APresetSaysWhichKeyframesItReplaces) {
    openText("[[key]]\nframe = 1\nsun.azimuth = 10\ncamera.fov = 30\n[[key]]\nframe = 9\nsun.azimuth = 50\n");
    clickPreset("night");
    EXPECT_THAT(notice(), testing::AllOf(testing::HasSubstr("keyframes"), testing::HasSubstr("sun"),
                                         testing::Not(testing::HasSubstr("camera"))));
    press("Ctrl+Z");
    EXPECT_EQ(document.source(), onDisk());
    EXPECT_EQ(notice(), "");
}

TEST_F(Keying, AnyOtherEditThatTakesKeyframesSaysSo) {
    openText("[place]\ncity = 'Oslo'\n[[fog]]\nname = 'Mist'\n[[key]]\nframe = 1\nfog.0.visibility = 10\n");
    ASSERT_TRUE(select("Mist"));
    press("Delete");
    EXPECT_THAT(notice(), testing::HasSubstr("keyframes"));
}

TEST_F(Keying, SettingTheCameraLeavesItsOtherKeyframesAsTheyWere) {
    for (const std::string keyed : {"camera.position = [0, 1, 6]\ncamera.look_at = [0, 0, 0]",
                                    "camera.position = [0, 1, 6]", "camera.fov = 30"}) {
        answers["Unsaved changes"] = "Discard";
        openText("[[shape]]\n[[key]]\nframe = 1\n" + keyed);
        std::map<int, Camera> cameras;
        const auto closer = [](editor::Navigator& view) { view.zoom(0.8); };
        for (const int frame : {1, 12, 24}) cameras[frame] = setCamera(frame, closer);
        cameras[36] = setCamera(36, [](editor::Navigator& view) { view.look(40, 5); });
        EXPECT_GT(glm::distance(*cameras[36].lookAt, *cameras[24].lookAt), 0.1);
        for (const auto& [frame, camera] : cameras) EXPECT_EQ(momentAt(frame).camera, camera) << keyed << frame;
    }
}

TEST_F(Keying, SettingTheCameraKeepsViewsThatWereKeyedOnlyInPart) {
    openText(
        "[camera]\nroll = 10\n[[shape]]\nposition = [1, 2, 3]\n[[key]]\nframe = 1\ncamera.position = [0, 1, 6]\n"
        "[[key]]\nframe = 12\ncamera.position = [4, 1, 6]\n[[key]]\nframe = 40\ncamera.position = [9, 1, 6]\n");
    setCamera(24, [](editor::Navigator& view) { view.look(40, 5); });
    EXPECT_EQ(momentAt(24).camera.roll, 0);
    for (const int frame : {1, 6, 12, 40, 50}) {
        EXPECT_LT(glm::distance(momentAt(frame).camera.lookAt.value(), Vec3(1, 2, 3)), 1e-4) << frame;
        EXPECT_NEAR(momentAt(frame).camera.roll, 10, 1e-4) << frame;
    }
}

TEST_F(Keying, ACameraThatIsNotAnimatedGetsNoKeyframes) {
    openText("[[shape]]\n[[key]]\nframe = 1\nsun.azimuth = 10\n");
    EXPECT_TRUE(setCamera(12, [](editor::Navigator& view) { view.look(40, 5); }).position);
    EXPECT_EQ(document.source().keys, onDisk().keys);
}

TEST_F(Keying, AimingTheSunKeysBothOfItsAngles) {
    openText("[[key]]\nframe = 1\nsun.azimuth = 10\nsun.elevation = 20\n");
    aimSun(12, {40, 0});
    aimSun(24, {0, -40});
    EXPECT_EQ(momentAt(12).sun->elevation, 20);
    EXPECT_EQ(momentAt(24).sun->elevation, 30);
}

TEST_F(Keying, ADragAcrossNorthDoesNotSendTheSunTheLongWayRound) {
    openText("[[key]]\nframe = 1\nsun.azimuth = 350\n");
    aimSun(11, {80, 0});
    EXPECT_NEAR(std::remainder(momentAt(6).sun->azimuth.value(), 360), 0, 1e-6);
}

}  // namespace
}  // namespace airlight::test
