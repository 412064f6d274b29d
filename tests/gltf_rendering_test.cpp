#include <algorithm>

#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class GltfRendering : public RenderTest {
protected:
    Shot picture(const fs::path& file, int side) {
        Scene scene{.render = {.size = {side, side}, .samples = 1}, .sun = Sun{}, .models = {{.file = file}}};
        scene.sky.model = SkyModel::Uniform;
        scene.render.indirect = false;
        return shoot(scene);
    }

    const fs::path folder = outsideData("gltf");
};

TEST_F(GltfRendering, EveryModelShowsAndEachVariantLooksLikeItsPlainTwin) {
    AIRLIGHT_NEEDS(folder);
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
        if (file.extension() != ".gltf" && file.extension() != ".glb") continue;
        SCOPED_TRACE(file);
        const Shot shot = picture(file, 48);
        EXPECT_TRUE(shot.finiteAndNonNegative());
        EXPECT_TRUE(std::ranges::any_of(shot.depth, [](float depth) { return std::isfinite(depth); }));
        const std::string variant = file.parent_path().filename();
        if (variant != "glTF-Draco" && variant != "glTF-Quantized" && variant != "glTF-Meshopt" &&
            variant != "glTF-WebP")
            continue;
        const fs::path twin = file.parent_path().replace_filename("glTF-Binary") / file.stem().concat(".glb");
        EXPECT_LT(difference(picture(twin, 48), shot), 0.01);
    }
}

TEST_F(GltfRendering, AVariantSwapsMaterials) {
    GltfBuilder gltf;
    const auto glowing = [](double luminance) {
        return Json{{"emissiveFactor", {luminance, luminance, luminance}},
                    {"pbrMetallicRoughness", {{"baseColorFactor", {0, 0, 0, 1}}}}};
    };
    Json square = gltf.square(glowing(0.25));
    square["extensions"]["KHR_materials_variants"]["mappings"] = {
        {{"material", gltf.add("materials", glowing(1))}, {"variants", {1}}}};
    gltf.root["extensions"]["KHR_materials_variants"]["variants"] = {{{"name", "Off"}}, {{"name", "On"}}};
    gltf.rootNode({{"mesh", gltf.mesh(square)}});
    Scene scene = darkScene({9, 9});
    scene.models = {{.file = gltf.write(), .position = {0, 0, -2}}};
    const double plain = shoot(scene).centreLuminance();
    scene.models[0].variant = "On";
    EXPECT_NEAR(shoot(scene).centreLuminance() / plain, 4, 1e-3);
    scene.models[0].variant = "Dim";
    EXPECT_NE(renderer.render(scene).error().message.find("Dim"), std::string::npos);
}

TEST_F(GltfRendering, DerivedTangentsAgreeWithAnExportersWhereUvsAreMirrored) {
    const fs::path file = folder / "NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb";
    AIRLIGHT_NEEDS(file);
    std::string bytes = contentsOf(file);
    bytes.at(bytes.find("TANGENT")) = '_';
    const ScratchFolder scratch;
    const Shot given = picture(file, 128);
    const Shot derived = picture(scratch.write("derived.glb", bytes), 128);
    double worst = 0;
    for (int i = 0; i < 128 * 128; ++i) {
        worst = std::max(worst, glm::distance(given.at(given.normal, i % 128, i / 128),
                                              derived.at(derived.normal, i % 128, i / 128)));
    }
    EXPECT_LT(worst, 0.05);
}

TEST_F(GltfRendering, SurveyCoordinatesKeepTheirMillimetres) {
    GltfBuilder gltf;
    const Vec3 site(500'000.123, 40, -5'400'000.456);
    const int mesh = gltf.mesh(gltf.square(Json::object()));
    gltf.rootNode({{"mesh", mesh}, {"translation", {site.x - 1, site.y, site.z}}});
    gltf.rootNode({{"mesh", mesh}, {"translation", {site.x + 1, site.y, site.z + 0.001}}});
    Scene scene = darkScene({16, 16});
    scene.camera = {
        .position = site + Vec3(0, 0, 1), .lookAt = site, .projection = Projection::Orthographic, .height = 0.004};
    scene.models = {{.file = gltf.write()}};
    const Shot shot = shoot(scene);
    EXPECT_NEAR(shot.at(shot.depth, 7, 8).x, 1, 1e-4);
    EXPECT_NEAR(shot.at(shot.depth, 8, 8).x, 0.999, 1e-4);
}

}  // namespace
}  // namespace airlight::test
