#include "scene/keyframes.h"

#include <airlight/scene_file.h>
#include <gmock/gmock.h>

#include "assets/framing.h"
#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

const std::string animated = R"([[fog]]
[[light]]
[[light]]

[[key]]  # dawn
frame = 1
sun.azimuth = 350
"fog.0.visibility" = 10  # thick
light.1.color = "#000000"
light.1.hidden = true

[[key]]
frame = 5
sun = { azimuth = 30 }
fog.0.visibility = 1000
light.1.color = [1, 0.5, 0]
light.1.hidden = false
)";

Scene at(Scene scene, int frame) {
    scene.render.frame = frame;
    return unwrap(momentOf(scene, {}));
}

TEST(Keyframes, AnglesMoveAsWrittenAndVisibilityBlendsByRatio) {
    Scene scene = sceneFrom(animated);
    const Scene middle = at(scene, 3);
    EXPECT_DOUBLE_EQ(*middle.sun->azimuth, 190);
    EXPECT_DOUBLE_EQ(middle.fogs[0].visibility, 100);
    EXPECT_EQ(middle.lights[1].color, (Color{0.5, 0.25, 0}));
    EXPECT_TRUE(middle.lights[1].hidden);
    EXPECT_EQ(at(scene, -7).fogs[0].visibility, 10);
    EXPECT_FALSE(at(scene, 99).lights[1].hidden);
    EXPECT_EQ(at(middle, 3), middle);
    scene.keys[0].ease = Ease::Smooth;
    EXPECT_DOUBLE_EQ(at(scene, 2).lights[1].color.r, 0.15625);
    scene.keys[0].ease = Ease::Hold;
    EXPECT_EQ(at(scene, 4).fogs[0].visibility, 10);
}

TEST(Keyframes, TimeRunsEvenlyThroughAChangeOfTheClocks) {
    const Scene scene = sceneFrom(R"(place.city = "Oslo"
        key = [{frame = 1, place.time = 2026-03-29T01:00:00}, {frame = 5, place.time = "06:00"}])");
    EXPECT_THAT(at(scene, 3).place->time, testing::StartsWith("2026-03-29T04:00:00.000+02:00"));
    EXPECT_LT(*at(scene, 3).sun->elevation, *at(scene, 4).sun->elevation);
}

TEST(Keyframes, MistakesNameTheirLine) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"sun.elevation = 1", "a.toml:1: key.0: a keyframe needs its frame"},
             {"frame = 1\nsun.elevaton = 1", "a.toml:3: key.0.sun.elevaton: unknown key"},
             {"frame = 1\nsun.elevation = 91", "a.toml:3: key.0.sun.elevation: 91 is too large"},
             {"frame = 1\nfog.0.visibility = 5", "a.toml:3: key.0.fog.0.visibility: the scene has 0 [[fog]]"},
             {"frame = 1\nrender.samples = 5", "cannot be animated"},
             {"frame = 1\nsun.elevation = 1\n[[key]]\nframe = 1\nsun.elevation = 2",
              "a.toml:6: key.1.sun.elevation: another keyframe"}}) {
        Warnings warnings;
        EXPECT_THAT(describe(parseScene("[[key]]\n" + text, "a.toml", warnings).error()), HasSubstr(message));
    }
}

TEST(Keyframes, EditsKeepTheFilesCommentsAndFollowTheirEntries) {
    Scene scene = sceneFrom(animated);
    setKeyframe(scene, "fog.0.visibility", 20.0);
    eraseEntry(scene, findField(sceneFields(), "light"), 0);
    scene.render.frame = 9;
    setKeyframe(scene, "camera.position", Numbers{1, 2, 3});
    scene.camera.shift.reset();
    Warnings warnings;
    unwrap(setKey(scene, "sun.azimuth", "5", warnings));
    unwrap(setKey(scene, "key.2.exposure.ev100", "7", warnings));
    EXPECT_THAT(tracksOf(scene), testing::ElementsAre("camera.position", "exposure.ev100", "fog.0.visibility",
                                                      "light.0.color", "light.0.hidden"));
    const std::string text = unwrap(formatScene(scene, "a.toml", animated));
    EXPECT_THAT(text, HasSubstr("[[key]]  # dawn\nframe = 1\n\"fog.0.visibility\" = 20  # thick\n"));
    EXPECT_EQ(sceneFrom(text), scene);
    EXPECT_EQ(sceneFrom(unwrap(formatScene(scene, "a.toml"))), scene);
}

class GltfAnimation : public testing::Test {
protected:
    void addClip(const char* name, const char* path, const char* interpolation, const std::vector<float>& values,
                 int components) {
        gltf.add("animations", {{"name", name},
                                {"channels", {{{"sampler", 0}, {"target", {{"node", 0}, {"path", path}}}}}},
                                {"samplers",
                                 {{{"input", gltf.floats({0, 2}, 1)},
                                   {"output", gltf.floats(values, components)},
                                   {"interpolation", interpolation}}}}});
    }

    Scene sceneAt(int frame, const std::string& clip = "") const {
        return at(
            {.render = {.fps = 4}, .ground = {.enabled = true}, .models = {{.file = gltf.write(), .animation = clip}}},
            frame);
    }

    Bounds boundsAt(int frame, const std::string& clip = "") const {
        AssetLibrary library;
        return buildFlatScene(sceneAt(frame, clip), library).bounds;
    }

    GltfBuilder gltf;
};

TEST_F(GltfAnimation, ClipsPlayTogetherOrByNameAndLoop) {
    gltf.rootNode({{"mesh", gltf.mesh(gltf.square(Json::object()))}});
    addClip("rise", "translation", "LINEAR", {0, 0, 0, 0, 8, 0}, 3);
    addClip("turn", "rotation", "LINEAR", {0, 0, 0, 1, 0, -std::sqrt(0.5F), 0, -std::sqrt(0.5F)}, 4);
    addClip("glide", "translation", "CUBICSPLINE", {0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0}, 3);
    addClip("jump", "translation", "STEP", {0, 0, 3, 0, 0, 5}, 3);
    EXPECT_NEAR(boundsAt(3).centre().y, 2, 1e-6);
    EXPECT_NEAR(boundsAt(3).high.x, std::cos(pi / 8), 1e-6);
    EXPECT_NEAR(boundsAt(11).centre().y, 2, 1e-6);
    EXPECT_NEAR(boundsAt(5, "glide").centre().x, 5, 1e-6);
    EXPECT_EQ(boundsAt(8, "jump").centre(), Vec3(0, 0, 3));
    EXPECT_EQ(boundsAt(3, "none").centre(), Vec3(0));
    EXPECT_THAT(describe(capture([&] { return boundsAt(1, "ris"); }).error()), HasSubstr("Did you mean \"rise\""));

    AssetLibrary library;
    const Scene later = sceneAt(7);
    EXPECT_NEAR(*later.ground.height, -1, 1e-3);
    EXPECT_EQ(*later.camera.position,
              resolveCamera(sceneAt(1), buildFlatScene(sceneAt(1), library), 16.0 / 9).position);
}

TEST_F(GltfAnimation, MorphsChangeTheMesh) {
    Json square = gltf.square(Json::object());
    square["targets"] = {{{"POSITION", gltf.floats({0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4}, 3)}}};
    gltf.rootNode({{"mesh", gltf.mesh(square)}});
    addClip("swell", "weights", "LINEAR", {0, 1}, 1);
    EXPECT_NEAR(boundsAt(3).centre().z, 1, 1e-6);
}

}  // namespace
}  // namespace airlight::test
