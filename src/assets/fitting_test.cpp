#include "assets/fitting.h"

#include <airlight/scene_file.h>
#include <gmock/gmock.h>

#include "assets/moment.h"
#include "scene/keyframes.h"
#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

class Fitting : public testing::Test {
protected:
    Fog added(Scene scene, const Fog& fog = {}, const std::vector<std::string>& given = {}) {
        scene.fogs.push_back(fog);
        layAddedFogs(scene, 0, given, library);
        return scene.fogs[0];
    }

    Scene underModelSun(double lux) {
        gltf.root["extensions"]["KHR_lights_punctual"]["lights"] = {
            {{"type", "directional"}, {"name", "Key"}, {"intensity", lux}}};
        gltf.rootNode(
            {{"rotation", {-0.5, 0, 0, std::sqrt(0.75)}}, {"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}});
        gltf.rootNode({{"mesh", gltf.mesh(gltf.square(Json::object()))}});
        return {.models = {{.file = gltf.write()}}};
    }

    std::vector<DirectionalLight> beamsOf(const Scene& scene) {
        return illuminationOf(scene, buildFlatScene(scene, library), library).beams;
    }

    const Scene plateau{.ground = {.enabled = true, .height = 500}};
    AssetLibrary library;
    GltfBuilder gltf;
};

TEST_F(Fitting, AddedFogLiesOnTheGround) {
    EXPECT_EQ(added({}).height, 0);
    EXPECT_EQ(added(plateau).height, 500);
    EXPECT_EQ(added(plateau, {.kind = FogKind::Layer}).top, 510);
    EXPECT_EQ(added(plateau, {.kind = FogKind::Volume}).position.y, 500);
    EXPECT_EQ(added(plateau, {}, {"fog.0.height"}).height, 0);
    Scene hill{.shapes = {{.position = {0, 300, 0}, .size = Vec3(100)}}};
    EXPECT_EQ(added(hill).height, 250);
    hill.camera.position = Vec3(1, 352, 2);
    EXPECT_NEAR(added(hill).height, 350, 1e-3);
}

TEST_F(Fitting, AddedFogLiesOnTheTerrainUnderTheCamera) {
    Scene scene{.terrain = Terrain{}};
    const PlacedTerrain terrain = *buildFlatScene(scene, library).terrain;
    EXPECT_EQ(added(scene).height, terrain.medianHeight());
    scene.camera.position = Vec3(300, 9000, -200);
    EXPECT_EQ(added(scene).height, terrain.heightAt(300, -200));
}

TEST_F(Fitting, TheWeathersHazeLiesOnAHighGroundAndBuriedFogIsNamed) {
    const ScratchFolder folder;
    Scene scene = plateau;
    scene.fogs = {{}};
    scene.place = Place{
        .time = "2026-03-21 08:00",
        .weather = folder.write("a.epw", "LOCATION,A,,,,1,59,10,1,17\n1999,3,21,8,0" + std::string(20, ',') + "0.4")};
    const Scene moment = freeze(scene, library);
    EXPECT_EQ(moment.fogs.at(1).height, 500);
    const Warnings warnings = doubtsAboutFog(moment, buildFlatScene(moment, library));
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_EQ(warnings[0].key, "fog.0.height");
}

TEST_F(Fitting, AModelsSunOfOneLuxIsDaylightUnlessItsIntensityIsGiven) {
    Scene scene = underModelSun(1);
    EXPECT_EQ(beamsOf(scene).at(0).illuminance, Vec3(Sun{}.illuminance));
    EXPECT_NEAR(bearingOf(beamsOf(scene)[0].toLight).elevation, 60, 1e-4);
    EXPECT_THAT(doubtsAboutModelSun(scene, buildFlatScene(scene, library).plainLights()).at(0).message,
                HasSubstr("1 lux"));
    scene.models[0].lamps = {{.name = "Key", .intensity = 1}};
    EXPECT_EQ(beamsOf(scene).at(0).illuminance, Vec3(1));
}

TEST_F(Fitting, AModelsSunDoesNotShineBesideThePresetsOrAnAimedOne) {
    Scene aimed = underModelSun(90000);
    Scene preset = aimed;
    Scene set = aimed;
    set.sun = Sun{};
    EXPECT_THAT(doubtsAboutModelSun(set, buildFlatScene(set, library).plainLights()).at(0).message,
                HasSubstr("beside"));
    hideFormerSun(set, aimed, library);
    EXPECT_EQ(beamsOf(set), beamsOf({.sun = Sun{}}));

    takeOverSun(aimed, buildFlatScene(aimed, library));
    ASSERT_EQ(beamsOf(aimed).size(), 1);
    EXPECT_EQ(beamsOf(aimed)[0].illuminance, Vec3(90000));

    setKeyframe(preset, "sun.azimuth", 5.0);
    setKeyframe(preset, "camera.roll", 5.0);
    const Warnings said = presets::apply(preset, "golden-hour", landscapeOf(buildFlatScene(preset, library)));
    EXPECT_THAT(said.at(0).message, testing::AllOf(HasSubstr("the keyframes of sun.azimuth;"), HasSubstr("\"Key\"")));
    EXPECT_THAT(tracksOf(preset), testing::ElementsAre("camera.roll"));
    EXPECT_EQ(beamsOf(preset), beamsOf({.sun = preset.sun}));
    EXPECT_TRUE(presets::apply(preset, "night", landscapeOf(buildFlatScene(preset, library))).empty());
}

}  // namespace
}  // namespace airlight::test
