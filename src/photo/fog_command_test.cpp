#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/color.h"
#include "core/text.h"
#include "image/pixel_file.h"
#include "image/raster.h"
#include "support/photos.h"
#include "support/process.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

class FogCommand : public testing::Test {
protected:
    FogCommand() {
        savePixels(folder / "in/a.png", pixelsOf({1, 1}, 3, SampleType::Uint8, [](int, int, int) { return 40; }));
        savePixels(folder / "depth/a.png", pixelsOf({1, 1}, 1, SampleType::Uint16, [](int, int, int) { return 2560; }));
    }

    static std::vector<std::string> wordsOf(const std::string& line) {
        std::vector<std::string> words = split("fog " + line, ' ');
        words.insert(words.begin(), AIRLIGHT_COMMAND);
        return words;
    }

    Finished run(const std::string& line) const { return runProgram(wordsOf(line), folder.path); }

    void succeed(const std::string& line) const {
        const Finished done = run(line);
        EXPECT_EQ(done.status, 0) << line << ": " << done.err;
    }

    const std::string single = "in/a.png --depth depth/a.png --depth-format kitti ";
    ScratchFolder folder;
};

TEST_F(FogCommand, FogsOnePixelIntoEveryFormat) {
    const double t = std::exp(-0.5);
    succeed(single + "--extinction 0.05,0.1 --airlight #c8c8c8 --blend encoded -o out.png");
    EXPECT_EQ(storedAt(loadPixels(folder / "out_beta_0.05.png"), 0, 0), std::round((40 * t) + (200 * (1 - t))));
    const double light = (linearFromSrgb(40 / 255.0) * t) + (0.8 * (1 - t));
    for (const std::string name : {"out.png", "out.jpg", "out.tif", "out.exr"}) {
        succeed(single + "--visibility 59.92 --airlight 0.1,0.8,0.1 --layers -o " + name);
        const bool exr = name == "out.exr";
        EXPECT_NEAR(storedAt(loadPixels(folder / name), 0, 0, 1), exr ? light : 255 * srgbFromLinear(light),
                    exr ? 1e-6 : 1.5);
    }
    EXPECT_NEAR(loadExrChannel(folder / "out.exr", "transmittance.G").at(0), t, 1e-6);
    EXPECT_FLOAT_EQ(loadExrChannel(folder / "out.layers.exr", "Z").at(0), 10);
}

TEST_F(FogCommand, NamesWhatIsWrongWithStatus2) {
    folder.write("c.json", R"({"fx": "wide"})");
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {single + "-o x.png", "how thick"},
             {single + "--visibility 9 -o x.gif", "picture format"},
             {single + "--visibility 9,x -o x.png", "but got \"x\""},
             {single + "--visibility 1,500 -o x.png", "Did you mean 1500?"},
             {single + "--visibility 50..1,500 -o x.png", "Did you mean 1500?"},
             {single + "--extinction 0,05 -o x.png", "Did you mean 0.05?"},
             {single + "--visibility 9 --fov 40,5 -o x.png", "Did you mean 40.5?"},
             {single + "--visibility 9lm -o x.png", "--visibility: expected a number in m"},
             {single + "--visibility 90..9 -o x.png", "lower to the higher"},
             {single + "--visibility 9 --extinction 1 -o x.png", "give one of"},
             {single + "--visibility 9 --airlight fog -o x.png", "--airlight"},
             {single + "--visibility 9 --airlight 200,200,200 -o x.png", "\"#c8c8c8\""},
             {"in --depth depth --depth-scale 9 --visibility 9 --airlight 200 -o x.png", "\"#c8c8c8\""},
             {single + "--visibility 9 --no-sky --unknown-is-sky -o x.png", "not both"},
             {single + "--visibility 9 --no-sky --sky-mask in/a.png -o x.png", "not both"},
             {single + "--visibility 9 --depth-along rays -o x.png", "ray"},
             {single + "--visibility 9 --camera c.json -o x.png", "c.json: the camera's fx is not a number"},
             {single + "--visibility 9 --sun 9,9 -o x.png", "--scene"},
             {"in/a.png --depth depth/a.png --visibility 9 -o x.png", "--depth-format"},
             {"in/a.png --depth in/a.png --depth-format cityscapes --visibility 9 -o x.png", "8-bit"},
             {"in/a.png --visibility 9 -o x.png", "--depth"},
             {"in/b.png --visibility 9 -o x.png", "b.png: cannot read"}}) {
        const Finished done = run(line);
        EXPECT_EQ(done.status, 2) << line;
        EXPECT_THAT(done.err, HasSubstr(cause));
    }
    EXPECT_FALSE(fs::exists(folder / "x.png"));
}

TEST_F(FogCommand, FlagsTakeUnits) {
    savePixels(folder / "in/a.png", noisePixels({8, 8}, 3, SampleType::Uint8));
    savePixels(folder / "depth/a.png",
               pixelsOf({8, 8}, 1, SampleType::Uint16, [](int x, int, int) { return 2560 + x; }));
    for (const auto& [typed, plain] : std::vector<std::pair<std::string, std::string>>{
             {"--depth-scale 2.56/cm --visibility 0.05km --fov 90°", "--depth-scale 256 --visibility 50 --fov 90"},
             {"--depth-range 200cm,0.1km --extinction 20/km", "--depth-range 2,100 --extinction 0.02"},
             {"--depth-range 2m,inf --visibility 20m..1km --seed 010",
              "--depth-range 2,inf --visibility 20..1000 --seed 10"}}) {
        succeed("in/a.png --depth depth/a.png -o typed.png " + typed);
        succeed("in/a.png --depth depth/a.png -o plain.png " + plain);
        EXPECT_EQ(contentsOf(folder / "typed.png"), contentsOf(folder / "plain.png")) << typed;
    }
}

TEST_F(FogCommand, ABadFileInAFolderGivesStatus1) {
    folder.write("in/b.png", "");
    const Finished done = run("in --depth depth --depth-scale 256 --visibility 20..90 --seed 4 -o out --json");
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("b.png"));
    const auto result = nlohmann::json::parse(done.out);
    EXPECT_TRUE(result["written"] == 1 && result["failed"].size() == 1 && result["cpu_seconds"].contains("blend"));
}

TEST_F(FogCommand, CtrlCLeavesAFolderThatResumes) {
    savePixels(folder / "in/a.png", noisePixels({300, 200}, 3, SampleType::Uint8));
    savePixels(folder / "depth/a.png", noisePixels({300, 200}, 1, SampleType::Uint16));
    constexpr int count = 40;
    for (int i = 1; i < count; ++i) {
        for (const fs::path side : {"in", "depth"})
            fs::create_hard_link(folder / side / "a.png", folder / side / fmt::format("{}.png", i));
    }
    const std::string line = "in --depth depth --depth-scale 256 --visibility 90 --threads 1 -o out --json";
    Process process(wordsOf(line), folder.path);
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "out/1.png"); }));
    process.interrupt();
    const Finished stopped = process.wait();
    const auto made = std::distance(fs::directory_iterator(folder / "out"), {}) - 1;
    EXPECT_TRUE(stopped.status == 1 || made == count) << stopped.err;
    const auto resumed = nlohmann::json::parse(run(line).out);
    EXPECT_EQ(resumed["kept"], made);
    EXPECT_EQ(resumed["written"], count - made);
}

TEST_F(FogCommand, AnExrBringsItsOwnZAndItsEdgesGetNoFringe) {
    const std::vector<float> depths{1e-6F, 1e-6F, 0, 1e10F};
    const Pixels cutOut = pixelsOf({4, 1}, 4, SampleType::Float32,
                                   [](int x, int, int c) { return std::max(1 - (x / 2.0), 0.0) * (c == 3 ? 1 : 4); });
    CodecBuffers buffers;
    writePixelFile(folder / "a.exr", {cutOut, {.half = true}}, buffers, {{depths, "", "Z"}});
    succeed("a.exr --visibility 50 --airlight 2 -o out.exr");
    const Pixels fogged = loadPixels(folder / "out.exr");
    for (int x = 0; x < 4; ++x) {
        EXPECT_EQ(storedAt(fogged, x, 0), std::max(4 - x, 2));
        EXPECT_EQ(storedAt(fogged, x, 0, 3), 1);
    }
    EXPECT_THAT(run("a.exr --visibility 50 -o out.png").err, HasSubstr("clipped"));
}

TEST_F(FogCommand, TheBeachBallStandsInFog) {
    const fs::path ball = outsideData("exr/beachball_multilayer.exr");
    AIRLIGHT_NEEDS(ball);
    fs::copy(ball, folder / "ball.exr");
    succeed("ball.exr --visibility 60 --airlight 0.5 -o out.exr");
    const Pixels fogged = loadPixels(folder / "out.exr");
    EXPECT_EQ(fogged.size, loadPixels(ball).size);
    EXPECT_EQ(storedAt(fogged, 0, 0), 0.5);
    EXPECT_NE(storedAt(fogged, fogged.size.width / 2, fogged.size.height / 2), 0.5);
}

TEST_F(FogCommand, NoFileOfItsSceneIsOverwritten) {
    folder.write("m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    folder.write("m.mtl", "newmtl a\nmap_Kd paint.png\n");
    fs::copy(folder / "in/a.png", folder / "paint.png");
    fs::create_symlink(folder.write("s.toml", "model = [{ file = \"m.obj\" }]"), folder / "link.png");
    for (const std::string name : {"paint.png", "link.png"}) {
        const Finished done = run(single + "--scene s.toml -o " + name);
        EXPECT_EQ(done.status, 2);
        EXPECT_THAT(done.err, HasSubstr("is an input"));
    }
}

TEST_F(FogCommand, ASceneTakesItsUsualFlags) {
    folder.write(
        "s.toml",
        "render.samples = 1\nsky.model = \"none\"\ncamera = { position = [0, -90, 0], look_at = [0, -90, -1] }");
    succeed(single +
            "--scene s.toml --set fog.0.albedo=0 --set fog.0.emission=50 --sun 9,9 --visibility 59.92 --white 100 -o "
            "out.exr");
    const double t = std::exp(-0.5);
    EXPECT_NEAR(storedAt(loadPixels(folder / "out.exr"), 0, 0), (linearFromSrgb(40 / 255.0) * t) + (0.5 * (1 - t)),
                0.003);
}

}  // namespace
}  // namespace airlight::test
