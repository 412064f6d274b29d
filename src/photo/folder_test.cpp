#include "photo/folder.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "core/failure.h"
#include "support/photos.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

class PhotoFolder : public testing::Test {
protected:
    PhotoFolder() {
        for (const char* name : {"a", "b", "deep/er/a"}) add(name);
    }

    void add(const std::string& name, int metres = 20) const {
        savePixels(folder / "in" / (name + ".png"), noisePixels({16, 8}, 3, SampleType::Uint8));
        saveDepth("depth/" + name + ".png", 256 * metres);
    }

    void saveDepth(const fs::path& name, int code) const {
        savePixels(folder / name, pixelsOf({16, 8}, 1, SampleType::Uint16, [&](int, int, int) { return code; }));
    }

    PhotoBatchReport run() const { return unwrap(fogPhotoFiles(batch)); }

    std::string complaint() const {
        const Result<PhotoBatchReport> result = fogPhotoFiles(batch);
        return result ? "" : describe(result.error());
    }

    std::map<std::string, nlohmann::json> manifest() const {
        std::map<std::string, nlohmann::json> lines;
        std::istringstream text(contentsOf(batch.output / "manifest.jsonl"));
        for (std::string line; std::getline(text, line);) {
            const auto data = nlohmann::json::parse(line);
            EXPECT_TRUE(lines.emplace(data["output"], data).second);
        }
        return lines;
    }

    ScratchFolder folder;
    PhotoBatch batch{.input = folder / "in",
                     .depth = folder / "depth",
                     .output = folder / "out",
                     .fog = {.visibility = 50, .fov = 60, .depthFormat = DepthFormat::Kitti}};
};

TEST_F(PhotoFolder, OutputsKeepTheTreeAndBitDepthAndEqualTheCallInMemory) {
    const Pixels deep = noisePixels({16, 8}, 4, SampleType::Uint16);
    savePixels(folder / "in/c\xFF%41.tif", deep);
    saveDepth("depth/c\xFF%41_depth.png", 999);
    batch.fog.layers = true;
    EXPECT_EQ(run().written, 4);
    const FoggedPhoto wanted =
        unwrap(PhotoFogger().apply({deep.view(), loadMap(folder / "depth/c\xFF%41_depth.png").view()}, batch.fog));
    EXPECT_EQ(loadPixels(folder / "out/c\xFF%41.tif").bytes, wanted.pixels.bytes);
    EXPECT_FLOAT_EQ(storedAt(loadMap(folder / "out/deep/er/a.layers.exr"), 3, 3), 20);
    EXPECT_EQ(manifest()["deep/er/a.png"]["visibility"], 50);
    EXPECT_EQ(run().kept, 4);
}

TEST_F(PhotoFolder, CityscapesIsPairedBySuffixWithACameraForEachPicture) {
    for (const int number : {1, 2}) {
        const auto name = [&](const char* role) { return fmt::format("city/{0}/val/ulm_{1}_{0}", role, number); };
        savePixels(folder / (name("leftImg8bit") + ".png"), noisePixels({16, 8}, 3, SampleType::Uint8));
        saveDepth(name("disparity") + ".png", 2561);
        folder.write(name("camera") + ".json",
                     fmt::format("\xEF\xBB\xBF{{\"extrinsic\": {{\"baseline\": 0.2}},\r\n"
                                 "\"intrinsic\": {{\"fx\": {}, \"fy\": 900, \"u0\": 8, \"v0\": 4}}}}\r\n",
                                 1000 * number));
    }
    const fs::path city = folder / "city";
    batch.input = city / "leftImg8bit";
    batch.depth = city / "disparity";
    batch.camera = city / "camera";
    batch.fog.fov.reset();
    batch.fog.depthFormat.reset();
    batch.fog.layers = true;
    EXPECT_EQ(run().written, 2);
    EXPECT_FLOAT_EQ(storedAt(loadMap(folder / "out/val/ulm_1_leftImg8bit.layers.exr"), 0, 0), 20);
    EXPECT_FLOAT_EQ(storedAt(loadMap(folder / "out/val/ulm_2_leftImg8bit.layers.exr"), 0, 0), 40);

    batch.input = batch.depth = batch.camera = city;
    batch.output = city / "foggy";
    EXPECT_EQ(run().written, 2);
    const PhotoBatchReport again = run();
    EXPECT_TRUE(again.kept == 2 && again.written == 0 && again.failures.empty());
}

TEST_F(PhotoFolder, BadFilesAreReportedAndTheRestGoOn) {
    add("cut");
    folder.write("in/cut.png", contentsOf(folder / "in/cut.png").substr(0, 90));
    fs::copy(folder / "in/a.png", folder / "in/lonely.png");
    add("twice");
    fs::copy(folder / "depth/a.png", folder / "depth/twice.tif");
    fs::create_directory_symlink(folder / "in", folder / "in/loop");
    folder.write("in/notes.txt", "");
    const PhotoBatchReport done = run();
    EXPECT_EQ(done.written, 3);
    ASSERT_EQ(done.failures.size(), 3);
    EXPECT_THAT(describe(done.failures[0]), HasSubstr("cut.png: it is cut short"));
    EXPECT_THAT(describe(done.failures[1]), HasSubstr("lonely.png: no depth map"));
    EXPECT_THAT(describe(done.failures[2]), HasSubstr("twice.png or twice.tif"));
    EXPECT_TRUE(manifest()["cut.png"].contains("error"));
    add("cut");
    EXPECT_EQ(run().written, 1);
    EXPECT_FALSE(manifest()["cut.png"].contains("error"));
}

TEST_F(PhotoFolder, OnlyWhatIsMissingOrStaleIsMadeAgain) {
    const Farm stopsAfterOne = [](const Tasks& tasks) { tasks.deliver(1, runPhotoTask(tasks.taskAt(1))); };
    const auto stopped =
        capture([&] { fogPhotoFilesOn(stopsAfterOne, batch, {}, [](double done) { return done == 0; }); });
    EXPECT_EQ(stopped.error().code, ErrorCode::Cancelled);
    folder.write("out/manifest.jsonl", contentsOf(folder / "out/manifest.jsonl") + R"({"output": "a.p)");
    EXPECT_EQ(run().kept, 1);
    EXPECT_EQ(run().written, 0);
    fs::remove(folder / "out/a.png");
    folder.write("out/b.png", "short");
    EXPECT_EQ(run().written, 2);
    fs::last_write_time(folder / "depth/a.png", fs::file_time_type::clock::now() + std::chrono::seconds(9));
    EXPECT_EQ(run().written, 1);
    batch.fog.blend = PhotoBlend::Encoded;
    EXPECT_EQ(run().written, 3);
    EXPECT_EQ(manifest().size(), 3);
}

TEST_F(PhotoFolder, OtherFilesOfTheOutputsNamesAreReplacedOnlyOnRequest) {
    const std::string theirs = contentsOf(savePixels(folder / "out/b.png", noisePixels({5, 5}, 3, SampleType::Uint8)));
    EXPECT_THAT(complaint(), testing::AllOf(HasSubstr("out/b.png: it is there already"), HasSubstr("--overwrite")));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder / "out"), {}), 1);

    // A picture that fails has not made the file in its place.
    batch.overwrite = true;
    folder.write("in/b.png", "");
    EXPECT_EQ(run().failures.size(), 1);
    batch.overwrite = false;
    add("b");
    EXPECT_THAT(complaint(), HasSubstr("out/b.png"));
    EXPECT_EQ(contentsOf(folder / "out/b.png"), theirs);
    batch.overwrite = true;
    EXPECT_EQ(run().written, 1);

    batch.overwrite = false;
    batch.fog.layers = true;
    folder.write("out/a.layers.exr", "theirs");
    EXPECT_THAT(complaint(), HasSubstr("out/a.layers.exr"));
    folder.write("out/manifest.jsonl", "a list of theirs\n");
    EXPECT_THAT(complaint(), HasSubstr("another program's manifest"));
}

TEST_F(PhotoFolder, OldLayersDoNotStayBesideANewPicture) {
    batch.fog.layers = true;
    run();
    const std::string layers = contentsOf(folder / "out/a.layers.exr");
    batch.fog.layers = false;
    batch.fog.blend = PhotoBlend::Encoded;
    EXPECT_EQ(run().written, 3);
    EXPECT_FALSE(fs::exists(folder / "out/a.layers.exr"));
    EXPECT_EQ(contentsOf(folder / "out/older-layers/a.layers.exr"), layers);
    EXPECT_FALSE(manifest().at("a.png").contains("layers_digest"));
}

TEST_F(PhotoFolder, ARetouchedOutputIsKeptAndNamed) {
    run();
    // Noise does not compress, so the second is of the output's own size.
    for (const auto& [visibility, width] : {std::pair(50, 15), {70, 16}}) {
        const std::string retouched =
            contentsOf(savePixels(folder / "out/a.png", noisePixels({width, 8}, 3, SampleType::Uint8)));
        batch.fog.visibility = visibility;
        EXPECT_THAT(describe(run().warnings.at(0)), HasSubstr("out/a.png: it was changed"));
        EXPECT_EQ(contentsOf(folder / "out/a.png"), retouched);
    }
    batch.overwrite = true;
    EXPECT_EQ(run().written, 1);
}

TEST_F(PhotoFolder, OutputsStayItsOwnAfterAKillOrAFailure) {
    const Farm neverAnswers = [](const Tasks& tasks) {
        runPhotoTask(tasks.taskAt(0));
        reject("the run was lost");
    };
    EXPECT_FALSE(capture([&] { fogPhotoFilesOn(neverAnswers, batch, {}, {}); }));
    ASSERT_TRUE(fs::exists(folder / "out/a.png"));
    EXPECT_EQ(run().written, 3);
    batch.fog.depthFormat = DepthFormat::Carla;
    EXPECT_EQ(run().failures.size(), 3);
    batch.fog.depthFormat = DepthFormat::Millimetres;
    EXPECT_EQ(run().written, 3);
}

TEST_F(PhotoFolder, AListGivesATreeForEachValueAndARangeIsDrawnByName) {
    run();
    batch.fog.visibility.reset();
    batch.visibilities = {50, 12.5};
    EXPECT_EQ(run().written, 6);
    EXPECT_EQ(contentsOf(folder / "out/50m/b.png"), contentsOf(folder / "out/b.png"));
    EXPECT_NE(contentsOf(folder / "out/12.5m/b.png"), contentsOf(folder / "out/b.png"));
    batch.visibilities.clear();
    batch.visibilityRange = {10, 1000};
    run();
    const double drawn = manifest()["b.png"]["visibility"];
    for (int i = 0; i < 40; ++i) add(fmt::format("0/{}", i));
    EXPECT_EQ(run().kept, 3);
    int low = 0;
    for (const auto& [name, line] : manifest()) low += name.starts_with("0/") && line["visibility"] < 100 ? 1 : 0;
    EXPECT_NEAR(low, 20, 9);
    batch.seed = 2;
    run();
    EXPECT_NE(manifest()["b.png"]["visibility"], drawn);
}

TEST_F(PhotoFolder, InputsAreNeverOverwritten) {
    const std::string before = contentsOf(folder / "in/a.png");
    fs::create_directory_symlink(folder / "in", folder / "alias");
    fs::create_directories(folder / "linked");
    fs::create_symlink(folder / "depth/b.png", folder / "linked/a.png");
    for (const char* output : {"in", "depth/", "alias", "in/deep", "linked"}) {
        batch.output = folder / output;
        EXPECT_THAT(complaint(), testing::AnyOf(HasSubstr("holds inputs"), HasSubstr("is an input"))) << output;
    }
    batch.input = folder / "in/a.png";
    batch.depth = folder / "depth/a.png";
    for (const char* output : {"in/a.png", "alias/a.png", "in", "depth/../depth/a.png"}) {
        batch.output = folder / output;
        EXPECT_THAT(complaint(), HasSubstr("is an input")) << output;
    }
    EXPECT_EQ(contentsOf(folder / "in/a.png"), before);
}

TEST_F(PhotoFolder, ASecondRunIntoTheFolderIsRefusedUnlessItIsTheSameJob) {
    const PhotoBatch first = batch;
    const Farm interrupted = [&](const Tasks& tasks) {
        const std::string inHand = tasks.taskAt(0);
        tasks.deliver(1, runPhotoTask(tasks.taskAt(1)));
        const PhotoBatchReport twin = run();
        EXPECT_TRUE(twin.kept == 1 && twin.written == 2);
        batch.fog.visibility = 70;
        batch.overwrite = true;
        EXPECT_THAT(complaint(), HasSubstr("another job"));
        tasks.deliver(0, runPhotoTask(inHand));
        tasks.deliver(2, runPhotoTask(tasks.taskAt(2)));
    };
    EXPECT_EQ(fogPhotoFilesOn(interrupted, first, {}, {}).written, 3);
    ASSERT_EQ(manifest().size(), 3);
    for (const auto& [name, line] : manifest()) EXPECT_EQ(line["visibility"], 50) << name;
    EXPECT_EQ(run().written, 3);
}

TEST_F(PhotoFolder, AFarmsTasksCarryEveryOptionAndTheScene) {
    batch.fog = {.blend = PhotoBlend::Encoded,
                 .camera = PhotoCamera{.fx = 20, .cx = 5},
                 .depthScale = 300,
                 .scene = sceneFrom("render.samples = 1\nsky.model = \"uniform\"\nfog = [{ visibility = 40 }]\n"
                                    "camera = { position = [0, 2, 0], look_at = [0, 2, -1] }"),
                 .white = 9000};
    const Farm backwards = [](const Tasks& tasks) {
        // A thread's worker, and so its device, ends with it.
        std::jthread([&] {
            for (std::size_t i = tasks.count; i-- > 0;) tasks.deliver(i, runPhotoTask(tasks.taskAt(i)));
        }).join();
    };
    EXPECT_EQ(fogPhotoFilesOn(backwards, batch, {}, {}).written, 3);
    const Pixels photo = loadPixels(folder / "in/a.png");
    const Pixels wanted =
        unwrap(PhotoFogger().apply({photo.view(), loadMap(folder / "depth/a.png").view()}, batch.fog)).pixels;
    EXPECT_EQ(loadPixels(folder / "out/a.png").bytes, wanted.bytes);
    EXPECT_NE(wanted.bytes, photo.bytes);
    EXPECT_THAT(runPhotoTask("{}"), HasSubstr("damaged"));
}

}  // namespace
}  // namespace airlight::test
