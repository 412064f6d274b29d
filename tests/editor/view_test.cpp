// What the viewport shows, and renders that should match it.
#include <airlight/renderer.h>

#include "editor/window_test.h"

namespace airlight::test {
namespace {

using editor::ViewFrame;

class View : public WindowTest {
protected:
    void showViewport() {
        QObject::connect(&window.viewport->picture.loop(), &editor::RenderLoop::drew, &window,
                         [this](const ViewFrame& frame) { frames.push_back(frame); });
        window.viewport->setFixedSize(64, 36);
        window.viewport->show();
    }

    /// The share of the view's height that a model fills.
    double filledBy(std::size_t model) const {
        const editor::Projector seen = window.viewport->picture.projector();
        const Bounds bounds = document.loaded().boundsOf({"model", model});
        return 2 * bounds.radius() / seen.metresPerPixel(bounds.centre()) / seen.area.height();
    }

    std::vector<ViewFrame> frames;
};

TEST_F(View, ARenderKeepsTheLockedExposure) {
    openText("[render]\nsize = [16, 9]\nquality = 'draft'\n[sun]\nelevation = 50\n[exposure]\ncompensation = 1\n");
    showViewport();
    ASSERT_TRUE(waitUntil([&] { return !frames.empty(); }));
    press("X");
    type("elevation", "-3");
    window.viewport->hide();
    chosen = "locked.png";
    press("F12");
    settle();

    Renderer renderer = unwrap(Renderer::create());
    Scene scene = document.source();
    EXPECT_LT(unwrap(renderer.render(scene)).ev100, frames.back().picture->ev100 - 3);
    scene.exposure.ev100 = frames.back().picture->ev100 + scene.exposure.compensation;
    unwrap(savePicture(unwrap(renderer.render(scene)), folder / "wanted.png"));
    EXPECT_EQ(contentsOf(folder / "locked.png"), contentsOf(folder / "wanted.png"));
    EXPECT_FALSE(document.source().exposure.ev100);
}

TEST_F(View, IsRealtimeWhileOneWorksAndThenRefinesToFinal) {
    openText("[[shape]]\n[ground]\nenabled = true\n");
    showViewport();
    editor::SunControl& sun = window.viewport->sun;
    ASSERT_TRUE(sun.begin(SkyRole::Sun));
    for (std::size_t step = 1; step <= 3; ++step) {
        sun.move({8, 0}, {});
        ASSERT_TRUE(waitUntil([&] { return frames.size() >= step; }));
    }
    // A hand that is held still has not stopped.
    ASSERT_TRUE(waitUntil([&] { return frames.back().samples == frames.back().samplesWanted; }));
    EXPECT_THAT(frames, testing::Each(testing::Field(&ViewFrame::quality, Quality::Realtime)));
    sun.end();
    ASSERT_TRUE(waitUntil([&] { return frames.back().isFinished(); }));

    Scene scene = document.moment();
    scene.render = {.size = {64, 36}, .quality = Quality::Final};
    scene.camera =
        cameraOf(window.viewport->picture.projector().view, window.viewport->picture.navigator().focusDistance());
    EXPECT_TRUE(frames.back().picture->display == unwrap(unwrap(Renderer::create()).render(scene)).display);
}

TEST_F(View, ANightsThumbnailHoldsNothingOfTheDayBefore) {
    openText("[camera]\nposition = [0, 2, 40]\n[[shape]]\nsize = 12\n[[fog]]\n[ground]\nenabled = true\n");
    QImage thumbnail;
    QObject::connect(
        &window.viewport->picture.loop(), &editor::RenderLoop::drewSidePicture, &window,
        [&](const QString& name, const QImage& image) { thumbnail = name.endsWith("night") ? image : thumbnail; });
    showViewport();
    ASSERT_TRUE(waitUntil([&] { return !thumbnail.isNull(); }));
    Scene night = window.viewport->picture.sceneInView();
    unwrap(applyPreset(night, "night", document.assets()));
    night.render = {.size = {thumbnail.width(), thumbnail.height()}, .quality = Quality::Realtime, .samples = 2};
    EXPECT_TRUE(thumbnail == imageOf(unwrap(unwrap(Renderer::create()).render(night)), editor::ViewMode::Shaded));
}

TEST(Presenter, SaysWhatItLacks) {
    Renderer plain = unwrap(Renderer::create());
    EXPECT_THAT(Presenter::create(plain).error().message, testing::HasSubstr("windows"));
    Renderer renderer = unwrap(Renderer::create({.presents = true}));
    Presenter presenter = unwrap(Presenter::create(renderer));
    EXPECT_THAT(presenter.take().error().message, testing::HasSubstr("refine()"));
    EXPECT_THAT(presenter.present({.size = {8, 8}}).error().message, testing::HasSubstr("surface"));
}

TEST(DynamicResolution, SettlesOnTheLargestSizeThatIsFluid) {
    constexpr Size full{1920, 1080};
    constexpr Quality draft = Quality::Draft, realtime = Quality::Realtime;
    for (const auto& [onGpu, secondsAtFull, height, quality] :
         {std::tuple(true, 0.01, 1080, realtime), std::tuple(true, 0.09, 608, realtime),
          std::tuple(false, 0.02, 1080, realtime), std::tuple(false, 2.0, 180, realtime),
          std::tuple(false, 6.0, 180, draft), std::tuple(false, 12.0, 120, draft)}) {
        editor::DynamicResolution resolution(onGpu);
        for (int frame = 0; frame < 20; ++frame) {
            const Size size = resolution.sizeFor(full);
            if (frame > 10) {
                EXPECT_EQ(std::pair(size.height, resolution.quality()), std::pair(height, quality)) << secondsAtFull;
            }
            const double share = resolution.quality() == draft ? 0.25 : 1;
            resolution.measure(full, share * secondsAtFull * size.width * size.height / full.width / full.height);
        }
    }
}

TEST(DynamicResolution, LeavesDraftsOnceRealtimeIsQuickAgain) {
    editor::DynamicResolution resolution(false);
    for (int frame = 0; frame < 9; ++frame) resolution.measure({1920, 1080}, 1);
    resolution.measureAfterDraft(1);
    EXPECT_EQ(resolution.quality(), Quality::Draft);
    resolution.measureAfterDraft(0.05);
    EXPECT_EQ(resolution.quality(), Quality::Realtime);
}

TEST_F(View, FollowsAModelWhoseUnitsChange) {
    folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
    for (const std::string camera : {"", "[camera]\nposition = [0, 1, 3]\n"}) {
        answers["Unsaved changes"] = "Discard";
        openText(camera + "[[model]]\nfile = 'm.obj'\n");
        Scene scene = document.scene();
        scene.models[0].units = Units::Millimetres;
        document.edit(scene, "Units");
        EXPECT_THAT(filledBy(0), testing::AllOf(testing::Gt(0.3), testing::Lt(3))) << camera;
    }
}

}  // namespace
}  // namespace airlight::test
