#include <algorithm>
#include <cmath>

#include "render/shaderlib/albedo_table.h"
#include "render/shaderlib/ggx.h"
#include "support/formulas.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

class ShadingTest : public RenderTest {
protected:
    /// The centre pixel sees the origin of a floor, from `toEye`.
    double floorLuminance(const Material& material, const Light& light, Vec3 toEye = {0, 1, 0}) {
        Scene scene = darkScene();
        scene.render.indirect = false;
        scene.camera = {.position = toEye, .lookAt = Vec3(0)};
        scene.shapes = {{.kind = ShapeKind::Plane, .size = Vec3(4), .material = material}};
        scene.lights = {light};
        return shoot(scene).centreLuminance();
    }

    double lux(const Light& light) {
        return pi * floorLuminance({.shading = Shading::Lambert, .baseColor = Color{}}, light);
    }
};

TEST(AlbedoTable, MatchesDirectIntegration) {
    for (const double roughness : {0.4, 0.7, 1.0}) {
        for (const double cosine : {0.15, 0.5, 0.95}) {
            const glm::dvec2 albedo = specularAlbedo(cosine, roughness);
            EXPECT_NEAR((0.5 * albedo.x) + albedo.y, integratedAlbedo(cosine, roughness, 0.5), 0.005);
        }
    }
}

TEST_F(ShadingTest, LampsFollowTheInverseSquareLawAndTheirWindow) {
    EXPECT_NEAR(lux({.position = {3, 4, 0}, .intensity = 500}), 500 / 25.0 * 0.8, 0.01);
    EXPECT_NEAR(lux({.position = {0, 2, 0}, .lumens = 400 * pi}), 25, 0.01);
    EXPECT_NEAR(lux({.position = {0, 2, 0}, .intensity = 100, .temperature = 2700}), 25, 0.01);
    EXPECT_NEAR(lux({.position = {0, 2, 0}, .intensity = 100, .range = 3}), 25 * (1 - std::pow(2.0 / 3, 4)), 0.01);
    EXPECT_NEAR(lux({.kind = LightKind::Directional, .direction = {3, -4, 0}, .intensity = 50}), 40, 0.01);
}

TEST_F(ShadingTest, ASpotFadesBetweenItsAngles) {
    Light spot{.kind = LightKind::Spot, .position = {3, 4, 0}, .intensity = 500, .innerAngle = 20, .outerAngle = 50};
    const double along =
        (0.8 - std::cos(glm::radians(50.0))) / (std::cos(glm::radians(20.0)) - std::cos(glm::radians(50.0)));
    EXPECT_NEAR(lux(spot), 16 * along * along, 0.01);
    spot.outerAngle = 30;
    EXPECT_EQ(lux(spot), 0);
}

TEST_F(ShadingTest, AnyNumberOfParallelLightsAddUp) {
    Scene scene = darkScene();
    scene.camera = {.position = Vec3(0, 1, 0), .lookAt = Vec3(0)};
    scene.ground = {.enabled = true, .material = {.shading = Shading::Lambert, .baseColor = Color{}}};
    scene.lights.assign(7, {.kind = LightKind::Directional, .intensity = 10});
    EXPECT_NEAR(shoot(scene).centreLuminance(), 70 / pi, 0.01);
}

TEST_F(ShadingTest, PbrIsTheSpecularLobeOverWeightedDiffuse) {
    const Vec3 toEye = directionOf({0, 40});
    for (const double roughness : {0.4, 0.9}) {
        double meanAlbedo = 0;
        double meanKept = 0;
        for (int i = 0; i < 20; ++i) meanKept += integratedAlbedo((i + 0.5) / 20, roughness, 1) * (i + 0.5) / 200;
        for (int i = 0; i < 20; ++i) meanAlbedo += integratedAlbedo((i + 0.5) / 20, roughness, 0.04) * (i + 0.5) / 200;
        for (const Vec3 toLight : {directionOf({180, 45}), directionOf({70, 15}), directionOf({10, 80})}) {
            const Light light{.position = 2.0 * toLight, .intensity = 400};
            const double diffuse = 0.6 / pi * (1 - integratedAlbedo(toEye.y, roughness, 0.04)) *
                                   (1 - integratedAlbedo(toLight.y, roughness, 0.04)) / (1 - meanAlbedo);
            // What leaves a metal after meeting several facets (Kulla and Conty 2017).
            const double fresnel = ((20 * 0.6) + 1) / 21;
            const double again = (1 - integratedAlbedo(toEye.y, roughness, 1)) *
                                 (1 - integratedAlbedo(toLight.y, roughness, 1)) / (pi * (1 - meanKept)) * fresnel *
                                 fresnel * meanKept / (1 - (fresnel * (1 - meanKept)));
            const Material plastic{.baseColor = Color::grey(0.6), .roughness = roughness};
            const Material metal{.baseColor = Color::grey(0.6), .metallic = 1, .roughness = roughness};
            EXPECT_NEAR(floorLuminance(plastic, light, toEye) /
                            (100 * toLight.y * (diffuse + specularLobe(toEye, toLight, roughness, 0.04))),
                        1, 0.01);
            EXPECT_NEAR(floorLuminance(metal, light, toEye) /
                            (100 * toLight.y * (again + specularLobe(toEye, toLight, roughness, 0.6))),
                        1, 0.01);
        }
    }
}

TEST_F(ShadingTest, AWhiteSphereVanishesUnderAUniformSky) {
    Scene scene = darkScene();
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    for (const Material& white : std::vector<Material>{{.shading = Shading::Lambert, .baseColor = {}},
                                                       {.baseColor = {}, .roughness = 0.1},
                                                       {.baseColor = {}, .roughness = 0.8},
                                                       {.baseColor = {}, .metallic = 1, .roughness = 0}}) {
        scene.shapes = {{.kind = ShapeKind::Sphere, .position = {0, 0, -1.2}, .material = white}};
        scene.render = {.size = scene.render.size, .quality = Quality::Realtime, .samples = 1};
        const auto [darkest, brightest] = std::ranges::minmax(shoot(scene).luminances());
        EXPECT_GT(darkest, 99);
        EXPECT_LT(brightest, 100.3);
        scene.render = {.size = scene.render.size};
        EXPECT_NEAR(shoot(scene).meanLuminance(), 100, 0.2);
    }
}

TEST_F(ShadingTest, AMirrorShowsTheSky) {
    Scene scene{.render = {.size = {9, 9}, .samples = 1},
                .camera = {.position = Vec3(0, 1, 0), .lookAt = Vec3(0, 2, -2)}};
    const double sky = shoot(scene).centreLuminance();
    scene.camera.lookAt = Vec3(0, 0, -2);
    scene.ground = {.enabled = true, .material = {.baseColor = {}, .metallic = 1, .roughness = 0}};
    EXPECT_NEAR(shoot(scene).centreLuminance() / sky, 1, 0.03);
}

TEST_F(ShadingTest, AWallHidesSkyFromTheFloorAtItsFoot) {
    Scene scene = darkScene({160, 160});
    scene.render.indirect = false;
    scene.render.samples = 4;
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    scene.camera = {.position = Vec3(0, 3, 3), .lookAt = Vec3(0)};
    scene.ground = {.enabled = true, .height = 0, .material = {.shading = Shading::Lambert, .baseColor = {}}};
    scene.shapes = {{.position = {0, 5, -0.55}, .size = {40, 10, 1}}};
    const Shot shot = shoot(scene);
    EXPECT_NEAR(shot.luminance(80, 81), 50, 15);
}

}  // namespace
}  // namespace airlight::test
