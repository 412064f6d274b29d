#include <airlight/sequence.h>
#include <gmock/gmock.h>

#include "sequence/batches.h"
#include "sequence/still_maker.h"
#include "sequence/sweep_values.h"
#include "support/gltf_builder.h"
#include "support/process.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(FrameList, TakesRangesAndStrides) {
    EXPECT_THAT(unwrap(parseFrames("7, 1-6x2,-2--1,3")), ElementsAre(-2, -1, 1, 3, 5, 7));
    for (const char* text : {"", "5-1", "1-9x0", "1-", "1.5", "1-9999999"}) EXPECT_FALSE(parseFrames(text)) << text;
}

TEST(SteadyExposure, FollowsASunsetWithoutLagAndIgnoresFlashes) {
    const auto sunset = [](int frame) { return 14 - (0.5 * std::clamp(frame - 1, 0, 36)); };
    SteadyExposure following(3, sunset);
    SteadyExposure flashing(3, [](int frame) { return frame >= 20 && frame < 26 ? 9.0 : 4.0; });
    SteadyExposure strobing(1, [](int frame) { return frame % 2 == 0 ? 9.0 : 3.0; });
    for (int frame = 45; frame > -5; --frame) {
        EXPECT_NEAR(following.ev100At(frame), sunset(frame), 1e-9);
        EXPECT_EQ(flashing.ev100At(frame), 4);
        EXPECT_EQ(strobing.ev100At(frame), 6);
    }
}

class Sequence : public testing::Test {
protected:
    Result<SequenceReport> render(const char* frames, const std::string& name = "a.png",
                                  const Progress& progress = {}) const {
        return renderSequence(scene, {unwrap(parseFrames(frames)), folder / name}, {}, progress);
    }

    Scene scene = sceneFrom(R"(
        render = {size = [49, 27], quality = "draft", fps = 10}
        ground.enabled = true
        shape = [{}]
        fog = [{visibility = 20, scale_height = 1, noise = {scale = 1, wind = [3, 0, 0]}}]
        key = [{frame = 1, sun.elevation = 30, shape.0.position = [0, 0, 0]}, {frame = 4, sun.elevation = 2, shape.0.position = [1, 0, 0]}])");
    ScratchFolder folder;
};

TEST_F(Sequence, AFrameIsTheSameAlone) {
    for (const Quality quality : {Quality::Realtime, Quality::Final}) {
        scene.render.quality = quality;
        scene.render.samples = 2;
        scene.render.frame = 3;
        EXPECT_EQ(unwrap(render("1-3", "f_##.png")).files.back(), folder / "f_03.png");
        unwrap(savePicture(renderStill(scene, {}, {}, PictureContent::Display, {}).picture, folder / "alone.png"));
        EXPECT_EQ(contentsOf(folder / "alone.png"), contentsOf(folder / "f_03.png"));
        EXPECT_NE(contentsOf(folder / "f_02.png"), contentsOf(folder / "f_03.png"));
    }
}

TEST_F(Sequence, ResumesAndNeverKeepsAnOlderScenesFrames) {
    const auto untilSecond = [&](double) { return !fs::exists(folder / "a.0002.png"); };
    EXPECT_THAT(describe(render("1-4", "a.png", untilSecond).error()), HasSubstr("2 of 4 frames done"));
    EXPECT_EQ(unwrap(render("1-4")).rendered, 2);
    folder.write("a.0003.png", "damaged");
    EXPECT_EQ(unwrap(render("1-4")).rendered, 1);

    const std::string old = contentsOf(folder / "a.0004.png");
    scene.keys[1].values["sun.elevation"] = 3.0;
    const SequenceReport changed = unwrap(render("1-2"));
    EXPECT_EQ(changed.kept, 0);
    EXPECT_THAT(describe(changed.warnings.at(0)), HasSubstr("2 frames of an older scene"));
    EXPECT_FALSE(fs::exists(folder / "a.0004.png"));
    EXPECT_EQ(contentsOf(folder / "older-frames/a.0004.png"), old);
}

/// On the path tracer, which starts at once.
class QuickSequence : public Sequence {
protected:
    QuickSequence() {
        scene = sceneFrom(R"(
            render = {size = [8, 8], quality = "reference", samples = 1}
            exposure.ev100 = 10
            sky = {model = "uniform", luminance = 100})");
    }

    void changeScene() { *scene.exposure.ev100 -= 1; }
};

TEST_F(QuickSequence, AnOlderFrameGoesOnlyWhenItsReplacementIsWhole) {
    unwrap(render("1-4"));
    const std::string old = contentsOf(folder / "a.0001.png");
    changeScene();
    const auto untilFirst = [&](double) { return contentsOf(folder / "a.0001.png") == old; };
    EXPECT_THAT(describe(render("1-3", "a.png", untilFirst).error()), HasSubstr("an older scene's frames"));
    for (const char* name : {"a.0002.png", "a.0003.png", "a.0004.png"}) EXPECT_EQ(contentsOf(folder / name), old);
    EXPECT_EQ(unwrap(render("1-3")).rendered, 2);
}

TEST_F(QuickSequence, NothingThatWasSetAsideIsLost) {
    std::vector<std::string> seconds;
    for (int run = 0; run < 2; ++run) {
        unwrap(render("1-2"));
        seconds.push_back(contentsOf(folder / "a.0002.png"));
        changeScene();
        unwrap(render("1"));
    }
    EXPECT_NE(seconds[0], seconds[1]);
    EXPECT_EQ(contentsOf(folder / "older-frames/a.0002.png"), seconds[0]);
    EXPECT_EQ(contentsOf(folder / "older-frames/2/a.0002.png"), seconds[1]);
}

TEST_F(QuickSequence, ARetouchedFrameIsKeptAndNamed) {
    unwrap(render("1-2"));
    unwrap(savePicture({.size = {1, 1}, .display = {9, 9, 9, 255}}, folder / "a.0002.png"));
    const std::string retouched = contentsOf(folder / "a.0002.png");
    folder.write("a.0003.png", "from another program");
    const SequenceReport resumed = unwrap(render("1-3"));
    EXPECT_EQ(resumed.rendered, 1);
    EXPECT_EQ(resumed.warnings.at(0).file, folder / "a.0002.png");
    EXPECT_EQ(contentsOf(folder / "a.0002.png"), retouched);
    EXPECT_EQ(contentsOf(folder / "older-frames/changed/a.0003.png"), "from another program");
    changeScene();
    EXPECT_THAT(describe(unwrap(render("1-3")).warnings.at(0)), HasSubstr("older-frames/changed/a.0002.png"));
    EXPECT_EQ(contentsOf(folder / "older-frames/changed/a.0002.png"), retouched);
}

TEST_F(QuickSequence, OnlyTheSameJobMayShareAnOutput) {
    const auto meanwhile = [&](const char* name, const std::function<Result<SequenceReport>()>& second) {
        std::optional<Result<SequenceReport>> done;
        unwrap(render("1-2", name, [&](double) {
            if (!done) done = second();
            return true;
        }));
        return *done ? "" : describe(done->error());
    };
    Scene other = scene;
    other.render.seed = 7;
    EXPECT_EQ(meanwhile("a.png", [&] { return render("2-3"); }), "");
    EXPECT_THAT(meanwhile("b.png", [&] { return renderSequence(other, {{1}, folder / "b.%04d.png"}); }),
                HasSubstr("another job"));
    EXPECT_EQ(meanwhile("a.gif", [&] { return render("1-2", "a.gif"); }), "");
    EXPECT_THAT(meanwhile("a.gif", [&] { return render("1-3", "a.gif"); }), HasSubstr("another job"));
    EXPECT_FALSE(fs::exists(folder / ".a.gif.frames"));
}

TEST_F(QuickSequence, FillsSeveralOutputsAndKeepsANumberSignInAName) {
    const SequenceReport done = renderSequenceOn({}, scene, {.frames = {1}, .output = folder / "Flat #3.png"}, {}, {},
                                                 {.moreOutputs = {folder / "Flat #3 ##.exr", folder / "a.gif"}});
    EXPECT_THAT(done.files, ElementsAre(folder / "Flat #3.0001.png", folder / "Flat #3 01.exr", folder / "a.gif"));
    EXPECT_EQ(done.rendered, 1);
    for (const fs::path& file : done.files) EXPECT_TRUE(fs::exists(file)) << file;
}

TEST_F(QuickSequence, AGifKeepsItsLengthAtAnyRate) {
    scene.keys = {{1, Ease::Linear, {{"sky.luminance", 10.0}}}, {60, Ease::Linear, {{"sky.luminance", 900.0}}}};
    for (const double fps : {24, 60, 120}) {
        scene.render.fps = fps;
        unwrap(render("1-60", "a.gif"));
        // Each frame's control block holds its delay, in hundredths of a second.
        const std::string gif = contentsOf(folder / "a.gif");
        int length = 0;
        for (std::size_t at = 0; (at = gif.find("\x21\xF9\x04", at + 1)) != std::string::npos;) {
            EXPECT_GE(gif.at(at + 4), 2) << fps;
            length += gif.at(at + 4);
        }
        EXPECT_NEAR(length, 6000 / fps, 1) << fps;
    }
}

TEST_F(Sequence, NoticesAChangeInAFileThatAModelNames) {
    scene.models = {{.file = folder.write("m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")}};
    for (const auto& [color, rendered] : {std::pair("1 0 0", 1), std::pair("1 0 0", 0), std::pair("0 1 0", 1)}) {
        folder.write("m.mtl", std::string("newmtl a\nKd ") + color);
        EXPECT_EQ(unwrap(render("1")).rendered, rendered);
    }
}

TEST_F(Sequence, MakesVideosUnderAnyName) {
    for (const std::string name : {"-i %d 'a' $(b).mp4", "c:d.GIF"}) {
        unwrap(render("1-7x2", name));
        const Finished probed = runProgram({"ffprobe", "-v", "error", "-count_frames", "-show_entries",
                                            "stream=nb_read_frames,duration", "-of", "csv", "file:" + name},
                                           folder.path);
        EXPECT_THAT(probed.out, HasSubstr("0.800000,4")) << probed.err;
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path), {}), 2);
}

TEST(LongAnimation, AFrameCarriesOnlyTheKeyframesNearItAndIsExposedAsInTheWhole) {
    Scene scene{.render = {.size = {2, 1}, .quality = Quality::Reference, .samples = 1},
                .sky = {.model = SkyModel::Uniform}};
    for (int frame = 0; frame < 3000; ++frame)
        scene.keys.push_back({.frame = 1.0 * frame, .values = {{"sky.luminance", 100.0 + (frame * frame % 977)}}});
    const Timeline timeline(scene);
    EXPECT_EQ(sceneForFrame(timeline, 1024).keys, sceneForFrame(timeline, 1279).keys);
    for (const int frame : {1024, 1279}) {
        const Scene part = sceneForFrame(timeline, frame);
        EXPECT_LT(part.keys.size(), 400);
        scene.render.frame = frame;
        EXPECT_EQ(renderStill(part, {}, {}, PictureContent::Display, {}).picture.ev100,
                  renderStill(scene, {}, {}, PictureContent::Display, {}).picture.ev100);
    }
}

TEST(SweepValues, ANumberWithACommaIsNotTakenForTwo) {
    EXPECT_EQ(capture([] { return parseSweepAxis("fog.0.visibility=1,500"); }).error().remedy.substr(0, 18),
              "Did you mean 1500?");
    EXPECT_EQ(parseSweepAxis("fog.0.visibility=50,100,1km").values.size(), 3);
    EXPECT_EQ(parseSweepAxis("sun.azimuth=5,100").values.size(), 2);
}

}  // namespace
}  // namespace airlight::test
