#include <algorithm>
#include <cmath>

#include "support/rendering.h"

namespace airlight::test {
namespace {

Material flat(double luminance, double opacity = 1, std::optional<Blend> blend = {}) {
    return {.shading = Shading::Unlit, .baseColor = {}, .luminance = luminance, .opacity = opacity, .blend = blend};
}

/// It faces the camera, unless it is turned.
Shape pane(double distance, const Material& material, double turn = 0) {
    return {.kind = ShapeKind::Plane,
            .position = {0, 0, -distance},
            .rotation = {90, turn, 0},
            .size = Vec3(distance),
            .material = material};
}

class Blending : public RenderTest {
protected:
    double seen(std::vector<Shape> shapes) {
        scene.shapes = std::move(shapes);
        return shoot(scene).centreLuminance();
    }

    Scene scene = darkScene();
};

TEST_F(Blending, SurfacesAreSortedInEachPixel) {
    EXPECT_NEAR(seen({pane(3, flat(40, 0.5)), pane(9, flat(8)), pane(2, flat(100, 0.25)), pane(12, flat(1000, 0.5))}),
                25 + (0.75 * (20 + 4)), 1e-3);
    scene.shapes = {pane(4, flat(100, 0.5), 30), pane(4, flat(0, 0.5), -30)};
    const Shot crossed = shoot(scene);
    EXPECT_NEAR(crossed.luminance(27, 18), 50, 1e-3);
    EXPECT_NEAR(crossed.luminance(37, 18), 25, 1e-3);
    EXPECT_NEAR(crossed.radiance[(4 * ((18 * 65) + 27)) + 3], 0.75, 1e-5);
}

TEST_F(Blending, AdditiveAddsAndAMaskCuts) {
    EXPECT_NEAR(seen({pane(2, flat(10, 0.5, Blend::Additive)), pane(3, flat(7))}), 12, 1e-3);
    EXPECT_NEAR(seen({pane(2, flat(10, 0.4, Blend::Mask)), pane(3, flat(7))}), 7, 1e-3);
    EXPECT_NEAR(seen({pane(2, flat(10, 0.6, Blend::Mask)), pane(3, flat(7))}), 10, 1e-3);
    EXPECT_NEAR(seen({pane(2, flat(10, 0.1, Blend::Opaque)), pane(3, flat(7))}), 10, 1e-3);
}

TEST_F(Blending, AStackPastTheLayersIsRightOnAverage) {
    scene.render = {.size = {33, 33}, .quality = Quality::Draft, .samples = 16};
    scene.camera.fov = 20;
    for (int i = 0; i < 12; ++i) scene.shapes.push_back(pane(2 + i, flat(100, 0.1)));
    EXPECT_NEAR(shoot(scene).meanLuminance(), 100 * (1 - std::pow(0.9, 12)), 1);
}

TEST_F(Blending, WhatAddsNothingLeavesWhiteFogAsItIs) {
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    scene.fogs = {{.visibility = 20}};
    scene.classicFog = ClassicFog{.density = 0.05};
    scene.shapes = {pane(10, flat(1))};
    const Shot without = shoot(scene);
    scene.shapes.push_back(pane(5, flat(0, 1, Blend::Additive)));
    scene.shapes.push_back(pane(6, {.opacity = 0}));
    EXPECT_LT(difference(without, shoot(scene)), 1e-3);
}

TEST_F(Blending, ASurfaceIsFoggedAtItsOwnDistanceInEveryProjection) {
    scene.render.indirect = false;
    scene.fogs = {{.extinction = 0.1, .albedo = Color::grey(0), .emission = Color::grey(10), .height = 100}};
    scene.shapes = {pane(4, flat(100, 0.5)), pane(20, flat(50))};
    const auto fogged = [](double luminance, double distance) {
        return glm::mix(10.0, luminance, std::exp(-0.1 * distance));
    };
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic, Projection::Equirect}) {
        scene.camera.projection = projection;
        const Shot shot = shoot(scene);
        EXPECT_NEAR(shot.centreLuminance(), (fogged(100, 4) + fogged(50, 20)) / 2, 0.1);
        EXPECT_NEAR(shot.centre(shot.transmittance).g, 0.5 * std::exp(-2), 1e-3);
        EXPECT_NEAR(((shot.centre(shot.surface) * shot.centre(shot.transmittance)) + shot.centre(shot.inscatter)).g,
                    shot.centre(shot.radiance).g, 1e-3);
    }
}

TEST_F(Blending, PanesPassEachKindOfLightToSurfacesAndFog) {
    const Material smoked{.opacity = 0.7};
    const Material stained{.baseColor = {1, 0.5, 0}, .roughness = 0, .transmission = 1};
    scene.render.indirect = false;
    scene.ground = {.enabled = true, .height = 0, .material = {.shading = Shading::Lambert}};
    for (const Light& light : {Light{.kind = LightKind::Directional}, Light{.position = {0, 8, 0}}}) {
        for (const bool inFog : {false, true}) {
            scene.lights = {light};
            scene.camera = {.position = Vec3(0, 1, 6), .lookAt = Vec3(0, inFog ? 1 : 0, 0), .fov = 20};
            scene.fogs.assign(inFog ? 1 : 0,
                              {.kind = FogKind::Volume, .extinction = 0.01, .position = {0, 1, 0}, .size = Vec3(1)});
            const auto under = [&](const Material& material) {
                scene.shapes = {
                    {.kind = ShapeKind::Plane, .position = {0, 4, 0}, .size = Vec3(6), .material = material}};
                const Shot shot = shoot(scene);
                return shot.centre(inFog ? shot.inscatter : shot.radiance);
            };
            const Vec3 open = under({.shadows = false});
            EXPECT_LT(glm::distance(under(smoked) / open, Vec3(0.3)), 0.01);
            EXPECT_LT(glm::distance(under(stained) / open, 0.923 * Vec3(1, 0.5, 0)), 0.01);
        }
    }
}

TEST_F(Blending, APaneDoesNotShadeItself) {
    for (const Light& light :
         {Light{.kind = LightKind::Directional, .direction = {3, -1, -1}}, Light{.position = {-3, 1, -3}}}) {
        scene.lights = {light};
        const double solid = seen({pane(4, {.shading = Shading::Lambert})});
        EXPECT_NEAR(seen({pane(4, {.shading = Shading::Lambert, .opacity = 0.5})}) / solid, 0.5, 0.005);
    }
}

TEST_F(Blending, GlassShowsWhatIsBehindAndMakesNoLight) {
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(100)};
    const Material glass{.baseColor = {}, .roughness = 0, .transmission = 1};
    EXPECT_NEAR(seen({pane(2, glass)}), 100, 0.3);
    EXPECT_NEAR(seen({pane(2, glass), pane(3, flat(0))}), 7.7, 0.3);
}

TEST_F(Blending, AClassicPictureClampsBeforeItBlends) {
    scene.render.classic = true;
    EXPECT_NEAR(seen({pane(2, flat(2, 0.25)), pane(3, flat(0))}), 0.25, 1e-4);
    EXPECT_NEAR(seen({pane(2, flat(0, 0.25)), pane(3, flat(2))}), 0.75, 1e-4);
}

using RasterStates = Blending;

TEST_F(RasterStates, CullAndWindingChooseTheFaces) {
    const auto shows = [&](Cull cull, Winding winding) {
        Shape shape = pane(2, flat(1));
        shape.material.cull = cull;
        shape.material.winding = winding;
        return seen({shape}) > 0;
    };
    EXPECT_TRUE(shows(Cull::Back, Winding::Anticlockwise));
    EXPECT_FALSE(shows(Cull::Front, Winding::Anticlockwise));
    EXPECT_FALSE(shows(Cull::Back, Winding::Clockwise));
    EXPECT_TRUE(shows(Cull::Front, Winding::Clockwise));
    EXPECT_TRUE(shows(Cull::None, Winding::Clockwise));
}

TEST_F(RasterStates, DepthBiasSettlesWhichIsOnTop) {
    for (const double bias : {5e-4, -5e-4}) {
        Shape decal = pane(5, flat(2));
        decal.material.depthBias = bias;
        EXPECT_NEAR(seen({pane(5, flat(1)), decal}), bias > 0 ? 2 : 1, 1e-4);
    }
}

TEST_F(RasterStates, AWireframeShowsOnlyEdges) {
    scene.shapes = {pane(2, flat(1))};
    const double solid = shoot(scene).meanLuminance();
    scene.shapes[0].material.wireframe = true;
    // Four sides and a diagonal, of a square 32 pixels wide.
    EXPECT_NEAR(shoot(scene).meanLuminance() / solid, 5.0 / 32, 0.02);
}

}  // namespace
}  // namespace airlight::test
