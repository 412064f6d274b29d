#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gmock/gmock.h>

#include "assets/framing.h"
#include "assets/shapes.h"
#include "scene/illumination.h"
#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

FlatScene flatSceneOf(const Model& model) {
    AssetLibrary library;
    return buildFlatScene({.models = {model}}, library);
}

std::string errorOf(const fs::path& file) {
    const Result<ModelAsset> model = capture([&] { return loadModel(file); });
    return model ? "no error" : describe(model.error());
}

void expectBounds(const Bounds& bounds, Vec3 low, Vec3 high) {
    EXPECT_LT(glm::distance(bounds.low, low) + glm::distance(bounds.high, high), 1e-3);
}

TEST(Gltf, NodesNestAndShareTheirMesh) {
    GltfBuilder gltf;
    const int mesh = gltf.mesh(gltf.square(Json::object()));
    gltf.rootNode({{"mesh", mesh}, {"translation", {10, 0, 0}}, {"scale", {2, 2, 2}}, {"children", {1}}});
    gltf.root["nodes"].push_back(
        {{"mesh", mesh}, {"translation", {0, 5, 0}}, {"rotation", {0, 0.70710678, 0, 0.70710678}}});
    for (const char* name : {"a.glb", "a.gltf"}) {
        const FlatScene flatScene = flatSceneOf({.file = gltf.write(name)});
        EXPECT_EQ(flatScene.instances.at(0).mesh, flatScene.instances.at(1).mesh);
        expectBounds(flatScene.bounds, {8, -2, -2}, {12, 12, 2});
    }
}

TEST(Gltf, GpuInstancingRepeatsAMesh) {
    GltfBuilder gltf;
    const Json copies{{"attributes", {{"TRANSLATION", gltf.floats({0, 0, 0, 5, 0, 0, 0, 0, 7}, 3)}}}};
    gltf.rootNode(
        {{"mesh", gltf.mesh(gltf.square(Json::object()))}, {"extensions", {{"EXT_mesh_gpu_instancing", copies}}}});
    const FlatScene flatScene = flatSceneOf({.file = gltf.write()});
    EXPECT_EQ(flatScene.triangleCount(), 6);
    expectBounds(flatScene.bounds, {-1, -1, 0}, {6, 1, 7});
}

TEST(Gltf, ModelKeysPlaceIt) {
    GltfBuilder gltf;
    gltf.rootNode({{"mesh", gltf.mesh(gltf.square({{"emissiveFactor", {1, 1, 1}}}))}, {"translation", {0, 0, 100}}});
    const fs::path file = gltf.write();
    expectBounds(flatSceneOf({.file = file, .units = Units::Centimetres, .up = UpAxis::Z}).bounds, {-0.01, 1, -0.01},
                 {0.01, 1, 0.01});
    expectBounds(flatSceneOf({.file = file, .position = {0, 7, 0}, .rotation = {0, 90, 0}, .scale = {3, 1, 1}}).bounds,
                 {100, 6, -3}, {100, 8, 3});
    EXPECT_EQ(flatSceneOf({.file = file, .emissionGain = 50}).surfaces.at(0).material.emission, Color::grey(50));
}

TEST(Gltf, OverridesHideAndChangeItsParts) {
    GltfBuilder gltf;
    const int mesh = gltf.mesh(gltf.square({{"name", "Paint"}}));
    gltf.root["extensions"]["KHR_lights_punctual"]["lights"] = Json::array({{{"type", "point"}}});
    gltf.rootNode({{"name", "Arm"}, {"translation", {10, 0, 0}}, {"children", {1}}});
    gltf.root["nodes"].push_back({{"name", "Hand"},
                                  {"mesh", mesh},
                                  {"translation", {2, 0, 0}},
                                  {"extensions", {{"KHR_lights_punctual", {{"light", 0}}}}}});
    gltf.rootNode({{"name", "Hand"}, {"mesh", mesh}});
    const FlatScene flatScene = flatSceneOf(
        {.file = gltf.write(),
         .nodes = {{.name = "Arm", .position = {0, 5, 0}, .scale = Vec3(2)}, {.name = "Hand #2", .hidden = true}},
         .lamps = {{.name = "Hand", .intensity = 7}},
         .materials = {{.name = "Paint", .roughness = 0.25}, {.name = "Pant"}}});
    expectBounds(flatScene.bounds, {12, 3, 0}, {16, 7, 0});
    EXPECT_EQ(flatScene.lights.at(0).light, (Light{.position = {14, 5, 0}, .direction = {0, 0, -2}, .intensity = 7}));
    EXPECT_EQ(flatScene.surfaces.at(0).material.roughness, 0.25);
    EXPECT_THAT(describe(flatScene.warnings.at(0)), HasSubstr("Did you mean \"Paint\"?"));
    const FlatScene hidden = flatSceneOf({.file = gltf.write(), .nodes = {{.name = "Arm", .hidden = true}}});
    EXPECT_TRUE(hidden.lights.empty());
    EXPECT_EQ(hidden.instances.size(), 1);
}

TEST(Gltf, DecodesDraco) {
    draco::TriangleSoupMeshBuilder soup;
    soup.Start(1);
    const std::array<glm::vec3, 3> corners{{{0, 0, 0}, {4, 0, 0}, {0, 2, 1}}};
    soup.SetAttributeValuesForFace(soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                   draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &encoded).ok());
    const auto fileOf = [&](GltfBuilder& gltf, std::size_t length, int id = 0) {
        gltf.root["accessors"] = {{{"componentType", 5126}, {"count", 3}, {"type", "VEC3"}},
                                  {{"componentType", 5123}, {"count", 3}, {"type", "SCALAR"}}};
        const Json draco{{"bufferView", gltf.view({encoded.data(), length})}, {"attributes", {{"POSITION", id}}}};
        gltf.rootNode({{"mesh", gltf.mesh({{"attributes", {{"POSITION", 0}}},
                                           {"indices", 1},
                                           {"extensions", {{"KHR_draco_mesh_compression", draco}}}})}});
        return gltf.write();
    };
    GltfBuilder whole;
    expectBounds(flatSceneOf({.file = fileOf(whole, encoded.size())}).bounds, {0, 0, 0}, {4, 2, 1});
    GltfBuilder damaged;
    EXPECT_THAT(errorOf(fileOf(damaged, 12)), HasSubstr("model.glb"));
    GltfBuilder misnumbered;
    EXPECT_THAT(errorOf(fileOf(misnumbered, encoded.size(), 5)), HasSubstr("no attribute 5"));
}

TEST(Gltf, GivesItsCamerasAndLights) {
    GltfBuilder gltf;
    gltf.rootNode({{"mesh", gltf.mesh(gltf.square(Json::object()))}});
    gltf.root["cameras"] = {
        {{"type", "perspective"}, {"perspective", {{"yfov", 0.5}, {"znear", 0.2}}}},
        {{"type", "orthographic"}, {"orthographic", {{"xmag", 3}, {"ymag", 3}, {"znear", 0}, {"zfar", 9}}}}};
    gltf.rootNode({{"camera", 0}, {"translation", {1, 2, 3}}});
    gltf.rootNode({{"camera", 1}, {"name", "Plan"}});
    gltf.root["extensions"]["KHR_lights_punctual"]["lights"] = {
        {{"type", "spot"}, {"intensity", 70}, {"range", 4}, {"spot", {{"outerConeAngle", 0.5}}}},
        {{"type", "directional"}, {"intensity", 900}}};
    for (const int light : {0, 1})
        gltf.rootNode({{"scale", {5, 5, 5}}, {"extensions", {{"KHR_lights_punctual", {{"light", light}}}}}});
    const FlatScene flatScene = flatSceneOf({.file = gltf.write()});

    EXPECT_EQ(resolveCamera({}, flatScene, 1).position, Vec3(1, 2, 3));
    EXPECT_NEAR(resolveCamera({}, flatScene, 1).fov, 28.648, 1e-3);
    EXPECT_EQ(resolveCamera({.camera = {.name = "Plan"}}, flatScene, 1).height, 6);
    EXPECT_EQ(capture([&] { return resolveCamera({.camera = {.name = "plan"}}, flatScene, 1); }).error().remedy,
              "Did you mean \"Plan\"?");

    const Illumination lit = resolveLights({}, flatScene.plainLights());
    EXPECT_EQ(lit.lamps.at(0).intensity, 70);
    EXPECT_EQ(lit.lamps[0].range, 4);
    ASSERT_EQ(lit.beams.size(), 1);
    EXPECT_EQ(lit.beams[0].role, SkyRole::Sun);
    EXPECT_EQ(lit.beams[0].illuminance, Vec3(900));
    EXPECT_EQ(resolveLights({.sun = Sun{}}, flatScene.plainLights()).beams.size(), 2);
    EXPECT_TRUE(flatSceneOf({.file = gltf.write(), .lights = false}).lights.empty());
}

TEST(Gltf, BrokenFilesAreRefusedByName) {
    GltfBuilder gltf;
    gltf.rootNode({{"mesh", gltf.mesh(gltf.square(Json::object()))}});
    const Json sound = gltf.root;
    const auto errorWith = [&](const char* pointer, const Json& value) {
        gltf.root = sound;
        gltf.root[Json::json_pointer(pointer)] = value;
        return errorOf(gltf.write());
    };
    EXPECT_THAT(errorOf(gltf.folder.write("cut.glb", contentsOf(gltf.write()).substr(0, 200))),
                HasSubstr("cut.glb: the file is cut short"));
    EXPECT_THAT(errorOf(gltf.folder.write("page.gltf", "<html>")), HasSubstr("not valid glTF"));
    EXPECT_THAT(errorWith("/nodes/0/children", {0}), HasSubstr("its own ancestor"));
    EXPECT_THAT(errorWith("/nodes/0/mesh", 9), HasSubstr("mesh 9"));
    EXPECT_THAT(errorWith("/accessors/1/count", 4000), HasSubstr("past the end"));
    EXPECT_THAT(errorWith("/meshes/0/primitives/0/attributes/NORMAL", 77), HasSubstr("does not exist"));
    EXPECT_THAT(errorWith("/meshes/0/primitives/0/mode", 7), HasSubstr("unknown mode 7"));
    EXPECT_THAT(errorWith("/bufferViews/0/byteOffset", 4000), HasSubstr("past the end"));
    EXPECT_THAT(errorWith("/nodes/1", {{"children", {1}}}), HasSubstr("model.glb: node 1 is its own ancestor"));

    gltf.root = sound;
    const fs::path file = gltf.write("apart.gltf");
    fs::resize_file(gltf.folder / "the data.bin", 10);
    EXPECT_THAT(errorOf(file), HasSubstr("apart.gltf: its buffer \"the%20data.bin\" is cut short"));
    fs::rename(gltf.folder / "the data.bin", gltf.folder / "other.bin");
    EXPECT_THAT(errorOf(file), HasSubstr("its file is missing"));
}

TEST(Clusters, KeepEveryTriangleAndSimplifyWithinTheirError) {
    const TriangleList sphere = shapeTriangles(ShapeKind::Sphere);
    const Mesh mesh = buildMesh(sphere);
    EXPECT_EQ(mesh.triangleCount(), sphere.indices.size() / 3);
    ASSERT_GT(mesh.clusters.size(), 1);
    for (const Cluster& cluster : mesh.clusters) {
        ASSERT_GT(cluster.levels.size(), 2);
        const DetailLevel& level = cluster.levels[2];
        EXPECT_LT(level.indexCount, cluster.levels[0].indexCount / 4);
        for (std::uint32_t i = level.firstIndex; i < level.firstIndex + level.indexCount; i += 3) {
            glm::vec3 sum(0);
            for (std::uint32_t k = 0; k < 3; ++k) sum += mesh.positions[cluster.firstVertex + mesh.indices[i + k]];
            ASSERT_LT(0.5F - glm::length(sum / 3.0F), 3 * level.error);
        }
    }
}

}  // namespace
}  // namespace airlight::test
