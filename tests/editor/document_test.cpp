// Work that must not be lost, and files that must not be written over.
#include <airlight/renderer.h>

#include "editor/window_test.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n";

class Files : public WindowTest {};

TEST_F(Files, OpeningIsWholeWhateverIsSelected) {
    folder.write("m.obj", triangle);
    const std::string first =
        "[moon]\n[place]\ncity = 'Oslo'\n[classic_fog]\n[[fog]]\n[[light]]\n[[shape]]\n[[point]]\n[[model]]\nfile = "
        "'m.obj'\n";
    openText(first);
    QStringList lines;
    for (QTreeWidgetItemIterator item(&outliner(), QTreeWidgetItemIterator::Selectable); *item != nullptr; ++item)
        lines << (*item)->text(0);
    ASSERT_GT(lines.size(), 12);
    folder.write("b.toml", "[render]\nseed = 7\n");
    for (const QString& line : lines) {
        open("a.toml");
        ASSERT_TRUE(select(line));
        open("b.toml");
        press("Ctrl+S");
        EXPECT_EQ(title(), "b.toml - Airlight");
        EXPECT_EQ(contentsOf(folder / "a.toml"), first);
        EXPECT_EQ(onDisk("b.toml"), (Scene{.render = {.seed = 7}}));
    }
    EXPECT_THAT(errors, testing::IsEmpty());
}

TEST_F(Files, AViewThatFailsLeavesThePathWithTheScene) {
    openText("");
    document.follow(&editor::Document::changed, &window, [] { cli::reject("a broken view"); });
    open(folder.write("b.toml", "[render]\nseed = 7\n"));
    EXPECT_THAT(errors, testing::ElementsAre(HasSubstr("a broken view")));
    EXPECT_EQ(title(), "b.toml - Airlight");
    EXPECT_EQ(document.source().render.seed, 7);
}

TEST_F(Files, HalfTypedTextStaysWithItsOwnScene) {
    openText("[sun]\nazimuth = 5\n");
    type("azimuth", "42", false);
    window.storage.open(folder.write("b.toml", "[sun]\nazimuth = 6\n"));
    settle();
    EXPECT_EQ(onDisk().sun->azimuth, 42);
    EXPECT_EQ(document.source().sun->azimuth, 6);
}

TEST_F(Files, AnEditThatWaitsForAFileKeepsThoseMadeMeanwhile) {
    folder.write("m.obj", triangle);
    folder.write("n.obj", triangle);
    openText("[[model]]\nfile = 'm.obj'\n");
    ASSERT_TRUE(select("m"));
    type("file", "n.obj");
    Scene edited = document.scene();
    edited.exposure.compensation = 1;
    document.edit(edited, "Edit");
    settle();
    EXPECT_EQ(document.source().models.at(0).file, folder / "n.obj");
    EXPECT_EQ(document.source().exposure.compensation, 1);
}

TEST_F(Files, AnUndoThatCannotBeMadeStaysToBeTriedAgain) {
    folder.write("m.obj", triangle);
    openText("[[model]]\nfile = 'm.obj'\n");
    ASSERT_TRUE(select("m"));
    press("Delete");
    fs::remove(folder / "m.obj");
    answers["Unsaved changes"] = "Discard";
    open("absent.toml");
    press("Ctrl+Z");
    EXPECT_THAT(status(), HasSubstr("m.obj"));
    EXPECT_EQ(title(), "a.toml* - Airlight");
    folder.write("m.obj", triangle);
    press("Ctrl+Z");
    EXPECT_EQ(title(), "a.toml - Airlight");
}

TEST_F(Files, AReloadedAnimationIsWhatItsFileSays) {
    const std::string keys = "[[key]]\nframe = 1\nsun.azimuth = 10\n[[key]]\nframe = 9\nsun.azimuth = ";
    openText("[render]\nframe = 5\n[sun]\nazimuth = 100\n" + keys + "50\n");
    folder.write("a.toml", "[render]\nframe = 5\n[sun]\nazimuth = 101\n" + keys + "70\n");
    ASSERT_TRUE(waitUntil([&] { return document.source().keys.at(1).values.at("sun.azimuth") == Value(70.0); }));
    EXPECT_EQ(document.source(), onDisk());
    EXPECT_EQ(title(), "a.toml - Airlight");
}

TEST_F(Files, AnOlderFormatIsSavedAsTheNewestWithItsCommentsAndItsMeaning) {
    openText(
        "# Dusk\nformat = 1\n[[fog]]\nvisibility = 90  # thick\n[[key]]\nframe = 1\nsun.azimuth = 80  # east\n"
        "[[key]]\nframe = 3\nsun.azimuth = 280\n");
    EXPECT_EQ(title(), "a.toml - Airlight");
    type("elevation", "12");
    press("Ctrl+S");
    EXPECT_THAT(contentsOf(folder / "a.toml"),
                testing::AllOf(testing::StartsWith("# Dusk\nformat = " + std::to_string(sceneFormat)),
                               HasSubstr("# thick"), HasSubstr("# east")));
    open("a.toml");
    EXPECT_NEAR(std::remainder(momentAt(2).sun->azimuth.value(), 360), 0, 1e-9);
}

TEST_F(Files, NothingIsWrittenOverAnInputByAnyName) {
    const Picture texture{.size = {1, 1}, .display = {9, 9, 9, 255}};
    unwrap(savePicture(texture, folder / "wall.png"));
    const std::string text = "[place]\ncity = 'Oslo'\n[[shape]]\nmaterial.texture = 'wall.png'\n";
    openText(text);
    const std::string picture = contentsOf(folder / "wall.png");
    fs::create_symlink("wall.png", folder / "wall.toml");
    fs::create_symlink("wall.png", folder / "wall.gif");
    fs::create_symlink("a.toml", folder / "scene.png");
    fs::create_symlink("a.toml", folder / "frame-2.png");
    for (const auto& [keys, name] : {std::pair("F12", "wall.png"), std::pair("F12", "scene.png"),
                                     std::pair("F11", "wall.png"), std::pair("Ctrl+F12", "wall.gif"),
                                     std::pair("Ctrl+F12", "frame-#.png"), std::pair("Ctrl+Shift+S", "wall.toml")}) {
        chosen = name;
        press(keys);
        settle();
        EXPECT_THAT(std::exchange(errors, {}), testing::ElementsAre(HasSubstr("input"))) << keys << " " << name;
        ASSERT_TRUE(contentsOf(folder / "wall.png") == picture);
        EXPECT_EQ(contentsOf(folder / "a.toml"), text);
    }
    EXPECT_EQ(title(), "a.toml - Airlight");
}

TEST_F(Files, AnExportSparesTheScenesOwnFile) {
    openText("# mine\n");
    fs::create_directory(folder / "out");
    fs::create_symlink("../a.toml", folder / "out/lights.gltf");
    chosen = "out";
    press("Ctrl+E");
    settle();
    EXPECT_THAT(errors, testing::ElementsAre(HasSubstr("input")));
    EXPECT_EQ(contentsOf(folder / "a.toml"), "# mine\n");
}

TEST_F(Files, AModelWhoseOwnUnitsAreUnlikelyIsAskedAbout) {
    const auto room = [&](const std::string& name, double side) {
        // One triangle, from the origin to 1 along X and to 1 along Y.
        return folder.write(name, fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}],
            "nodes": [{{"mesh": 0, "scale": [{0}, {0}, {0}]}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
            "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
            "buffers": [{{"byteLength": 36,
                "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}}]}})",
                                              side));
    };
    open(room("metres.gltf", 4));
    EXPECT_THAT(titles, testing::ElementsAre("Open"));
    open(room("millimetres.gltf", 4000));
    EXPECT_EQ(document.source().models.at(0),
              (Model{.file = folder / "millimetres.gltf", .units = Units::Millimetres}));
    EXPECT_NEAR(document.loaded().bounds().size().y, 4, 1e-6);
    window.bringIn(folder / "millimetres.gltf");
    settle();
    EXPECT_EQ(document.source().models.at(1).units, Units::Millimetres);
}

}  // namespace
}  // namespace airlight::test
