#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include "assets/framing.h"
#include "assets/picking.h"
#include "support/gltf_builder.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

/// Every element's corners in order, in the file's space.
std::vector<Vec3> cornersOf(const Instance& instance) {
    const Mesh& mesh = *instance.mesh;
    std::vector<Vec3> corners;
    for (const Cluster& cluster : mesh.clusters) {
        for (const std::uint32_t i :
             std::span(mesh.indices).subspan(cluster.levels[0].firstIndex, cluster.levels[0].indexCount)) {
            corners.push_back(transformPoint(instance.transform, mesh.positions[cluster.firstVertex + i]));
        }
    }
    return corners;
}

void expectCorners(const Instance& instance, const std::vector<Vec3>& expected) {
    const std::vector<Vec3> corners = cornersOf(instance);
    ASSERT_EQ(corners.size(), expected.size());
    for (std::size_t i = 0; i < corners.size(); ++i) EXPECT_LT(glm::distance(corners[i], expected[i]), 1e-5) << i;
}

class GltfGeometry : public testing::Test {
protected:
    Json triangle() { return {{"attributes", {{"POSITION", gltf.floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3)}}}}; }

    int thrice(const std::vector<float>& vector) {
        std::vector<float> all;
        for (int i = 0; i < 3; ++i) all.insert(all.end(), vector.begin(), vector.end());
        return gltf.floats(all, static_cast<int>(vector.size()));
    }

    int accessor(const Json& view, int componentType, int count, const char* type, Json more = Json::object()) {
        more.update({{"componentType", componentType}, {"count", count}, {"type", type}});
        if (!view.is_null()) more["bufferView"] = view;
        return gltf.add("accessors", more);
    }

    /// A view into a buffer that has no data of its own.
    int meshoptView(const std::vector<std::uint8_t>& encoded, Json layout, const char* extension) {
        layout.update(gltf.root["bufferViews"][gltf.view(bytesOf(encoded))]);
        gltf.root["buffers"] = Json::array({{{"byteLength", 1000}}});
        const int length = layout["count"].get<int>() * layout["byteStride"].get<int>();
        return gltf.add("bufferViews", {{"buffer", 1}, {"byteLength", length}, {"extensions", {{extension, layout}}}});
    }

    GltfBuilder gltf;
};

std::vector<std::uint8_t> encodeVertices(const void* vertices, std::size_t stride) {
    std::vector<std::uint8_t> bytes(meshopt_encodeVertexBufferBound(3, stride));
    bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), vertices, 3, stride));
    return bytes;
}

TEST_F(GltfGeometry, EveryModeBecomesAPlainList) {
    const int points = gltf.floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 99, 99, 99}, 3);
    const int order = accessor(gltf.view(bytesOf<std::uint8_t>({0, 1, 2, 3})), 5121, 4, "SCALAR");
    for (int mode = 0; mode < 7; ++mode) {
        gltf.rootNode(
            {{"mesh", gltf.mesh({{"attributes", {{"POSITION", points}}}, {"indices", order}, {"mode", mode}})}});
    }
    const ModelAsset model = gltf.load();
    const auto [a, b, c, d] = std::array<Vec3, 4>{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}};
    const std::vector<std::vector<Vec3>> expected{{a, b, c, d},       {a, b, c, d}, {a, b, b, c, c, d, d, a},
                                                  {a, b, b, c, c, d}, {a, b, c},    {a, b, c, b, d, c},
                                                  {b, c, a, c, d, a}};
    for (std::size_t mode = 0; mode < 7; ++mode) {
        const Instance& instance = model.instances.at(mode);
        expectCorners(instance, expected[mode]);
        EXPECT_EQ(instance.mesh->topology == Topology::Points, mode == 0);
        EXPECT_EQ(instance.mesh->topology == Topology::Triangles, mode > 3);
        EXPECT_EQ(model.surfaces[instance.surface].material.shading, mode < 4 ? Shading::Unlit : Shading::Pbr);
    }
    EXPECT_EQ(model.surfaces.size(), 2);

    gltf.root["scenes"][0]["nodes"] = {0, 2};
    AssetLibrary library;
    const FlatScene flatScene = buildFlatScene({.models = {{.file = gltf.write()}}}, library);
    EXPECT_LT(glm::length(resolveCamera({}, flatScene, 1).position), 5) << "the unused vertex is not framed";
    EXPECT_FALSE(pick(flatScene, std::nullopt, {{0.2, 0.2, 1}, {0, 0, -1}}));
}

TEST_F(GltfGeometry, AccessorsMayBeInterleavedQuantizedAndSparse) {
    const int both = gltf.view(bytesOf<std::int16_t>({0, 0, 0, -1, 32767, 0, 0, 255, 0, -32768, 0, 255}));
    gltf.root["bufferViews"][both]["byteStride"] = 8;
    const Json sparse{{"count", 2},
                      {"indices", {{"bufferView", gltf.view(bytesOf<std::uint8_t>({1, 2}))}, {"componentType", 5121}}},
                      {"values", {{"bufferView", gltf.view(bytesOf<std::uint8_t>({2, 1}))}}}};
    const Json attributes{{"POSITION", accessor(both, 5122, 3, "VEC3", {{"normalized", true}})},
                          {"TEXCOORD_0", accessor(both, 5121, 3, "VEC2", {{"normalized", true}, {"byteOffset", 6}})},
                          {"COLOR_0", thrice({1, 0.5, 0})},
                          {"TANGENT", thrice({1, 0, 0, 1})}};
    gltf.mesh({{"attributes", attributes}, {"indices", accessor(nullptr, 5121, 3, "SCALAR", {{"sparse", sparse}})}});
    gltf.rootNode({{"mesh", 0.0}});
    const Instance instance = gltf.load().instances.at(0);
    expectCorners(instance, {{0, 0, 0}, {0, -1, 0}, {1, 0, 0}});
    EXPECT_EQ(instance.mesh->attributes[1].uv, glm::vec4(1, 0, 1, 0));
    EXPECT_EQ(instance.mesh->attributes[1].color, glm::vec4(1, 0.5, 0, 1));
    EXPECT_EQ(instance.mesh->attributes[1].tangent, glm::vec4(0)) << "there are no normals";
}

TEST_F(GltfGeometry, MeshoptIsDecodedAndUnfiltered) {
    constexpr const char* name = "EXT_meshopt_compression";
    const std::vector<float> points{0, 0, 0, 4, 0, 0, 0, 2, 1};
    const std::vector<float> normals{0, -1, 0, 0, 0, -1, 0, 0, 0, -1, 0, 0};
    std::array<std::uint32_t, 9> filtered{};
    const auto vertices = [&](int stride, const char* filter) {
        return meshoptView(encodeVertices(filtered.data(), stride),
                           {{"mode", "ATTRIBUTES"}, {"count", 3}, {"byteStride", stride}, {"filter", filter}}, name);
    };
    meshopt_encodeFilterExp(filtered.data(), 3, 12, 15, points.data());
    const int view = vertices(12, "EXPONENTIAL");
    Json attributes{{"POSITION", accessor(view, 5126, 3, "VEC3")}};
    meshopt_encodeFilterOct(filtered.data(), 3, 4, 8, normals.data());
    attributes["NORMAL"] = accessor(vertices(4, "OCTAHEDRAL"), 5120, 3, "VEC4", {{"normalized", true}});
    for (const std::string mode : {"TRIANGLES", "INDICES"}) {
        const std::vector<unsigned> order{0, 2, 1};
        std::vector<std::uint8_t> bytes(100);
        bytes.resize(mode == "INDICES" ? meshopt_encodeIndexSequence(bytes.data(), 100, order.data(), 3)
                                       : meshopt_encodeIndexBuffer(bytes.data(), 100, order.data(), 3));
        const int indices = meshoptView(bytes, {{"mode", mode}, {"count", 3}, {"byteStride", 2}}, name);
        gltf.rootNode(
            {{"mesh", gltf.mesh({{"attributes", attributes}, {"indices", accessor(indices, 5123, 3, "SCALAR")}})}});
    }
    const ModelAsset model = gltf.load();
    for (const int i : {0, 1}) expectCorners(model.instances.at(i), {{0, 0, 0}, {0, 2, 1}, {4, 0, 0}});
    EXPECT_EQ(model.instances[0].mesh->attributes[0].normal, glm::vec3(0, -1, 0));

    const Json sound = gltf.root;
    for (const Json& change : std::vector<Json>{{{"byteStride", 7}},
                                                {{"count", 100'000'000}},
                                                {{"byteLength", 9}},
                                                {{"byteOffset", 9999}},
                                                {{"filter", "QUATERNION"}}}) {
        gltf.root = sound;
        gltf.root["bufferViews"][view]["extensions"][name].update(change);
        EXPECT_THAT(gltf.error(), HasSubstr("meshopt data")) << change;
    }
}

TEST_F(GltfGeometry, AnUnreadableCompressionLosesOnlyItsOwnPrimitive) {
    const int view = meshoptView({0xa1, 0, 0, 0}, {{"mode", "ATTRIBUTES"}, {"count", 3}, {"byteStride", 12}},
                                 "KHR_meshopt_compression");
    gltf.root["extensionsRequired"] = {"KHR_meshopt_compression"};
    gltf.rootNode({{"mesh", gltf.mesh({{"attributes", {{"POSITION", accessor(view, 5126, 3, "VEC3")}}}})}});
    gltf.rootNode({{"mesh", gltf.mesh(triangle())}});
    gltf.rootNode({{"mesh", 1}, {"extensions", {{"KHR_node_visibility", {{"visible", false}}}}}});
    const ModelAsset model = gltf.load();
    EXPECT_EQ(model.instances.size(), 1);
    ASSERT_EQ(model.warnings.size(), 1);
    EXPECT_THAT(model.warnings[0].message, HasSubstr("KHR_meshopt_compression"));
}

TEST_F(GltfGeometry, MorphsTakeTheNodesWeightsOrElseTheMeshs) {
    Json primitive = triangle();
    primitive["attributes"]["NORMAL"] = thrice({0, 0, 1});
    primitive["targets"] = {{{"POSITION", thrice({0, 0, 4})}},
                            {{"NORMAL", thrice({1, 0, -1})}, {"COLOR_0", thrice({-1, 0, 0})}}};
    gltf.root["meshes"][gltf.mesh(primitive)]["weights"] = {0.5, 0};
    gltf.rootNode({{"mesh", 0}});
    gltf.rootNode({{"mesh", 0}, {"weights", {-1, 1}}});
    const ModelAsset model = gltf.load();
    expectCorners(model.instances.at(0), {{0, 0, 2}, {1, 0, 2}, {0, 1, 2}});
    expectCorners(model.instances.at(1), {{0, 0, -4}, {1, 0, -4}, {0, 1, -4}});
    EXPECT_EQ(model.instances[1].mesh->attributes[0].normal, glm::vec3(1, 0, 0));
    EXPECT_EQ(model.instances[1].mesh->attributes[0].color, glm::vec4(0, 1, 1, 1));
}

TEST_F(GltfGeometry, SkinsFollowTheirJointsEvenAtSurveyCoordinates) {
    Json primitive = triangle();
    primitive["attributes"].update({{"NORMAL", thrice({0, 0, 1})},
                                    {"TANGENT", thrice({1, 0, 0, 1})},
                                    {"JOINTS_0", thrice({0, 9, 0, 0})},
                                    {"WEIGHTS_0", gltf.floats({1, 0, 0, 0, 0, 0, 0, 0, 0.3F, 0, 0, 0}, 4)},
                                    {"JOINTS_1", thrice({1, 0, 0, 0})},
                                    {"WEIGHTS_1", gltf.floats({0, 0, 0, 0, 1, 0, 0, 0, 0.7F, 0, 0, 0}, 4)}});
    const Vec3 site(500'000.123, 40.5, -5'400'000.456);
    gltf.rootNode({{"mesh", gltf.mesh(primitive)}, {"skin", 0}, {"translation", {77, 0, 0}}});
    gltf.rootNode({{"translation", {site.x, site.y, site.z}}, {"children", {2}}});
    gltf.add("nodes", {{"translation", {0, 3, 0}}, {"rotation", {0, 1, 0, 1}}});
    const int inverseBinds = gltf.floats(
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}, 16);
    gltf.add("skins", {{"joints", {1, 2}}, {"inverseBindMatrices", inverseBinds}});
    const Instance posed = gltf.load().instances.at(0);
    expectCorners(posed, {site, site + Vec3(0, 2, -1), site + Vec3(0, 2.4, 0)});
    EXPECT_LT(glm::distance(posed.mesh->attributes[1].normal, {1, 0, 0}), 1e-6);
    EXPECT_LT(glm::distance(posed.mesh->attributes[1].tangent, {0, 0, -1, 1}), 1e-6);

    gltf.root["nodes"][1]["scale"] = {1, 1, -1};
    expectCorners(gltf.load().instances.at(0), {site, site + Vec3(0, 2.4, 0), site + Vec3(0, 2, 1)});
    gltf.root["skins"][0]["joints"] = {1};
    EXPECT_THAT(gltf.error(), HasSubstr("joint 1"));
}

TEST_F(GltfGeometry, FarVerticesAreMeasuredFromNearby) {
    const int points = gltf.floats({4e6, 0, 0, 4e6 + 2, 0, 0, 4e6, 1, 0}, 3);
    gltf.rootNode({{"mesh", gltf.mesh({{"attributes", {{"POSITION", points}}}})}, {"translation", {0.001, 0, 0}}});
    const Instance instance = gltf.load().instances.at(0);
    expectCorners(instance, {{4e6 + 0.001, 0, 0}, {4e6 + 2.001, 0, 0}, {4e6 + 0.001, 1, 0}});
    EXPECT_LT(instance.mesh->bounds.farthestFrom(Vec3(0)), 2);
}

/// The greatest distance from a corner of one model to the nearest of the other's, as a share of the first's radius.
double gapBetween(const ModelAsset& first, const ModelAsset& second) {
    std::vector<Vec3> others;
    for (const Instance& instance : second.instances)
        std::ranges::copy(cornersOf(instance), std::back_inserter(others));
    Bounds bounds;
    double gap = 0;
    for (const Instance& instance : first.instances) {
        for (const Vec3& corner : cornersOf(instance)) {
            double nearest = infinity;
            for (const Vec3& other : others) nearest = std::min(nearest, glm::distance(corner, other));
            gap = std::max(gap, nearest);
            bounds.add(corner);
        }
    }
    return gap / bounds.radius();
}

TEST(GltfSamples, EncodedVariantsHaveTheGeometryOfTheirPlainTwins) {
    const fs::path folder = outsideData("gltf");
    AIRLIGHT_NEEDS(folder);
    const std::vector<std::array<fs::path, 3>> twins{
        {"Box", "glTF-Binary/Box.glb", "glTF-Draco/Box.gltf"},
        {"AnimatedMorphCube", "glTF-Binary/AnimatedMorphCube.glb", "glTF-Quantized/AnimatedMorphCube.gltf"},
        {"Fox", "glTF-Binary/Fox.glb", "glTF-Meshopt/Fox.glb"},
        {"TextureCoordinateTest", "glTF-Binary/TextureCoordinateTest.glb", "glTF-WebP/TextureCoordinateTest.glb"},
        {"TextureVariants", "glTF-Embedded/TextureVariants-Embedded.gltf",
         "glTF-Embedded-KTX/TextureVariants-Embedded-KTX.gltf"}};
    for (const auto& [name, plainFile, encodedFile] : twins) {
        const ModelAsset plain = loadModel(folder / name / plainFile);
        const ModelAsset encoded = loadModel(folder / name / encodedFile);
        EXPECT_LT(gapBetween(plain, encoded) + gapBetween(encoded, plain), 1e-3) << name;
        EXPECT_EQ(encoded.warnings.size(), plain.warnings.size() + (name == "TextureVariants" ? 1 : 0)) << name;
    }
}

}  // namespace
}  // namespace airlight::test
