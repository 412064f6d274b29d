#include <algorithm>

#include "assets/flat_scene.h"
#include "assets/shapes.h"
#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class ModelRendering : public RenderTest {
protected:
    /// The builder's square fills the picture.
    static Scene facing(const fs::path& file, double side = 1) {
        Scene scene = darkScene({32, 32});
        scene.camera = {
            .position = Vec3(0, 0, 3 * side), .lookAt = Vec3(0), .projection = Projection::Orthographic, .height = 2};
        scene.models = {{.file = file}};
        return scene;
    }

    Shot squareWith(const Json& material, double side = 1) {
        gltf.root.erase("scenes");
        gltf.rootNode({{"mesh", gltf.mesh(gltf.square(material))}});
        return shoot(facing(gltf.write(fmt::format("{}.glb", gltf.root["nodes"].size())), side));
    }

    int leftAndRight(glm::u8vec4 left, glm::u8vec4 right) {
        return gltf.texture({2, 1}, {left.r, left.g, left.b, left.a, right.r, right.g, right.b, right.a},
                            {{"magFilter", 9728}});
    }

    GltfBuilder gltf;
};

TriangleList insideOut(TriangleList list, float scale) {
    for (glm::vec3& point : list.positions) point *= scale;
    std::ranges::reverse(list.indices);
    return list;
}

TEST_F(ModelRendering, ColourTexturesAreSrgbAndTakeEitherUvSet) {
    const int texture = leftAndRight({255, 128, 0, 255}, {0, 0, 255, 255});
    const Shot shot = squareWith(
        {{"pbrMetallicRoughness", {{"baseColorFactor", {0.5, 1, 1, 1}}, {"baseColorTexture", {{"index", texture}}}}},
         {"emissiveFactor", {1, 1, 1}},
         {"emissiveTexture", {{"index", texture}, {"texCoord", 1}}}});
    EXPECT_LT(glm::distance(shot.at(shot.albedo, 4, 16), Vec3(0.5, 0.216, 0)), 0.003);
    EXPECT_LT(glm::distance(shot.at(shot.radiance, 4, 16), Vec3(0, 0, 1)), 0.003);
}

TEST_F(ModelRendering, MipmapsAverageInLinearLight) {
    std::vector<std::uint8_t> checks;
    for (int i = 0; i < 256 * 256; ++i) checks.insert(checks.end(), 4, (i + (i / 256)) % 2 == 0 ? 255 : 0);
    const Shot shot =
        squareWith({{"emissiveFactor", {1, 1, 1}}, {"emissiveTexture", {{"index", gltf.texture({256, 256}, checks)}}}});
    const auto [least, most] = std::ranges::minmax(shot.luminances());
    EXPECT_NEAR(least, 0.5, 0.01);
    EXPECT_NEAR(most, 0.5, 0.01);
}

TEST_F(ModelRendering, ANormalMapsGreenPointsUpWithOrWithoutTangents) {
    const Json material{{"normalTexture", {{"index", gltf.texture({1, 1}, {191, 191, 218, 255})}}}};
    const Shot derived = squareWith(material);
    EXPECT_LT(glm::distance(derived.centre(derived.normal), Vec3(0.5, 0.5, 0.707)), 0.01);
    gltf.root["meshes"][0]["primitives"][0]["attributes"]["TANGENT"] =
        gltf.floats({1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1}, 4);
    const Shot given = shoot(facing(gltf.write()));
    EXPECT_LT(glm::distance(given.centre(given.normal), Vec3(0.5, 0.5, 0.707)), 0.01);
}

TEST_F(ModelRendering, MetalRoughAndOcclusionTexturesActAsTheirFactors) {
    Quality quality = Quality::Final;
    const auto lit = [&](const Json& material, const char* name) {
        gltf.root.erase("scenes");
        gltf.rootNode({{"mesh", gltf.mesh(gltf.square(material))}});
        Scene scene = facing(gltf.write(name));
        scene.render.quality = quality;
        scene.render.indirect = false;
        scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(1)};
        scene.lights = {{.position = {0.3, 0, 2}, .intensity = material.contains("occlusionTexture") ? 0.0 : 10.0}};
        return shoot(scene);
    };
    const Json packed{{"index", gltf.texture({1, 1}, {51, 102, 204, 255})}};
    EXPECT_LT(difference(lit({{"pbrMetallicRoughness", {{"metallicFactor", 0.8}, {"roughnessFactor", 0.4}}}}, "a.glb"),
                         lit({{"pbrMetallicRoughness", {{"metallicRoughnessTexture", packed}}}}, "b.glb")),
              1e-3);
    // Paths find the occlusion for themselves.
    const Json baked{{"pbrMetallicRoughness", {{"metallicFactor", 0}}}, {"occlusionTexture", packed}};
    EXPECT_NEAR(lit(baked, "c.glb").centreLuminance(), 1, 0.003);
    quality = Quality::Draft;
    EXPECT_NEAR(lit(baked, "d.glb").centreLuminance(), 0.2, 0.003);
}

TEST_F(ModelRendering, OnlyADoubleSidedFaceShowsFromBehind) {
    EXPECT_EQ(squareWith(Json::object(), -1).radiance[3], 0);
    const Shot both = squareWith({{"doubleSided", true}}, -1);
    EXPECT_EQ(both.radiance[3], 1);
    EXPECT_EQ(both.centre(both.normal), Vec3(0, 0, -1));
}

TEST_F(ModelRendering, AMaskCutsHolesInSurfaceAndShadow) {
    const int texture = leftAndRight({0, 0, 0, 60}, {0, 0, 0, 200});
    const Shot alone =
        squareWith({{"alphaMode", "MASK"}, {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", texture}}}}}});
    EXPECT_TRUE(std::isinf(alone.at(alone.depth, 4, 16).x));
    EXPECT_NEAR(alone.at(alone.depth, 28, 16).x, 3, 1e-3);

    Scene scene = facing(gltf.write());
    scene.render.indirect = false;
    scene.models[0].position.z = 4;
    scene.shapes = {{.size = {3, 3, 1}}};
    scene.sun = Sun{.azimuth = 180, .elevation = 0};
    const Shot shadowed = shoot(scene);
    EXPECT_GT(shadowed.luminance(6, 16), 1000);
    EXPECT_EQ(shadowed.luminance(26, 16), 0);
}

TEST_F(ModelRendering, BarePositionsGetFlatNormalsAndTheDefaultMaterial) {
    gltf.rootNode(
        {{"mesh", gltf.mesh({{"attributes", {{"POSITION", gltf.floats({-1, -1, 1, 1, -1, 1, 0, 1, -1}, 3)}}}})}});
    const Shot shot = shoot(facing(gltf.write()));
    EXPECT_LT(glm::distance(shot.centre(shot.normal), glm::normalize(Vec3(0, 1, 1))), 0.002);
    EXPECT_EQ(shot.centre(shot.albedo), Vec3(1));
}

TEST_F(ModelRendering, ANegativeScaleIsATrueMirrorImage) {
    const int mesh =
        gltf.mesh(gltf.primitive(shapeTriangles(ShapeKind::Box), {{"pbrMetallicRoughness", {{"metallicFactor", 0}}}}));
    gltf.rootNode({{"children", {1}}});
    gltf.root["nodes"].push_back(
        {{"mesh", mesh}, {"translation", {0.6, 0.5, 0}}, {"rotation", {0.1, 0.3, 0.2, 0.927}}});
    Scene scene{.render = {.size = {96, 64}, .samples = 16},
                .camera = {.position = Vec3(0, 3, 4), .lookAt = Vec3(0)},
                .sun = Sun{.azimuth = 110},
                .ground = {.enabled = true, .pattern = 0},
                .models = {{.file = gltf.write("plain.glb")}}};
    const Shot plain = shoot(scene);
    gltf.root["nodes"][0]["scale"] = {-1, 1, 1};
    scene.models[0].file = gltf.write("mirrored.glb");
    scene.sun = Sun{.azimuth = -110};
    const Shot mirrored = shoot(scene);
    double error = 0;
    for (int i = 0; i < 96 * 64; ++i)
        error += std::abs(plain.luminance(i % 96, i / 96) - mirrored.luminance(95 - (i % 96), i / 96));
    EXPECT_LT(error / (96 * 64) / plain.meanLuminance(), 0.015) << "only the sample pattern differs";
    EXPECT_GT(difference(plain, mirrored), 0.1);
}

TEST_F(ModelRendering, AnOutlineShellShowsButDoesNotShade) {
    const TriangleList ball = shapeTriangles(ShapeKind::Sphere);
    gltf.rootNode({{"mesh", gltf.mesh(gltf.primitive(ball, {{"pbrMetallicRoughness", {{"metallicFactor", 0}}}}))}});
    Scene scene = facing(gltf.write("plain.glb"));
    scene.render.size = {129, 129};
    scene.sun = Sun{.azimuth = 170, .elevation = 20};
    scene.sky.model = SkyModel::Uniform;
    const Shot plain = shoot(scene);
    gltf.rootNode(
        {{"mesh", gltf.mesh(gltf.primitive(insideOut(ball, 1.06F),
                                           {{"pbrMetallicRoughness", {{"baseColorFactor", {0, 0, 0, 1}}}}}))}});
    scene.models[0].file = gltf.write("outlined.glb");
    const Shot outlined = shoot(scene);
    EXPECT_NEAR(outlined.centreLuminance() / plain.centreLuminance(), 1, 0.005);
    EXPECT_LT(outlined.luminance(64 + 33, 64), 0.3 * plain.luminance(64 + 33, 64));
}

TEST_F(ModelRendering, AnInwardFacingRoomStillKeepsTheSunOut) {
    gltf.rootNode({{"mesh", gltf.mesh(gltf.primitive(shapeTriangles(ShapeKind::Box), Json::object()))}});
    gltf.rootNode({{"mesh", gltf.mesh(gltf.primitive(insideOut(shapeTriangles(ShapeKind::Box), 4), Json::object()))}});
    EXPECT_TRUE(loadModel(gltf.write()).surfaces.at(1).material.shadows);
}

TEST_F(ModelRendering, LittlestTokyoLosesItsShellsShadowAndNoOther) {
    const fs::path file = outsideData("scenes/LittlestTokyo.glb");
    AIRLIGHT_NEEDS(file);
    std::vector<std::string> unshadowed;
    for (const Surface& surface : loadModel(file).surfaces) {
        if (!surface.material.shadows) unshadowed.push_back(surface.name);
    }
    EXPECT_EQ(unshadowed, std::vector<std::string>{"outline"});
}

TEST_F(ModelRendering, ADracoBoxEqualsItsPlainTwin) {
    const fs::path folder = outsideData("gltf/Box");
    AIRLIGHT_NEEDS(folder);
    const auto render = [&](const char* name) {
        return shoot({.render = {.size = {64, 64}, .samples = 1},
                      .ground = {.enabled = true},
                      .models = {{.file = folder / name}}});
    };
    EXPECT_LT(difference(render("glTF-Binary/Box.glb"), render("glTF-Draco/Box.gltf")), 0.005);
}

}  // namespace
}  // namespace airlight::test
