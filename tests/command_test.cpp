#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "image/bitmap.h"
#include "support/process.h"

namespace airlight::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class Command : public testing::Test {
protected:
    Command() { folder.write("s.toml", "render = { size = [48, 27], samples = 2 }\nground.enabled = true\n[[shape]]"); }

    Finished run(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), AIRLIGHT_COMMAND);
        return runProgram(arguments, folder.path);
    }

    std::string rendered(std::vector<std::string> flags, const std::string& name = "out.png") const {
        flags.insert(flags.begin(), {"render", "s.toml", "-o", name});
        const Finished done = run(flags);
        EXPECT_EQ(done.status, 0) << done.err;
        return contentsOf(folder / name);
    }

    ScratchFolder folder;
};

Bitmap decoded(const std::string& bytes) {
    return decodeBitmap({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

TEST_F(Command, TellsWhereTheSunIs) {
    const Json page =
        Json::parse(run({"sun", "--lat", "78N", "--lon", "-15.5", "--time", "2026-12-21T12:00Z", "--json"}).out);
    EXPECT_NEAR(page["sun"]["geometric_elevation"].get<double>(), -11.8, 0.1);
    EXPECT_EQ(page["polar"], "night");
    EXPECT_TRUE(page["sunrise"].is_null() && page["moon"]["elevation"].is_number());
    EXPECT_THAT(run({"sun", "Oslo", "--time", "2026-03-21 8:30"}).out, HasSubstr("Sunrise, sunset           06:1"));
    const Finished zoneless = run({"sun", "--lat", "59.9", "--lon", "10.7", "--time", "2026-03-21 08:30"});
    EXPECT_EQ(zoneless.status, 2);
    EXPECT_THAT(zoneless.err, HasSubstr("--zone: the time zone is not known"));
}

TEST_F(Command, StudiesExportsAndRendersFrames) {
    const Finished hours =
        run({"study", "s.toml", "--set", "place.city=Oslo", "--sun-hours", "--dates", "March 21, 2026,2026-06-21",
             "--point", "roof=0,0.5,0", "-o", "h.png", "-o", "h.csv", "--json"});
    ASSERT_EQ(hours.status, 0) << hours.err;
    EXPECT_NEAR(Json::parse(hours.out)["points"][1]["hours"].get<double>(), 18.8, 0.1);
    EXPECT_THAT(contentsOf(folder / "h.csv"), HasSubstr("\"roof\",2026-03-21,12.3"));
    EXPECT_EQ(run({"study", "s.toml", "--set", "place.city=Oslo", "--size", "200x100", "-o", "sheet.png"}).status, 0);
    EXPECT_GT(decoded(contentsOf(folder / "sheet.png")).size.width, 600);
    EXPECT_THAT(run({"export", "s.toml", "-o", "a/b", "--engine", "Godot", "--sky-width", "64"}).out,
                HasSubstr("a/b/godot.json"));
    EXPECT_THAT(run({"render", "s.toml", "-o", "f.jpg", "--frames", "1-3x2", "--quality", "draft"}).out,
                HasSubstr("f.0001.jpg to f.0003.jpg: 2 frames rendered"));
    EXPECT_THAT(run({"render", "s.toml", "-o", "f.mp4"}).err, HasSubstr("needs --frames"));
}

TEST_F(Command, WritesPngAndJpegAlike) {
    const Bitmap png = decoded(rendered({"--size", "64x32"}));
    const Bitmap jpeg = decoded(rendered({"--size", "64x32"}, "a $(b) é.JPG"));
    ASSERT_EQ(png.size, (Size{64, 32}));
    ASSERT_EQ(jpeg.size, png.size);
    double error = 0;
    for (std::size_t i = 0; i < png.rgba.size(); ++i) error += std::abs(png.rgba[i] - jpeg.rgba[i]);
    EXPECT_LT(error / static_cast<double>(png.rgba.size()), 2);
}

TEST_F(Command, WritesUnexposedExrLayers) {
    rendered({"--layers", "--set", "sky.model=uniform", "--set", "sky.luminance=1234", "--set", "exposure.ev100=3"},
             "out.exr");
    Imf::InputFile file((folder / "out.exr").c_str());
    std::vector<std::string> names;
    for (auto channel = file.header().channels().begin(); channel != file.header().channels().end(); ++channel) {
        names.emplace_back(channel.name());
        EXPECT_EQ(channel.channel().type, Imf::FLOAT);
    }
    EXPECT_THAT(names, testing::IsSupersetOf({"R", "G", "B", "A", "Z", "transmittance.R", "inscatter.G", "surface.B",
                                              "normal.X", "albedo.R"}));
    std::vector<float> green(std::size_t{48} * 27);
    Imf::FrameBuffer slices;
    slices.insert("G", Imf::Slice::Make(Imf::FLOAT, green.data(), file.header().dataWindow()));
    file.setFrameBuffer(slices);
    file.readPixels(0, 26);
    EXPECT_EQ(green[0], 1234);
}

TEST_F(Command, DrawsTheGizmoLowAndToTheRightWhateverTheExposure) {
    const Bitmap dark = decoded(rendered({"--size", "640x360", "--gizmo", "--set", "exposure.ev100=40"}));
    std::array<int, 2> lit{};
    for (std::size_t i = 0; i < dark.rgba.size() / 4; ++i)
        lit.at(i % 640 > 290 && i / 640 > 150 ? 1 : 0) += dark.rgba[(4 * i) + 2] > 100 ? 1 : 0;
    EXPECT_EQ(lit[0], 0);
    EXPECT_GT(lit[1], 500);
}

TEST_F(Command, ShorthandsAreKeysAndLaterWins) {
    EXPECT_EQ(rendered({"--sun", "-30,12", "--visibility", "40"}),
              rendered({"--set", "sun.azimuth=-30", "--set", "sun.elevation=12", "--set", "fog.0.visibility=40"}));
    const std::string low = rendered({"--sun", "10,5", "--preset", "golden-hour"});
    EXPECT_EQ(rendered({"--set", "sun.elevation=5", "--sun", "10,70", "--preset", "golden-hour"}), low);
    EXPECT_NE(rendered({"--preset", "golden-hour"}), low);
}

TEST_F(Command, BadInputIsStatus2AndLeavesTheOldFile) {
    folder.write("old.png", "old");
    folder.write("typo.toml", "[sun]\nazimut = 3");
    for (const auto& [arguments, message] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"render", "typo.toml", "-o", "old.png"},
              "typo.toml:2: sun.azimut: unknown key \"azimut\". Did you mean \"azimuth\"?"},
             {{"render", "absent.glb", "-o", "old.png"}, "absent.glb: cannot read"},
             {{"render", "s.toml", "-o", "old.png", "--preset", "misty-down"}, "Did you mean \"misty-dawn\"?"},
             {{"render", "s.toml", "-o", "old.png", "--size", "big"}, "--size"},
             {{"render", "s.toml", "-o", "old.png", "--layers"}, ".exr"},
             {{"render", "s.toml", "-o", "old.png", "--sampels", "3"}, "Did you mean \"--samples\"?"},
             {{"render", "s.toml", "-o", "old.png", "--set", "sun.elevation"}, "KEY=VALUE"},
             {{"render", "s.toml", "-o", "old.bmp"}, "picture format"},
             {{"render", "s.toml"}, "--output"},
             {{"render", "s.toml", "-o", "old.png", "--rays", "gpu"}, "Did you mean \"device\"?"},
             {{"devices", "--rays", "bogus"}, "unknown ray tracer"},
             {{"bench", "s.toml", "--move", "shape.1"}, "1 shape, 0 models and 0 lights"},
             {{"check", "s.toml", "--set", "model.0.material.opacity=1"},
              "[[model.material]] needs a number and a key, as in model.0.material.0.name"},
             {{"check", "s.toml", "--set", "model.0.lamp.2.hidden=true"}, "the scene has 0 [[model.lamp]]"},
             {{"chekc", "s.toml"}, "Did you mean \"check\"?"}}) {
        const Finished done = run(arguments);
        EXPECT_EQ(done.status, 2) << message;
        EXPECT_THAT(done.err, HasSubstr(message));
        EXPECT_EQ(done.out, "");
    }
    EXPECT_EQ(contentsOf(folder / "old.png"), "old");
}

TEST_F(Command, AFailedWriteIsStatus1AndLeavesTheOldFile) {
    EXPECT_EQ(run({"render", "s.toml", "-o", "absent/out.png"}).status, 1);
    folder.write("old.exr", "old");
    const Finished done = runProgram({"env", "MESA_SHADER_CACHE_DISABLE=true", "prlimit", "--fsize=4000",
                                      AIRLIGHT_COMMAND, "render", "s.toml", "-o", "old.exr"},
                                     folder.path);
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("old.exr: cannot write"));
    EXPECT_EQ(contentsOf(folder / "old.exr"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path), {}), 2);
}

TEST_F(Command, CheckNeedsNoDriverAndRenderNamesIt) {
    const std::vector<std::string> driverless{"env", "VK_DRIVER_FILES=absent.json", "VK_ICD_FILENAMES=absent.json",
                                              AIRLIGHT_COMMAND};
    const auto runDriverless = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), driverless.begin(), driverless.end());
        return runProgram(arguments, folder.path);
    };
    EXPECT_EQ(Json::parse(runDriverless({"check", "s.toml", "--json"}).out)["triangles"], 12);
    const Finished done = runDriverless({"render", "s.toml", "-o", "a.png", "--json"});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(Json::parse(done.out)["error"]["remedy"].get<std::string>(), HasSubstr("mesa-vulkan-drivers"));
}

TEST_F(Command, TheReferenceNeedsNoDriverAndKeepsWhatItHasOnCtrlC) {
    Process tracing({"env", "VK_DRIVER_FILES=absent.json", "VK_ICD_FILENAMES=absent.json", AIRLIGHT_COMMAND, "render",
                     "s.toml", "-o", "a.png", "--quality", "reference", "--samples", "65536"},
                    folder.path);
    ASSERT_TRUE(eventually([&] { return tracing.err().find("Rendering") != std::string::npos; }));
    tracing.interrupt();
    const Finished done = tracing.wait();
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("what it had is in a.png"));
    EXPECT_EQ(decoded(contentsOf(folder / "a.png")).size, (Size{48, 27}));
}

TEST_F(Command, CompareMeasuresAndChecksALimit) {
    rendered({"--quality", "reference", "--samples", "32"}, "truth.exr");
    rendered({"--quality", "reference", "--samples", "32", "--set", "sun.illuminance=145200"}, "bright.exr");
    const Finished over = run({"compare", "bright.exr", "truth.exr", "--limit", "6%", "--json", "-o", "map.png"});
    EXPECT_EQ(over.status, 1);
    const Json result = Json::parse(over.out);
    EXPECT_NEAR(result["block_error"], 0.1, 1e-4);
    EXPECT_GT(result["block_noise"], 0);
    EXPECT_EQ(decoded(contentsOf(folder / "map.png")).size, (Size{48, 27}));
    EXPECT_EQ(run({"compare", "s.toml", "--limit", "0.2", "--reference-samples", "64"}).status, 0);
    EXPECT_EQ(run({"compare", "s.toml", "--limit", "6"}).status, 2);
    EXPECT_EQ(run({"compare", "truth.exr"}).status, 2);
}

TEST_F(Command, ListsDevicesWithOneDefault) {
    const Json devices = Json::parse(run({"devices", "--json"}).out)["devices"];
    EXPECT_EQ(
        std::count_if(devices.begin(), devices.end(), [](const Json& device) { return device["default"] == true; }), 1);
    EXPECT_THAT(run({"--version"}).out, testing::MatchesRegex("airlight [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Command, BenchTurnsTheSunADegreeEachFrame) {
    const Json report =
        Json::parse(run({"bench", "s.toml", "--frames", "3", "--sun", "100,20", "--json", "-o", "last.png"}).out);
    EXPECT_EQ(report["frames"], 3);
    EXPECT_TRUE(report["pass_ms"].contains("shading") && report.contains("peak_memory_mib") &&
                report.contains("frame_cpu_s"));
    // A frame of `realtime` builds on those before it, and one of `final` does not.
    EXPECT_EQ(run({"bench", "s.toml", "--frames", "3", "--sun", "100,20", "--quality", "final", "--samples", "1", "-o",
                   "last.png"})
                  .status,
              0);
    EXPECT_EQ(contentsOf(folder / "last.png"), rendered({"--sun", "103,20", "--quality", "final", "--samples", "1"}));
    EXPECT_EQ(run({"bench", "s.toml", "--frames", "3", "--sun", "100,20", "--quality", "final", "--samples", "1",
                   "--orbit", "-o", "last.png"})
                  .status,
              0);
    EXPECT_NE(contentsOf(folder / "last.png"), contentsOf(folder / "out.png"));
}

TEST_F(Command, TheManualListsTodaysKeys) {
    EXPECT_EQ(run({"keys"}).out, contentsOf(AIRLIGHT_SOURCE_DIR "/docs/scene-keys.md"))
        << "Run: airlight keys > docs/scene-keys.md";
}

TEST_F(Command, EveryExampleIsValidWithoutWarnings) {
    for (const fs::path& example : fs::directory_iterator(AIRLIGHT_SOURCE_DIR "/examples")) {
        if (example.extension() != ".toml") continue;
        const Finished done = run({"check", example});
        EXPECT_EQ(done.status, 0);
        EXPECT_EQ(done.err, "");
    }
}

TEST_F(Command, TheBundleRunsFromItsOwnLibraries) {
    const Finished bundled =
        runProgram({AIRLIGHT_SOURCE_DIR "/scripts/bundle", "--from", AIRLIGHT_COMMAND, "bundle"}, folder.path);
    ASSERT_EQ(bundled.status, 0) << bundled.err;
    const Finished done =
        runProgram({"env", "LD_DEBUG=libs", "bundle/airlight", "render", "s.toml", "-o", "bundled.png"}, folder.path);
    EXPECT_THAT(done.err, testing::ContainsRegex("calling init: [^\n]*/bundle/lib/libvulkan.so.1"));
    EXPECT_EQ(contentsOf(folder / "bundled.png"), rendered({}));
    EXPECT_THAT(runProgram({"ldd", "bundle/lib/libgeotiff.so.5"}, folder.path).out,
                testing::HasSubstr("bundle/lib/geo/libproj"));
    EXPECT_TRUE(fs::exists(folder / "bundle/lib/share/proj/proj.db"));
}

}  // namespace
}  // namespace airlight::test
