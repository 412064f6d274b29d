// Whole spheres, pixel by pixel, against the formulas.
#include <algorithm>
#include <cmath>

#include "assets/framing.h"
#include "render/shaderlib/albedo_table.h"
#include "render/shaderlib/ggx.h"
#include "support/files.h"
#include "support/formulas.h"
#include "support/grid_files.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

constexpr int side = 97;

/// Calls `visit` with each pixel that shows the unit sphere at the origin, clear of its outline.
template <class Visit>
void forEachOnSphere(const Scene& scene, const Shot& shot, const Visit& visit) {
    const Viewpoint view = resolveCamera(scene, {}, 1);
    for (int pixel = 0; pixel < side * side; ++pixel) {
        const Ray ray = view.rayThrough(shot.screen(pixel % side, pixel / side));
        const double along = -glm::dot(ray.origin, ray.direction);
        const double miss = glm::length(ray.origin + along * ray.direction);
        if (miss < 0.98)
            visit(pixel, ray.origin + (along - std::sqrt(1 - (miss * miss))) * ray.direction, -ray.direction);
    }
}

Scene sphereScene(const Material& material) {
    Scene scene = darkScene({side, side});
    scene.camera = {.position = Vec3(0, 0, 4), .lookAt = Vec3(0), .fov = 31};
    scene.shapes = {{.kind = ShapeKind::Sphere, .size = Vec3(2), .material = material}};
    return scene;
}

double pbrOf(const Material& material, Vec3 normal, Vec3 toLight, Vec3 toEye) {
    const auto albedo = [&](double cosine) { return glm::dot(specularAlbedo(cosine, material.roughness), {0.04, 1}); };
    static const double mean = [&] {
        double sum = 0;
        for (int i = 0; i < 20; ++i) sum += albedo((i + 0.5) / 20) * (i + 0.5) / 200;
        return sum;
    }();
    const glm::dmat3 basis = basisLookingAlong(-normal);
    const glm::dmat3 upright(basis[1], basis[2], basis[0]);
    const Vec3 light = toLight * upright;
    const Vec3 eye = toEye * upright;
    if (light.y <= 0) return 0;
    const double diffuse = material.baseColor.g / pi * (1 - albedo(eye.y)) * (1 - albedo(light.y)) / (1 - mean);
    return light.y * (diffuse + specularLobe(eye, light, material.roughness, 0.04));
}

/// Luminance for each lux.
double responseOf(const Material& material, Vec3 normal, Vec3 toLight, Vec3 toEye) {
    const double cosine = glm::dot(normal, toLight);
    const auto glossy = [&](double alignment) {
        return cosine <= 0 ? 0
                           : ((material.baseColor.g * cosine) +
                              (material.specular.g * std::pow(glm::max(alignment, 0.0), material.shininess))) /
                                 pi;
    };
    switch (material.shading) {
        case Shading::Pbr: return pbrOf(material, normal, toLight, toEye);
        case Shading::HalfLambert: return material.baseColor.g / pi * std::pow((cosine + 1) / 2, material.wrapPower);
        case Shading::Phong: return glossy(glm::dot(glm::reflect(-toLight, normal), toEye));
        case Shading::BlinnPhong: return glossy(glm::dot(normal, glm::normalize(toLight + toEye)));
        default: return glossy(0);
    }
}

using ShadingModels = RenderTest;

TEST_F(ShadingModels, EachFollowsItsFormulaUnderEachLightWithShadowsOn) {
    const std::vector<Light> lights{{.kind = LightKind::Directional, .direction = {-3, -2, -2}, .intensity = 100},
                                    {.position = {-3, 2, 2}, .intensity = 1000, .range = 9},
                                    {.kind = LightKind::Spot,
                                     .position = {1, -4, 3},
                                     .direction = {-1, 4, -3},
                                     .intensity = 2000,
                                     .outerAngle = 25}};
    for (const Shading shading :
         {Shading::Lambert, Shading::HalfLambert, Shading::Phong, Shading::BlinnPhong, Shading::Pbr}) {
        const Material material{
            .shading = shading, .roughness = 0.5, .specular = Color::grey(0.6), .shininess = 24, .wrapPower = 2};
        for (const Light& light : lights) {
            Scene scene = sphereScene(material);
            scene.lights = {light};
            const Shot shot = shoot(scene);
            // Light falls to nothing at the terminator, so errors there are taken against a tenth of the peak.
            const double floor = std::ranges::max(shot.luminances()) / 10;
            double worst = 0;
            forEachOnSphere(scene, shot, [&](int pixel, Vec3 normal, Vec3 toEye) {
                const Arrival arrival = arrivalOf(light, normal);
                const double expected = arrival.lux * responseOf(material, normal, arrival.toLight, toEye);
                worst = glm::max(
                    worst, std::abs(shot.luminance(pixel % side, pixel / side) - expected) / glm::max(expected, floor));
            });
            EXPECT_LT(worst, 0.01) << "shading " << static_cast<int>(shading) << ", light "
                                   << static_cast<int>(light.kind);
        }
    }
}

TEST_F(ShadingModels, AClassicPictureIsTheTextbookShadersWithinOneCode) {
    const Scene typed = sceneFrom(R"(
        render = { classic = true, size = [97, 97], samples = 1 }
        camera = { position = [0, 0, 4], look_at = [0, 0, 0], fov = 31 }
        classic_fog = { mode = "linear", start = 2, end = 12, color = 0.75, sky = false }
        [[shape]]
        kind = "sphere"
        size = 2
        material = { ambient = [0.137, 0.42, 0.556], base_color = [0.48, 0.77, 0.46], specular = 0.8, shininess = 96 }
        [[light]]
        kind = "directional"
        direction = [0.57735, -0.57735, -0.57735]
        ambient = 0.2
        diffuse = 0.5
        specular = 0.5
        [[light]]
        position = [3, 0, 3]
        range = 3.9
        attenuation = [0.4, 0.3, 0]
        ambient = 0.1
        diffuse = [0.7, 0.3, 0.1]
        specular = 0.7
        [[light]]
        kind = "spot"
        position = [0, -2, 5]
        direction = [0, 2, -5]
        attenuation = [1, 0, 0]
        spot_exponent = 96
        ambient = 0.05
        diffuse = [0.3, 0.3, 0]
    )");
    const Material& material = typed.shapes[0].material;
    const Shot shot = shoot(typed);
    double worst = 0;
    forEachOnSphere(typed, shot, [&](int pixel, Vec3 normal, Vec3 toEye) {
        Vec3 color(0);
        for (Light light : typed.lights) {
            light.intensity = 1;
            const auto [toLight, lit, ambient] = arrivalOf(light, normal);
            // The hard range passes through some pixels.
            if (light.range && std::abs(glm::distance(light.position, normal) - *light.range) < 0.005) return;
            color += ambient * toVector(light.ambient) * toVector(*material.ambient);
            if (glm::dot(normal, toLight) <= 0) continue;
            const double highlight = std::pow(glm::max(glm::dot(glm::reflect(-toLight, normal), toEye), 0.0), 96);
            color += lit * (glm::dot(normal, toLight) * toVector(light.diffuse) * toVector(material.baseColor) +
                            highlight * toVector(light.specular) * toVector(material.specular));
        }
        color = glm::mix(color, Vec3(0.75), (glm::distance(normal, Vec3(0, 0, 4)) - 2) / 10);
        for (int i = 0; i < 3; ++i) {
            worst =
                glm::max(worst, std::abs(shot.display[(4 * pixel) + i] - std::round(255 * glm::min(color[i], 1.0))));
        }
    });
    EXPECT_LE(worst, 1);
    EXPECT_EQ(shot.display[0], 0);
}

TEST_F(ShadingModels, UnlitShowsItsColourAtAnyExposure) {
    Scene scene = sphereScene({.shading = Shading::Unlit, .baseColor = Color::grey(0.4)});
    scene.exposure = {.toneMap = ToneMap::None, .bloom = 0};
    scene.sky.model = SkyModel::Uniform;
    for (const std::optional<double> ev100 : {std::optional<double>(), {3.0}, {15.0}}) {
        scene.exposure.ev100 = ev100;
        EXPECT_NEAR(shoot(scene).display[(4 * (side * side / 2)) + 1], 255 * srgbFromLinear(0.4), 1.5);
    }
    scene.shapes[0].material.luminance = 50;
    EXPECT_NEAR(shoot(scene).centreLuminance(), 20, 1e-3);
}

TEST_F(ShadingModels, ReflectMixesInTheSky) {
    Scene scene = sphereScene({.shading = Shading::Phong, .baseColor = Color::grey(0.2), .reflect = Color::grey(0.5)});
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    EXPECT_NEAR(shoot(scene).centreLuminance(), 60, 0.5);
}

TEST_F(ShadingModels, AShapeTakesATextureAndRepeatsIt) {
    const ScratchFolder folder;
    Scene scene = darkScene({8, 8});
    scene.camera = {.position = Vec3(0, 1, 0), .lookAt = Vec3(0), .projection = Projection::Orthographic, .height = 1};
    const Material paper{.shading = Shading::Unlit,
                         .baseColor = {},
                         .luminance = 1,
                         .texture = writePng16(folder / "t.png", {4, 2}, {65535, 0, 0, 0, 0, 0, 0, 0}),
                         .textureScale = {2, 4}};
    scene.shapes = {{.kind = ShapeKind::Plane, .material = paper}};
    const Shot shot = shoot(scene);
    for (int pixel = 0; pixel < 64; ++pixel)
        EXPECT_NEAR(shot.luminance(pixel % 8, pixel / 8), pixel % 4 == 0 && pixel / 8 % 2 == 0 ? 1 : 0, 0.01) << pixel;
}

}  // namespace
}  // namespace airlight::test
