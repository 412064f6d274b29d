// A lighting artist's jobs, done with the pointer in the real window.
#include <airlight/comparison.h>
#include <airlight/shots.h>
#include <gmock/gmock.h>
#include <QComboBox>
#include <QSlider>
#include <QTest>
#include "editor/window_test.h"

namespace airlight::test {
namespace {

using testing::IsEmpty;

class Lighting : public WindowTest {
protected:
    /// A closed room, seen from near its south wall. The viewport takes clicks while it is hidden.
    void openRoom() {
        std::string text =
            "render = {size = [32, 18], quality = 'draft'}\ncamera = {position = [0, 1.5, 2.5], look_at = [0, 1.3, "
            "-3], fov = 70}\n";
        for (const char* box : {"[0, -0.1, 0]\nsize = [6, 0.2, 6]", "[0, 2.8, 0]\nsize = [6, 0.2, 6]",
                                "[0, 1.4, -3.1]\nsize = [6, 3, 0.2]", "[0, 1.4, 3.1]\nsize = [6, 3, 0.2]",
                                "[-3.1, 1.4, 0]\nsize = [0.2, 3, 6]", "[3.1, 1.4, 0]\nsize = [0.2, 3, 6]"})
            text += fmt::format("[[shape]]\nposition = {}\n", box);
        window.viewport->picture.resize({640, 360}, 1);
        openText(text);
    }

    QPoint pixelOf(Vec3 point) const { return window.viewport->picture.projector().project(point).value().toPoint(); }

    void clickOn(Vec3 point, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(window.viewport, Qt::LeftButton, modifiers, pixelOf(point));
    }

    void moveTo(QPoint pixel, Qt::MouseButtons held = {}) const {
        QMouseEvent event(QEvent::MouseMove, pixel, pixel, Qt::NoButton, held, {});
        QApplication::sendEvent(window.viewport, &event);
    }

    void choose(const QString& start) const {
        const QList<QAction*> actions = window.findChildren<QAction*>();
        const auto action =
            std::ranges::find_if(actions, [&](const QAction* each) { return each->text().startsWith(start); });
        ASSERT_NE(action, actions.end()) << start.toStdString();
        (*action)->trigger();
    }

    void placeThreeLamps() {
        press("L");
        clickOn({-1, 2.7, -1});
        choose("Downlight");
        clickOn({1, 2.7, -1});
        choose("Panel");
        clickOn({0, 1.5, -3});
        press("W");
    }
};

TEST_F(Lighting, LampsGoOnSurfacesAndAreAimedByClicks) {
    openRoom();
    placeThreeLamps();
    const std::vector<Light> lamps = document.scene().lights;
    ASSERT_EQ(lamps.size(), 3);
    EXPECT_LT(glm::distance(lamps[0].position, Vec3(-1, 2.5, -1)), 0.4);
    EXPECT_THAT(lamps[0].lumens, testing::Optional(testing::AllOf(testing::Gt(400), testing::Lt(1600))));
    EXPECT_LT(glm::distance(lamps[1].direction, Vec3(0, -1, 0)) + glm::distance(lamps[2].direction, Vec3(0, 0, 1)),
              0.01);

    document.select({"light", 1});
    press("A");
    clickOn({-2, 1, -3});
    EXPECT_GT(glm::dot(glm::normalize(document.scene().lights[1].direction),
                       glm::normalize(Vec3(-2, 1, -3) - lamps[1].position)),
              0.999);

    press("Shift+A");
    clickOn({0, 0, -1.5});
    const Vec3 mirrored = glm::normalize(Vec3(0, 1.5, -4));
    EXPECT_GT(glm::dot(glm::normalize(document.scene().lights[1].position - Vec3(0, 0, -1.5)), mirrored), 0.995);

    press("M");
    clickOn({2, 0, -2});
    EXPECT_EQ(document.selection(), (editor::Selection{"shape", 0}));
    press("Shift+F");
    clickOn({2, 1.3, -3});
    EXPECT_THAT(document.scene().camera.focus, testing::Optional(testing::DoubleNear(5.5, 0.1)));
    EXPECT_THAT(errors, IsEmpty());
}

TEST_F(Lighting, FromAPlanLampsGoOnTheCeilingAndWalkingStartsOnTheFloor) {
    openRoom();
    press("Shift+X");
    press("7");
    choose("Downlight");
    clickOn({0, 0, -2});
    EXPECT_THAT(document.scene().lights.at(0).position.y, testing::DoubleNear(2.7, 0.1));
    EXPECT_EQ(document.scene().lights[0].direction, Vec3(0, -1, 0));

    press("Shift+X");
    press("Shift+W");
    const Viewpoint view = window.viewport->picture.projector().view;
    EXPECT_THAT(std::tuple(view.position.y, view.forward().y),
                testing::FieldsAre(testing::DoubleNear(1.65, 0.01), testing::DoubleNear(0, 0.01)));
    EXPECT_LT(glm::max(std::abs(view.position.x), std::abs(view.position.z)), 3);
}

TEST_F(Lighting, AShotLeavesAFlyThroughAndALookLeavesAMovedLamp) {
    openRoom();
    placeThreeLamps();
    press("Ctrl+B");
    press("Ctrl+Shift+B");
    Scene moved = document.scene();
    moved.lights[0].position.x = 2;
    document.edit(moved, "Move");
    press("I");
    for (QListWidget* shelf : window.shots->findChildren<QListWidget*>()) Q_EMIT shelf->itemClicked(shelf->item(0));
    EXPECT_EQ(document.source().keys.size(), 1);
    EXPECT_EQ(document.scene().lights[0].position.x, 2);
}

TEST_F(Lighting, TheHotelRoomBecomesAnEveningStillWithNoNumberTyped) {
    const fs::path hotel = outsideData("scenes/hotel_room.glb");
    AIRLIGHT_NEEDS(hotel);
    window.viewport->picture.resize({640, 360}, 1);
    open(hotel);
    ASSERT_LT(document.loaded().bounds().size().y, 10);
    clickPreset("blue-hour");
    press("7");
    press("Shift+X");
    press("L");
    const Bounds room = document.loaded().bounds();
    for (const double share : {0.35, 0.5, 0.65}) clickOn(glm::mix(room.low, room.high, share));
    ASSERT_EQ(document.scene().lights.size(), 3);
    for (const Light& lamp : document.scene().lights) EXPECT_LT(lamp.position.y, room.high.y);
    press("Shift+C");

    Scene small = document.scene();
    small.render = {.size = {32, 18}, .quality = Quality::Reference, .samples = 8};
    document.edit(small, "Small");
    chosen = "evening.exr";
    press("F12");
    settle();
    const std::vector<float> radiance = unwrap(loadRadiance(folder / "evening.exr")).radiance;
    EXPECT_GT(std::ranges::count_if(radiance, [](float value) { return value > 3; }), 20);
    EXPECT_THAT(errors, IsEmpty());
}

TEST_F(Lighting, ManyAreSelectedCopiedGroupedAndDimmed) {
    openRoom();
    placeThreeLamps();
    clickOn(document.scene().lights[0].position);
    clickOn(document.scene().lights[1].position, Qt::ControlModifier);
    ASSERT_EQ(document.selections().size(), 2);
    press("Ctrl+G");
    settle();
    press("Ctrl+C");
    press("Ctrl+V");
    ASSERT_EQ(document.scene().lights.size(), 5);
    EXPECT_EQ(std::ranges::count(document.scene().lights, "Lamps", &Light::group), 4);

    window.findChild<QSlider*>("dimmer/Lamps")->setValue(50);
    EXPECT_EQ(document.scene().groups.at(0).gain, 0.25);
    press("Delete");
    EXPECT_EQ(document.scene().lights.size(), 3);
    press("Ctrl+Z");
    EXPECT_EQ(document.scene().lights.size(), 5);
}

TEST_F(Lighting, ThreeLooksByThreeShotsRenderWhileEditingGoesOn) {
    openRoom();
    placeThreeLamps();
    for (int i = 0; i < 3; ++i) {
        window.viewport->picture.navigate([](editor::Navigator& navigator) { navigator.look(25, 0); });
        press("Ctrl+B");
        document.select({"light", static_cast<std::size_t>(i)});
        press("H");
        if (i == 2) type("lumens", "10");
        if (i == 2) press("H");
        press("Ctrl+Shift+B");
        settle();
    }
    chosen = "room.png";
    press("Shift+F12");
    EXPECT_EQ(window.queue->pending(), 9);
    press("Ctrl+A");
    press("Delete");
    EXPECT_THAT(document.scene().lights, IsEmpty());
    EXPECT_GT(window.queue->pending(), 0);
    settle();

    std::set<std::string> pictures;
    for (const fs::path& file : fs::directory_iterator(folder.path)) {
        if (file.extension() == ".png") pictures.insert(contentsOf(file));
    }
    EXPECT_EQ(pictures.size(), 9);
    EXPECT_THAT(errors, IsEmpty());
}

TEST_F(Lighting, ACancelledRenderLeavesNoFile) {
    openText("render = {size = [512, 512], quality = 'reference', samples = 60000}\n");
    chosen = "long.png";
    press("F12");
    ASSERT_EQ(window.queue->pending(), 1);
    window.queue->cancelAll();
    settle();
    EXPECT_FALSE(fs::exists(folder / "long.png"));
    EXPECT_THAT(errors, IsEmpty());
}

TEST_F(Lighting, AFlyThroughOverFiveKeysHasNoCorner) {
    openRoom();
    for (int key = 0; key < 5; ++key) {
        goToFrame(1 + (40 * key));
        window.viewport->picture.navigate([](editor::Navigator& navigator) {
            navigator.look(70, 0);
            navigator.fly({0, 0, -0.2});
        });
        press("I");
    }
    ASSERT_EQ(document.source().keys.size(), 5);
    const auto stepAt = [&](int frame) {
        return *momentAt(frame + 1).camera.position - *momentAt(frame).camera.position;
    };
    for (int frame = 5; frame < 155; ++frame) {
        ASSERT_GT(glm::dot(glm::normalize(stepAt(frame)), glm::normalize(stepAt(frame + 1))),
                  std::cos(glm::radians(8.0)))
            << frame;
    }
    EXPECT_LT(glm::dot(glm::normalize(stepAt(20)), glm::normalize(stepAt(60))), 0.6) << "the path does turn";
}

TEST_F(Lighting, ACentreHandleCarriesALampWithThePointer) {
    openRoom();
    placeThreeLamps();
    document.select({"light", 0});
    const QPoint from = pixelOf(document.scene().lights[0].position), to = from + QPoint(60, 40);
    QTest::mousePress(window.viewport, Qt::LeftButton, {}, from);
    moveTo(to, Qt::LeftButton);
    QTest::mouseRelease(window.viewport, Qt::LeftButton, {}, to);
    EXPECT_LT((pixelOf(document.scene().lights[0].position) - to).manhattanLength(), 5);
}

TEST_F(Lighting, OneSliderAddsCloudsAndADragMovesThem) {
    window.viewport->picture.resize({640, 360}, 1);
    openText("camera = {position = [0, 2, 0], look_at = [0, 50, -100]}\n");
    window.findChild<QSlider*>("cover")->setValue(60);
    EXPECT_EQ(document.scene().clouds.at(0).cover, 0.6);
    press("D");
    QTest::mousePress(window.viewport, Qt::LeftButton, {}, {320, 180});
    moveTo({400, 180}, Qt::LeftButton);
    QTest::mouseRelease(window.viewport, Qt::LeftButton, {}, {400, 180});
    EXPECT_GT(document.scene().clouds.at(0).offset.x, 100);
}

TEST_F(Lighting, TheLuxMeterAndTheWorkPlaneAgreeAndASheetIsQueued) {
    openRoom();
    placeThreeLamps();
    const editor::LuxOverlay& lux = window.viewport->lux;
    press("U");
    moveTo(pixelOf({0.25, 0, -1.25}));
    ASSERT_TRUE(waitUntil([&] { return lux.spot().has_value(); }));
    const Reading spot = *lux.spot();
    clickOn({0.25, 0, -1.25});
    EXPECT_EQ(document.scene().points.at(0).normal, Vec3(0, 1, 0));

    window.viewport->lux.showPlane(true, 0);
    const auto cell = [&] {
        return std::ranges::min(lux.plane()->readings, {},
                                [&](const Reading& each) { return glm::distance(each.position, spot.position); });
    };
    ASSERT_TRUE(waitUntil([&] { return lux.plane() && cell().error > 0 && cell().error < 0.03 * cell().lux; }));
    EXPECT_NEAR(cell().lux, spot.lux, (4 * std::hypot(cell().error, spot.error)) + (0.03 * spot.lux));
    window.viewport->lux.showPlane(false);

    chosen = "room.pdf";
    press("F10");
    settle();
    EXPECT_THAT(contentsOf(folder / "room.pdf"), testing::StartsWith("%PDF"));
    EXPECT_THAT(errors, IsEmpty());
}

}  // namespace
}  // namespace airlight::test
