#include <airlight/export.h>
#include <gmock/gmock.h>

#include "assets/framing.h"
#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

class Export : public RenderTest {
protected:
    Json read(const char* name) const { return Json::parse(contentsOf(folder / name)); }

    void expect(const char* file, const char* pointer, double value, double share = 1e-3) const {
        EXPECT_NEAR(read(file).at(Json::json_pointer(pointer)).get<double>(), value, share * std::abs(value))
            << file << pointer;
    }

    Scene scene = sceneFrom(R"(
        render = {size = [96, 54], samples = 8}
        camera = {position = [2, 4, 4], look_at = [0, 0, 0], fov = 30, roll = 10}
        ground = {enabled = true, height = -0.5}
        shape = [{}, {kind = "sphere", position = [1.2, 0, 0]}]
        place.north = 25
        sun = {azimuth = 215, elevation = 30})");
    ScratchFolder folder;
};

TEST_F(Export, ItsSkyLightsASceneAsTheOriginalDoes) {
    for (const double elevation : {40, 6}) {
        scene.sun->elevation = elevation;
        unwrap(exportScene(scene, folder.path, {.skyWidth = 512}));
        Scene lit = scene;
        lit.sun.reset();
        lit.sky = {.model = SkyModel::Hdri, .luminance = {}, .file = folder / "sky.exr"};
        const Shot original = shoot(scene);
        const Shot again{unwrap(unwrap(Renderer::create()).render(lit, PictureContent::Radiance))};
        fmt::print("sun at {} degrees: {:.1f}% off\n", elevation, 100 * difference(original, again));
        EXPECT_LT(difference(original, again), 0.03);
    }
    Scene overcast{.sky = {.model = SkyModel::Hdri, .file = folder / "sky-no-sun.hdr"}};
    EXPECT_NEAR(AssetLibrary().panorama(overcast.sky.file)->unit, 1, 0.02);
    EXPECT_THAT(describe(exportScene(overcast, folder.path, {.skyWidth = 16}).error()), HasSubstr("would replace it"));
}

TEST_F(Export, ASecondOneReplacesTheFirstWholeAndLosesNobodysWork) {
    scene.exposure.ev100 = 10;
    scene.fogs = {{.kind = FogKind::Volume, .extinction = 0.3, .size = Vec3(8, 0.1, 0.1)}};
    EXPECT_THAT(unwrap(exportScene(scene, folder.path, {{Engine::Unreal, Engine::Godot}, 16})).warnings,
                testing::IsEmpty());
    unwrap(exportScene(scene, folder.path, {{Engine::Unreal, Engine::Godot, Engine::Blender}, 16}));
    folder.write("godot.json", "tuned");
    folder.write("unity.json", "never exported");
    folder.write("notes.txt", "mine");
    scene.fogs.clear();
    scene.sky.model = SkyModel::None;
    EXPECT_THAT(describe(unwrap(exportScene(scene, folder.path)).warnings.at(0)), HasSubstr("older-export/godot.json"));
    std::vector<std::string> names;
    for (const fs::path& file : fs::recursive_directory_iterator(folder.path))
        names.push_back(file.lexically_relative(folder.path));
    EXPECT_THAT(names, testing::UnorderedElementsAre(".export.json", "lights.gltf", "unity.json", "notes.txt",
                                                     "older-export", "older-export/godot.json"));
    EXPECT_EQ(contentsOf(folder / "older-export/godot.json"), "tuned");
}

TEST_F(Export, EachEngineGetsTheLampsInItsOwnTerms) {
    scene.sky.model = SkyModel::None;
    scene.exposure.ev100 = 5;
    scene.sun->illuminance = 1000;
    scene.sun->color = Color::grey(1);
    scene.lights = {{.position = {1, 2, 3}, .intensity = 100, .range = 9, .name = "bulb"},
                    {.kind = LightKind::Spot, .direction = {1, -1, 0}, .intensity = 500, .outerAngle = 30}};
    unwrap(exportScene(scene, folder.path, {{Engine::Unreal, Engine::Unity, Engine::Godot}}));
    const double paper = 1 / (pi * 1.2 * 32);
    expect("godot.json", "/sun/light_energy", 1);
    expect("godot.json", "/sun/without physical light units/light_energy", 1000 * paper);
    expect("godot.json", "/lamps/0/light_intensity_lumens", 400 * pi);
    expect("godot.json", "/lamps/0/without physical light units/light_energy", 100 * paper);
    expect("godot.json", "/lamps/0/omni_range", 9);
    expect("godot.json", "/lamps/1/light_intensity_lumens", 500 * pi);
    expect("godot.json", "/lamps/1/spot_angle_attenuation", 2);
    expect("godot.json", "/lamps/1/rotation_degrees/x", -45);
    expect("godot.json", "/lamps/1/rotation_degrees/y", -90);
    expect("unreal.json", "/lamps/0/Location/Y", 300);
    expect("unreal.json", "/lamps/1/Rotation/Pitch", -45);
    expect("unity.json", "/lamps/0/position/x", -1);
    expect("unity.json", "/lamps/1/eulerAngles/y", -90);
    expect("unity.json", "/lamps/1/spotAngle", 60);
    EXPECT_EQ(read("godot.json")["lamps"][1]["name"], read("lights.gltf")["nodes"][2]["name"]);
}

TEST_F(Export, EachEngineGetsTheFogsColourInItsOwnSpace) {
    // White fog over white ground, under an even sky, is as bright as that sky.
    scene = sceneFrom(R"(
        camera = {position = [0, 2, 0], look_at = [0, 2, -1]}
        exposure.ev100 = 10
        sky = {model = "uniform", luminance = 263}
        sun.illuminance = 0
        ground = {enabled = true, material = {shading = "lambert", base_color = [1, 1, 1]}}
        fog = [{visibility = 200, scale_height = 20, albedo = [1, 1, 1]}])");
    const ExportOptions options{{Engine::Unreal, Engine::Unity, Engine::Godot}, 16};
    unwrap(exportScene(scene, folder.path, options));
    expect("unreal.json", "/fog/ExponentialHeightFog/FogInscatteringLuminance/G", 263, 0.05);
    expect("unreal.json", "/fog/ExponentialHeightFog/VolumetricFogDistance", 20000);
    expect("unity.json", "/fog/RenderSettings/fogColor/g", 0.5, 0.03);

    scene.fogs[0].albedo = {1, 0.214, 1};
    unwrap(exportScene(scene, folder.path, options));
    expect("unreal.json", "/fog/ExponentialHeightFog/VolumetricFogAlbedo/G", 127);
    expect("unity.json", "/fog/HDRP Fog/albedo/g", 0.214);
    expect("godot.json", "/fog/FogVolume/material/albedo/g", 0.5);
}

TEST_F(Export, LightsAndCameraComeBackFromTheirGltf) {
    scene.sky.model = SkyModel::None;
    scene.lights = {{.kind = LightKind::Spot,
                     .position = {1, 2, 3},
                     .direction = {1, -1, 0},
                     .intensity = 500,
                     .temperature = 2700,
                     .range = 9,
                     .radius = 0.1,
                     .innerAngle = 20,
                     .outerAngle = 20}};
    EXPECT_THAT(unwrap(exportScene(scene, folder.path)).notCarriedOver,
                testing::Contains("lights.gltf: the lamps' radii"));
    AssetLibrary library;
    const Scene back{.sky = scene.sky, .models = {{.file = folder / "lights.gltf"}}};
    const FlatScene flatScene = buildFlatScene(back, library);
    const Illumination found = illuminationOf(back, flatScene, library);
    EXPECT_LT(glm::distance(found.beams.at(0).toLight, directionOf({240, 30})), 1e-9);
    EXPECT_NEAR(luminanceOf(found.beams[0].illuminance), 132000, 1);
    EXPECT_LT(glm::distance(strengthOf(found.lamps.at(0)), strengthOf(scene.lights[0])), 1e-6);
    EXPECT_LT(glm::distance(found.lamps[0].direction, glm::normalize(Vec3(1, -1, 0))), 1e-9);
    EXPECT_LT(found.lamps[0].innerAngle, found.lamps[0].outerAngle);
    const Ray corner = resolveCamera(back, flatScene, 1).rayThrough({1, 1});
    EXPECT_LT(glm::distance(corner.direction, resolveCamera(scene, flatScene, 1).rayThrough({1, 1}).direction), 1e-9);
}

TEST_F(Export, VolumesComeBackFromVdbAndSheet) {
    scene.sky.model = SkyModel::None;
    const Fog fog{.kind = FogKind::Volume,
                  .extinction = 0.3,
                  .softness = 1,
                  .shape = VolumeShape::Ellipsoid,
                  .position = {5, 1, 2},
                  .rotation = {10, 40, 0},
                  .size = Vec3(8, 3, 5),
                  .noise = FogNoise{.scale = 3, .octaves = 2}};
    scene.fogs = {fog};
    unwrap(exportScene(scene, folder.path));
    const Json entry = read("volumes.json").at(0);
    AssetLibrary library;
    const PlacedFog vdb =
        library.place({.kind = FogKind::Volume, .extinction = entry["extinction"], .file = folder / entry["vdb"]}, {});
    const PlacedFog sheet = library.place({.kind = FogKind::Volume,
                                           .extinction = entry["sheet_extinction"],
                                           .position = fog.position,
                                           .rotation = fog.rotation,
                                           .size = fog.size,
                                           .file = folder / entry["sheet"],
                                           .sheet = Size{entry["sheet_tiles"][0], entry["sheet_tiles"][1]}},
                                          {});
    for (int step = -20; step <= 20; ++step) {
        const Vec3 point = fog.position + step * 1.0 * Vec3(0.2, 0.03, -0.1);
        EXPECT_NEAR(vdb.extinctionAt(point), PlacedFog(fog).extinctionAt(point), 0.02) << step;
        EXPECT_NEAR(sheet.extinctionAt(point), PlacedFog(fog).extinctionAt(point), 0.02) << step;
    }
}

TEST_F(Export, EachEngineGetsItsOwnAxesAndUnits) {
    scene.sky.model = SkyModel::None;
    scene.place.reset();
    scene.sun = {.azimuth = 120, .elevation = 30, .illuminance = 1000, .color = Color{1, 0.214, 0}};
    scene.fogs = {{.extinction = 0.02, .height = 3, .scaleHeight = 20, .noise = FogNoise{}}};
    EXPECT_THAT(
        unwrap(exportScene(scene, folder.path, {{Engine::Unreal, Engine::Unity, Engine::Godot}})).notCarriedOver,
        testing::Contains("unity: the fog's noise and wind"));
    // The light travels toward -X and -Z.
    expect("unreal.json", "/sun/Rotation/Pitch", -30);
    expect("unreal.json", "/sun/Rotation/Yaw", -150);
    expect("unreal.json", "/sun/LightColor/G", 127);
    expect("unreal.json", "/fog/ExponentialHeightFog/Location/Z", 300);
    expect("unreal.json", "/fog/ExponentialHeightFog/FogDensity", 0.4163);
    expect("unreal.json", "/fog/ExponentialHeightFog/FogHeightFalloff", 0.7213);
    expect("unity.json", "/sun/eulerAngles/x", 30);
    expect("unity.json", "/sun/eulerAngles/y", 120);
    expect("unity.json", "/fog/HDRP Fog/meanFreePath", 50);
    expect("unity.json", "/fog/HDRP Fog/maximumHeight", 3 + (20 / 0.144765));
    expect("godot.json", "/sun/rotation_degrees/x", -30);
    expect("godot.json", "/sun/rotation_degrees/y", 60);
    expect("godot.json", "/sun/light_intensity_lux", 1000);
    expect("godot.json", "/fog/FogVolume/material/height_falloff", 0.07213);

    scene.fogs = {{.kind = FogKind::Layer, .extinction = 0.02, .bottom = -0.5, .top = 39.5}};
    unwrap(exportScene(scene, folder.path, {{Engine::Unity}}));
    expect("unity.json", "/fog/HDRP Fog/meanFreePath", 25);

    // Unreal's lowest fog has a scale height of 7.213 m, so this has the same optical depth overhead.
    scene.fogs = {{.extinction = 0.2, .scaleHeight = 0.7213}};
    folder.write("house.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scene.models = {{.file = folder / "house.obj", .scale = Vec3(2)}};
    EXPECT_THAT(unwrap(exportScene(scene, folder.path, {{Engine::Unreal}})).notCarriedOver,
                testing::IsSupersetOf({HasSubstr("10 times as tall"), HasSubstr("house.obj"), HasSubstr("exposure")}));
    expect("unreal.json", "/fog/ExponentialHeightFog/FogHeightFalloff", 2);
    expect("unreal.json", "/fog/ExponentialHeightFog/FogDensity", 0.4163);
}

}  // namespace
}  // namespace airlight::test
