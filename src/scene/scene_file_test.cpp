#include <airlight/scene_file.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/text.h"
#include "scene/presets.h"
#include "scene/tables.h"
#include "support/files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

std::string errorOf(std::string_view text) {
    Warnings warnings;
    const Result<Scene> scene = parseScene(text, "a.toml", warnings);
    return scene ? "no error" : describe(scene.error());
}

TEST(SceneFile, AnEmptyFileIsTheDefaultScene) { EXPECT_EQ(sceneFrom(""), Scene{}); }

TEST(SceneFile, ReadsEveryKindOfValue) {
    const Scene scene = sceneFrom(R"(format = 1
        render = { size = [640, 360], quality = "Draft" }
        exposure.ev100 = "auto"
        [[shape]]
        size = 2
        material = { base_color = "#ff8000", emission = 3, shadows = false }
        [[fog]]
        kind = "half-space"
        normal = [0, 1.5, 1])");
    EXPECT_EQ(scene.render.size, (Size{640, 360}));
    EXPECT_EQ(scene.render.quality, Quality::Draft);
    EXPECT_FALSE(scene.exposure.ev100);
    EXPECT_EQ(scene.shapes.at(0).size, Vec3(2));
    EXPECT_NEAR(scene.shapes[0].material.baseColor.g, 0.2159, 1e-4);
    EXPECT_EQ(scene.shapes[0].material.emission, Color::grey(3));
    EXPECT_EQ(scene.fogs.at(0), (Fog{.kind = FogKind::HalfSpace, .normal = {0, 1.5, 1}}));
}

TEST(SceneFile, ReadsFilesAsEditorsSaveThem) {
    EXPECT_EQ(sceneFrom("\xEF\xBB\xBF\r\n[sun]\r\n\r\nelevation = 20 # low\r\n"), sceneFrom("[sun]\nelevation = 20.0"));
    EXPECT_THAT(errorOf(std::string("\xFF\xFE[\0s\0", 6)), HasSubstr("UTF-16"));
}

TEST(SceneFile, ErrorsNameTheFileLineAndKey) {
    EXPECT_EQ(errorOf("[sun]\n\nelevaton = 5"),
              "a.toml:3: sun.elevaton: unknown key \"elevaton\". Did you mean \"elevation\"?");
    EXPECT_EQ(errorOf("[[fog]]\n[[fog]]\nkind = \"hieght\""),
              "a.toml:3: fog.1.kind: unknown value \"hieght\". Did you mean \"height\"?");
    for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
             {"[sun]\nelevation = 91", "a.toml:2: sun.elevation: 91 is too large"},
             {"[sun]\nelevation = nan", "not a finite number"},
             {"[sun]\nelevation = \"5\"", "expected a number"},
             {"[render]\nsamples = 1.5", "expected a whole number"},
             {"[render]\nsize = [16384, 16384]", "a.toml:2: render.size: 268435456 pixels is over the limit"},
             {"[camera]\nposition = [1, 2]", "expected [x, y, z]"},
             {"[fog]\nvisibility = 1", "[[fog]]"},
             {"[[sun]]", "written [sun]"},
             {"[[fog]]\nvisibility = 1\nextinction = 1", "not both"},
             {"\n[[fog]]\nkind = \"layer\"\nbottom = 20", "a.toml:2: fog.0.top: top (10) must be above bottom (20)"},
             {"[[model]]\nfile = \"absent.glb\"", "a.toml:2: model.0.file:"},
             {"[[light]]\natmosphere = \"sun\"", "only a directional light"},
             {"[sun\n", "a.toml:1:"},
             {"format = 3", "needs a newer Airlight"}}) {
        EXPECT_THAT(errorOf(text), HasSubstr(expected));
    }
}

TEST(SceneFile, NumbersMayHaveUnits) {
    EXPECT_EQ(sceneFrom(R"(render.size = "1080p"
        camera.position = ["1.5km", 2, "30 cm"]
        light = [{lumens = "800 lm", temperature = "3000K", color = [255.0, 200, 100]}]
        shape = [{size = "50cm", material.emission = [200, 200, 200]}]
        key = [{frame = 1, sun.elevation = "30°"}])"),
              (Scene{.render = {.size = {1920, 1080}},
                     .camera = {.position = Vec3(1500, 2, 0.3)},
                     .shapes = {{.size = Vec3(0.5), .material = {.emission = Color::grey(200)}}},
                     .lights = {{.lumens = 800, .color = {255, 200, 100}, .temperature = 3000}},
                     .keys = {{.values = {{"sun.elevation", 30.0}}}}}));
    EXPECT_THAT(errorOf("[[fog]]\nvisibility = '1,500'"), HasSubstr("Did you mean 1500?"));
    EXPECT_THAT(errorOf("sun.color = [255, 200, 100]"), HasSubstr("\"#ffc864\""));
    EXPECT_THAT(errorOf("sun.elevation = '3 km'"), HasSubstr("a.toml:1: sun.elevation: expected a number in deg"));
    EXPECT_THAT(errorOf("sun.elevation = '2 rad'"), HasSubstr("too large"));
}

TEST(SetKey, EveryKeyWithAUnitTakesIt) {
    Scene scene{.sun = Sun{},
                .moon = Moon{},
                .terrain = Terrain{},
                .models = {{.lamps = {{}}}},
                .shapes = {{}},
                .lights = {{}},
                .fogs = {{.noise = FogNoise{}}},
                .classicFog = ClassicFog{},
                .place = Place{}};
    forEachValue(recordOf(scene), [](const Slot& slot, const std::string& key) {
        const Field& field = *slot.field;
        if (field.unitName.empty()) return;
        const bool scalar = field.kind == FieldKind::Number || field.kind == FieldKind::Integer;
        const auto typed = [&](const std::string& unit) {
            const std::vector items(scalar ? 1 : field.components,
                                    fmt::format("{} {}", glm::max(field.valid.low, 2.0), unit));
            return conform(field, parseValue(field, fmt::format("{}", fmt::join(items, ","))));
        };
        EXPECT_EQ(typed(split(field.unitName, ' ').front()), typed("")) << key;
    });
    Warnings warnings;
    unwrap(setKey(scene, "model.0.units", "Inches", warnings));
    EXPECT_EQ(scene.models[0].units, Units::Inches);
    unwrap(setKey(scene, "camera.position", "1,500,0", warnings));
    EXPECT_EQ(scene.camera.position, Vec3(1, 500, 0));
    for (const char* key : {"terrain.size", "shape.0.size", "fog.0.visibility", "sun.color"})
        EXPECT_EQ(setKey(scene, key, "1,500", warnings).error().remedy.substr(0, 18), "Did you mean 1500?") << key;
    EXPECT_THAT(setKey(scene, "sun.color", "255,200,100", warnings).error().remedy, HasSubstr("#ffc864"));
}

TEST(SceneFile, AnIntensityMustBeInTheUnitOfItsKindOfLight) {
    EXPECT_EQ(sceneFrom("light = [{intensity = '2 klx', kind = 'directional'}]").lights[0].intensity, 2000);
    EXPECT_THAT(errorOf("light = [{intensity = '100 lx'}]"), HasSubstr("is in cd"));
    EXPECT_THAT(errorOf("light = [{intensity = '5 cd', kind = 'directional'}]"), HasSubstr("is in lx"));
    EXPECT_THAT(errorOf("light = [{}]\nkey = [{frame = 1, light.0.intensity = '9 fc'}]"),
                HasSubstr("a.toml:2: key.0.light.0.intensity: a lamp's intensity is in cd"));
    Scene scene = sceneFrom("light = [{intensity = '2 kcd'}]\nkey = [{frame = 1, light.0.intensity = '9 cd'}]");
    EXPECT_EQ(scene.lights[0].intensity, 2000);
    Warnings warnings;
    for (const char* key : {"key.0.light.0.intensity", "light.0.intensity"}) {
        EXPECT_FALSE(setKey(scene, key, "100 lx", warnings));
        EXPECT_TRUE(setKey(scene, key, "100 cd", warnings));
    }
}

TEST(SceneFile, AShapesTextureShowsAsItIsUnlessItsFactorsAreGiven) {
    const std::string text = R"(ground.material.texture = "a.png"
[[shape]]
material = { texture = "a.png", metal_rough_texture = "a.png" }
[[shape]]
material = { base_color = 0.5, texture = "a.png" }
[[shape]]
)";
    Scene scene = sceneFrom(text);
    EXPECT_EQ(scene.ground.material.baseColor, Ground().material.baseColor);
    EXPECT_EQ(scene.shapes[0].material.baseColor, Color::grey(1));
    EXPECT_EQ(scene.shapes[0].material.metallic, 1);
    EXPECT_EQ(scene.shapes[0].material.roughness, 1);
    EXPECT_EQ(scene.shapes[1].material.baseColor, Color::grey(0.5));
    Warnings warnings;
    for (const char* key : {"shape.1.material.texture", "shape.2.material.texture"})
        unwrap(setKey(scene, key, "b.png", warnings));
    EXPECT_EQ(scene.shapes[1].material.baseColor, Color::grey(0.5));
    EXPECT_EQ(scene.shapes[2].material.baseColor, Color::grey(1));

    scene.shapes[0].material.texture.clear();
    scene.shapes[2].material.baseColor = Color::grey(0.5);
    for (const std::string& previous : {text, std::string()})
        EXPECT_EQ(sceneFrom(unwrap(formatScene(scene, "scene.toml", previous))), scene);
}

TEST(SceneFile, WarnsOfAKeyWithoutEffect) {
    Warnings warnings;
    ASSERT_TRUE(parseScene("[[fog]]\ntop = 5", "a.toml", warnings));
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_EQ(describe(warnings[0]), "a.toml:2: fog.0.top: it has no effect while kind = \"height\"");
}

TEST(SceneFile, PathsAreRelativeToTheFile) {
    const ScratchFolder folder;
    const fs::path model = folder.write("модели/a b.glb", "");
    Warnings warnings;
    const Scene scene =
        unwrap(loadScene(folder.write("scenes/s.toml", "[[model]]\nfile = '../модели/a b.glb'"), warnings));
    EXPECT_TRUE(fs::equivalent(scene.models.at(0).file, model));
    EXPECT_FALSE(scene.ground.enabled);
    EXPECT_TRUE(unwrap(loadScene(model, warnings)).ground.enabled);
}

TEST(SetKey, AddsTablesAndLetsTheLaterRivalWin) {
    Scene scene = sceneFrom("[[fog]]\nextinction = 1");
    Warnings warnings;
    for (const auto& [key, value] : std::vector<std::pair<std::string, std::string>>{{"fog.0.visibility", "80"},
                                                                                     {"fog.1.albedo", "[1, 0.5, 0]"},
                                                                                     {"moon.disc", "false"},
                                                                                     {"render.size", "64x32"}}) {
        ASSERT_TRUE(setKey(scene, key, value, warnings)) << key;
    }
    EXPECT_EQ(scene, (Scene{.render = {.size = {64, 32}},
                            .moon = Moon{.disc = false},
                            .fogs = {{.visibility = 80}, {.albedo = {1, 0.5, 0}}}}));
}

TEST(SetKey, SaysThatATableTakesNoValue) {
    for (const char* key : {"render", "sun", "fog", "ground.material", "fog.0.noise"}) {
        Scene scene;
        Warnings warnings;
        const Result<void> done = setKey(scene, key, "1", warnings);
        ASSERT_FALSE(done) << key;
        EXPECT_THAT(done.error().message, testing::HasSubstr("is a table")) << key;
    }
}

TEST(SetKey, LeavesTheSceneAloneOnAnError) {
    Scene scene;
    Warnings warnings;
    for (const char* key :
         {"fog.0.visibility", "fog.3.visibility", "fog.visibility", "fog", "sun", "sun.azimuth.x", ""}) {
        EXPECT_FALSE(setKey(scene, key, "-", warnings)) << key;
    }
    EXPECT_EQ(scene, Scene{});
}

TEST(FieldTables, EveryKeyHasHelpAndTakesItsOwnPrintedValue) {
    Scene scene{.sun = Sun{},
                .moon = Moon{},
                .models = {{}},
                .shapes = {{}},
                .lights = {{}},
                .fogs = {{}},
                .classicFog = ClassicFog{}};
    forEachValue(recordOf(scene), [](const Slot& slot, const std::string& key) {
        const Field& field = *slot.field;
        EXPECT_FALSE(field.helpText.empty()) << key;
        EXPECT_EQ(field.optional, !field.unsetMeaning.empty()) << key;
        const Value value = field.get(slot.record.object);
        if (value.index() != 0) {
            EXPECT_EQ(conform(field, parseValue(field, formatValue(field, value))), value) << key;
        }
    });
}

TEST(Presets, DenseFogLeavesTheCamerasSubjectInSight) {
    Scene scene{.camera = {.position = Vec3(0, 2, 40), .lookAt = Vec3(0, 2, 0)}};
    presets::apply(scene, "dense-fog", {{Vec3(-50, 0, -50), Vec3(50, 8, 50)}});
    EXPECT_GT(scene.fogs.at(0).visibility, 40);
}

TEST(Presets, AreValidAndScaleWithTheScene) {
    for (const std::string_view name : presets::names()) {
        Scene small;
        Scene large;
        presets::apply(small, name, {{Vec3(0), Vec3(1)}});
        presets::apply(large, name, {{Vec3(0), Vec3(1000)}});
        EXPECT_TRUE(validate(small) && validate(large)) << name;
        for (std::size_t i = 0; i < small.fogs.size(); ++i) {
            EXPECT_NEAR(large.fogs.at(i).visibility / small.fogs[i].visibility, 1000, 1) << name;
            EXPECT_NEAR(large.fogs[i].scaleHeight / small.fogs[i].scaleHeight, 1000, 1) << name;
        }
    }
}

}  // namespace
}  // namespace airlight::test
