#include <airlight/sequence.h>
#include <gmock/gmock.h>

#include "sequence/still_maker.h"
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

}  // namespace
}  // namespace airlight::test
