#include <gmock/gmock.h>

#include "assets/import/units.h"
#include "support/gltf_builder.h"

namespace airlight::test {
namespace {

class GltfDocument : public testing::Test {
protected:
    GltfDocument() { gltf.rootNode({{"mesh", gltf.mesh(gltf.square(Json::object()))}, {"translation", {5, 0, 0}}}); }

    /// Zeros, but for the first.
    int sparse(int count, const char* type, int componentType = 5126) {
        const int zeros = gltf.view(std::string(16, '\0'));
        const Json changes{{"count", 1},
                           {"indices", {{"bufferView", zeros}, {"componentType", 5121}}},
                           {"values", {{"bufferView", zeros}}}};
        return gltf.add("accessors",
                        {{"componentType", componentType}, {"count", count}, {"type", type}, {"sparse", changes}});
    }

    Json& primitives() { return gltf.root["meshes"][0]["primitives"]; }

    void expectOverLimit(const char* what) const {
        EXPECT_THAT(gltf.error(), testing::AllOf(testing::HasSubstr(what), testing::HasSubstr("over the limit")));
    }

    GltfBuilder gltf;
};

TEST_F(GltfDocument, NullMembersAreAbsent) {
    for (const char* pointer :
         {"/nodes/0/rotation", "/nodes/0/matrix", "/nodes/0/children", "/nodes/0/extensions", "/images", "/animations",
          "/materials/0/normalTexture", "/meshes/0/primitives/0/attributes/COLOR_0", "/accessors/0/sparse",
          "/extensionsUsed"}) {
        gltf.root[Json::json_pointer(pointer)] = nullptr;
    }
    const ModelAsset model = gltf.load();
    EXPECT_EQ(boundsOf(model).low, Vec3(4, -1, 0));
    EXPECT_TRUE(model.warnings.empty());
}

TEST_F(GltfDocument, NoTransformIsLostWithoutAWord) {
    Json& node = gltf.root["nodes"][0];
    node["matrix"] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    node["rotation"] = {nullptr, nullptr, nullptr, nullptr};
    const ModelAsset model = gltf.load();
    EXPECT_EQ(boundsOf(model).low, Vec3(4, -1, 0));
    EXPECT_THAT(model.warnings.at(0).message, testing::HasSubstr("rotation"));
    node["rotation"] = {0, 90, 0};
    EXPECT_THAT(gltf.error(), testing::HasSubstr("rotation of node 0 is not 4 numbers"));
}

TEST_F(GltfDocument, AccessorsWithoutDataCannotClaimGigabytes) {
    const Json whole = primitives()[0];
    primitives()[0] = {{"attributes", {{"POSITION", sparse(149'000'000, "VEC3")}}}};
    expectOverLimit("sparse");
    primitives()[0]["attributes"]["POSITION"] = sparse(90'000, "VEC3");
    primitives() = Json(400, primitives()[0]);
    expectOverLimit("sparse");
    primitives() = Json::array({whole});
    primitives()[0]["indices"] = sparse(149'000'000, "SCALAR", 5125);
    expectOverLimit("sparse");
    primitives()[0] = whole;
    const Json channel{{"sampler", 0}, {"target", {{"node", 0}, {"path", "weights"}}}};
    const Json sampler{{"input", gltf.floats({0}, 1)}, {"output", sparse(149'000'000, "SCALAR")}};
    gltf.add("animations", {{"channels", Json::array({channel})}, {"samplers", Json::array({sampler})}});
    expectOverLimit("sparse");
}

TEST_F(GltfDocument, SharedAccessorsCountEachTime) {
    const Json primitive{{"attributes", {{"POSITION", gltf.floats(std::vector<float>(300'000), 3)}}}};
    primitives() = Json(2000, primitive);
    expectOverLimit("vertices");
}

TEST_F(GltfDocument, ItsMetresAreDoubtedOnlyIfNothingIsOfThatShape) {
    const auto doubt = [&](Vec3 size, std::optional<Units> units = std::nullopt) {
        gltf.root["nodes"][0]["scale"] = {size.x / 2, size.y / 2, 1};
        return doubtAboutSize({.file = "a.glb", .units = units}, gltf.load(), 0).value_or(Diagnostic()).remedy;
    };
    EXPECT_THAT(doubt({40'000, 2400, 0}), testing::EndsWith("units=mm"));
    EXPECT_THAT(doubt({600, 240, 0}), testing::EndsWith("units=cm"));
    EXPECT_THAT(doubt({1750, 2470, 0}), testing::HasSubstr("2.47 m if in mm, 24.7 m in cm"));
    EXPECT_EQ(doubt({6000, 2400, 0}, Units::Metres), "");
    EXPECT_EQ(doubt({3000, 200, 0}), "") << "a town";
    EXPECT_EQ(doubt({0.005, 0.005, 0}), "");
}

}  // namespace
}  // namespace airlight::test
