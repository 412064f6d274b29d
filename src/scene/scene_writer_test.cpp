#include <airlight/scene_file.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "support/files.h"
#include "support/random_edits.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

std::string edited(const std::string& text, const std::function<void(Scene&)>& edit) {
    Scene scene = sceneFrom(text);
    edit(scene);
    return unwrap(formatScene(scene, "scene.toml", text));
}

const std::string commented = R"(# Dawn
format = 2

[sun]  # low
elevation   = 5.0   # été
color = "#ffeedd"

# Near
[[fog]]
visibility = 10

# Far
[[fog]]
visibility = 2_000

[render]
seed = 3
)";

TEST(SceneWriter, AnUnchangedSceneKeepsItsText) {
    EXPECT_EQ(edited(commented, [](Scene&) {}), commented);
}

TEST(SceneWriter, ChangesOnlyWhatChanged) {
    EXPECT_EQ(edited(commented,
                     [](Scene& scene) {
                         scene.sun->elevation = 7.5;
                         scene.sun->azimuth = 90;
                         scene.fogs.erase(scene.fogs.begin());
                         scene.fogs.push_back({.kind = FogKind::Layer});
                         scene.moon = Moon{};
                     }),
              R"(# Dawn
format = 2

[sun]  # low
elevation   = 7.5   # été
color = "#ffeedd"
azimuth = 90

# Far
[[fog]]
visibility = 2_000

[[fog]]
kind = "layer"

[render]
seed = 3

[moon]
)");
}

TEST(SceneWriter, KeepsAByteOrderMarkAndLineEnds) {
    EXPECT_EQ(edited("\xEF\xBB\xBF"
                     "format = 2\r\n[sun]\r\nazimuth = 1",
                     [](Scene& scene) { scene.sun->disc = false; }),
              "\xEF\xBB\xBF"
              "format = 2\r\n[sun]\r\nazimuth = 1\r\ndisc = false\r\n");
}

TEST(SceneWriter, PathsStayAsWrittenAndFollowASaveElsewhere) {
    const ScratchFolder folder;
    folder.write("models/a.glb", "");
    const std::string text = "format = 2\n[[model]]\nfile = './models/a.glb' # mine\n";
    Warnings warnings;
    const Scene scene = unwrap(loadScene(folder.write("s.toml", text), warnings));
    EXPECT_EQ(unwrap(saveScene(scene, folder / "s.toml", text)), text);
    fs::create_directory(folder / "other");
    unwrap(saveScene(scene, folder / "other/s.toml", text));
    EXPECT_THAT(contentsOf(folder / "other/s.toml"), testing::HasSubstr("file = \"../models/a.glb\" # mine"));
}

std::size_t anyIndex(std::size_t count) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, count));
}

TEST(SceneWriter, AnyEditsOfAnyStyleReadBack) {
    const std::vector<std::string> styles{
        "", commented,
        "sun = { azimuth = 1, color = [1, 1, 0] }\nmoon = {}\nlight = []\nfog = [{ visibility = 3 }, { extinction = 1 "
        "}]\n"
        "shape = [\n  { name = 'é', material.metallic = 1 }, # one\n  { material = { roughness = 0 }, size = 2 },\n]\n"
        "model = [{ file = '/', node = [{ name = 'a' }] }]",
        "sun.azimuth = 4\ncamera.position = [\n 1, # x\n 2, 3 ]\nsun.disc = false\n[ground.material]\nmetallic = 1\n"
        "[[shape]]\nsize = 3\n[[light]]\nlumens = 5\n[shape.material]\nmetallic = 1\n[[shape]]\nmaterial.emission = 2\n"
        "[[model]]\nfile = '/'\n[[model.lamp]]\nname = 'a'\n[[model]]\nfile = '/'"};
    EXPECT_TRUE(rc::check([&] {
        for (std::string text : styles) {
            Scene scene = sceneFrom(text);
            for (int save = 0; save < 2; ++save) {
                for (int edit = 0; edit < 25; ++edit) editAtRandom(scene, anyIndex);
                RC_LOG() << text;
                text = unwrap(formatScene(scene, "scene.toml", text));
                Scene read = sceneFrom(text);
                for (Model& model : read.models) model.file = fs::canonical(model.file);
                RC_ASSERT(read == scene);
            }
        }
    }));
}

}  // namespace
}  // namespace airlight::test
