#include <airlight/renderer.h>

#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "core/failure.h"
#include "dropins/quadrature.h"

namespace airlight::test {
namespace {

constexpr Size pictureSize{37, 21};  // Not whole groups, and with a middle row.
constexpr float infinitelyFar = std::numeric_limits<float>::infinity();

constexpr dropin::ClassicFog valleyFog{.up = {0, 1, 0},
                                       .height = 2,
                                       .color = {0.6F, 0.7F, 0.9F},
                                       .density = 0.008F,
                                       .linearStart = 20,
                                       .linearEnd = 250,
                                       .startDistance = 5,
                                       .heightDensity = 0.05F,
                                       .mode = dropin::FogMode::Exp};

struct Convention {
    const char* name;
    bool negativeViewport;
    int clipYDown, bottomRowFirst;
};

constexpr std::array<Convention, 4> conventions{{{"Vulkan", false, 1, 0},
                                                 {"Direct3D", true, 0, 0},
                                                 {"OpenGL", false, 0, 1},
                                                 {"Direct3D under a flipped projection", true, 1, 1}}};

dropin::Frustum frustumLooking(Vec3 from, Vec3 toward, Vec3 roughlyUp = {0, 1, 0}) {
    const Vec3 forward = glm::normalize(toward - from);
    const Vec3 right = glm::normalize(glm::cross(forward, roughlyUp));
    return {.position = narrow(from),
            .right = narrow(right),
            .up = narrow(glm::cross(right, forward)),
            .forward = narrow(forward),
            .halfWidth = static_cast<float>(pictureSize.width) / pictureSize.height,
            .halfHeight = 1,
            .nearPlane = 1,
            .farPlane = infinitelyFar,
            .reversedDepth = true};
}

/// What a projection matrix leaves in the depth buffer.
float storedDepth(const dropin::Frustum& view, double z) {
    const double n = view.nearPlane;
    const double f = view.farPlane;
    const double depth = view.orthographic ? (z - n) / (f - n) : (1 - (n / z)) / (1 - (n / f));
    return static_cast<float>(view.reversedDepth ? 1 - std::min(depth, 1.0) : std::min(depth, 1.0));
}

/// Where a pixel's ray is at view depth z.
Vec3 unproject(const dropin::Frustum& view, int column, int rowFromTop, double z) {
    const double x = view.shiftRight + (view.halfWidth * (((2.0 * column + 1) / pictureSize.width) - 1));
    const double y = view.shiftUp + (view.halfHeight * (1 - ((2.0 * rowFromTop + 1) / pictureSize.height)));
    const Vec3 aside = (x * wide(view.right)) + (y * wide(view.up));
    return wide(view.position) + (z * wide(view.forward)) + (aside * (view.orthographic ? 1 : z));
}

struct FoggedPicture {
    PassInput input;
    std::vector<glm::dvec4> expected;
};

/// Random colours at random depths, a fifth of them sky.
FoggedPicture randomPicture(const dropin::Frustum& view, const dropin::ClassicFog& fog, float skyDistance,
                            const Convention& convention = conventions[0]) {
    FoggedPicture picture{{.constants = {cornerRays(view), depthDecoding(view), fog, skyDistance, convention.clipYDown,
                                         convention.bottomRowFirst},
                           .size = pictureSize,
                           .negativeViewport = convention.negativeViewport}};
    Dice dice;
    for (int i = 0; i < pictureSize.width * pictureSize.height; ++i) {
        const int row = i / pictureSize.width;
        const auto at = [&](double z) {
            return unproject(view, i % pictureSize.width,
                             convention.bottomRowFirst != 0 ? pictureSize.height - 1 - row : row, z);
        };
        const bool sky = dice.below(5) == 0;
        const double z = sky ? skyDistance / glm::distance(at(0), at(1)) : dice.between(2, 120);
        const Vec3 color = wide(dice.point(0, 1));
        const float alpha = dice.between(0, 1);
        const double surviving = sky && skyDistance == 0 ? 1 : survivingShare(fog, at(0), at(z), z);
        picture.input.color.emplace_back(color, alpha);
        picture.input.depth.push_back(storedDepth(view, sky ? 1e300 : z));
        picture.expected.emplace_back(glm::mix(wide(fog.color), color, surviving), alpha);
    }
    return picture;
}

template <class Texel>
double largestGap(const Texels& first, const std::vector<Texel>& second) {
    double largest = 0;
    for (std::size_t i = 0; i < first.size(); ++i) largest = std::max(largest, gap(first[i], second.at(i)));
    return largest;
}

class FullscreenFog : public DropInTest {
protected:
    void expectAllWaysAgree(const FoggedPicture& picture) {
        const Texels triangle = fogPass(picture.input, Coverage::Triangle);
        expectWithin("formula", largestGap(triangle, picture.expected), 2e-5);
        expectWithin("quad", largestGap(triangle, fogPass(picture.input, Coverage::Quad)), 1e-5);
        expectWithin("compute", largestGap(triangle, fogPass(picture.input, Coverage::Compute)), 1e-5);
    }

    void expectWithin(const std::string& other, double error, double tolerance) {
        EXPECT_LT(error, tolerance) << "the triangle against " << other;
        worst_[other] = std::max(worst_[other], error);
        RecordProperty(other, testing::PrintToString(worst_[other]));
    }

    dropin::Frustum view = frustumLooking({3, 6, -2}, {-20, 1, -40}, {0.3, 1, 0});
    dropin::ClassicFog fog = valleyFog;

private:
    std::map<std::string, double> worst_;
};

TEST_P(FullscreenFog, TriangleQuadAndComputeMatchTheFormulaWhicheverWayYRuns) {
    view.shiftRight = 0.2F;
    view.shiftUp = -0.1F;
    for (const Convention& convention : conventions) {
        SCOPED_TRACE(convention.name);
        expectAllWaysAgree(randomPicture(view, fog, 200, convention));
    }
}

TEST_P(FullscreenFog, ReadsEitherDepthDirectionAndEveryProjection) {
    for (const bool reversed : {false, true}) {
        SCOPED_TRACE(reversed ? "reversed" : "forward");
        dropin::Frustum camera = view;
        camera.reversedDepth = reversed;
        expectAllWaysAgree(randomPicture(camera, fog, 200));
        camera.farPlane = 150;
        expectAllWaysAgree(randomPicture(camera, fog, 200));
        camera.orthographic = true;
        camera.halfWidth = 35;
        camera.halfHeight = 20;
        expectAllWaysAgree(randomPicture(camera, fog, 200));
    }
}

TEST_P(FullscreenFog, FollowsEveryModeAndMeasureFromALevelCameraOnThePlane) {
    view = frustumLooking({0, fog.height, 0}, {0, fog.height, -1});
    for (int choice = 0; choice < 12; ++choice) {
        SCOPED_TRACE(choice);
        fog.mode = static_cast<dropin::FogMode>(choice / 3);
        fog.measure = static_cast<dropin::FogMeasure>(choice % 3);
        expectAllWaysAgree(randomPicture(view, fog, choice % 2 == 0 ? 0 : 200));
    }
}

/// A glowing floor and two boxes under a black sky.
Scene boxesSeenFrom(Vec3 position, Vec3 lookAt) {
    const auto box = [](Vec3 centre, Vec3 size, Color glow) {
        return Shape{ShapeKind::Box,
                     centre,
                     Vec3(0),
                     size,
                     {.shading = Shading::Lambert, .baseColor = Color::grey(0), .emission = glow}};
    };
    Scene scene{.render = {.size = pictureSize, .quality = Quality::Draft, .samples = 1},
                .camera = {.position = position, .lookAt = lookAt, .fov = 90},
                .sun = Sun{.illuminance = 0, .color = Color{}},
                .sky = {.model = SkyModel::None}};
    scene.shapes = {box({0, -5, 0}, {300, 1, 300}, {0.1, 0.4, 0.1}), box({-25, 5, -30}, {20, 30, 10}, {1, 0.2, 0.1}),
                    box({20, 0, -70}, {40, 40, 10}, {0.2, 0.3, 1})};
    return scene;
}

using DropInPass = DropInRig;

TEST_F(DropInPass, EqualsAirlightsOwnClassicFogOnTheSameDepth) {
    const Vec3 position(3, 6, -2);
    const Vec3 lookAt(-5, 1, -40);
    const dropin::Frustum view = frustumLooking(position, lookAt);
    dropin::ClassicFog fog = valleyFog;
    Scene scene = boxesSeenFrom(position, lookAt);
    Renderer renderer = unwrap(Renderer::create({}));
    const auto texelsOf = [](const Picture& picture) {
        Texels texels;
        for (std::size_t i = 0; i < picture.radiance.size(); i += 4)
            texels.push_back(glm::make_vec4(&picture.radiance[i]));
        return texels;
    };

    // Fog of no density gives the clear picture from the same pipelines.
    scene.classicFog = ClassicFog{.density = 0, .luminance = 1};
    const Picture clear = unwrap(renderer.render(scene, PictureContent::Layers));
    PassInput input{.size = pictureSize, .color = texelsOf(clear)};
    for (const float z : clear.depth) input.depth.push_back(storedDepth(view, std::min<double>(z, 1e300)));

    double worst = 0;
    for (const auto& [ownMode, mode] : {std::pair{ClassicFogMode::Linear, dropin::FogMode::Linear},
                                        {ClassicFogMode::Exp, dropin::FogMode::Exp},
                                        {ClassicFogMode::Exp2, dropin::FogMode::Exp2}}) {
        const bool radial = mode != dropin::FogMode::Linear;
        const bool sky = mode != dropin::FogMode::Exp2;
        fog.mode = mode;
        fog.measure = radial ? dropin::FogMeasure::Radial : dropin::FogMeasure::ViewDepth;
        input.constants = {cornerRays(view), depthDecoding(view), fog, sky ? 200e3F : 0, 1};
        scene.classicFog = ClassicFog{.mode = ownMode,
                                      .density = fog.density,
                                      .start = fog.linearStart,
                                      .end = fog.linearEnd,
                                      .color = {fog.color.x, fog.color.y, fog.color.z},
                                      .luminance = 1,
                                      .radial = radial,
                                      .startDistance = fog.startDistance,
                                      .height = fog.height,
                                      .heightDensity = fog.heightDensity,
                                      .sky = sky};
        const Texels own = texelsOf(unwrap(renderer.render(scene, PictureContent::Layers)));
        EXPECT_GT(largestGap(input.color, own), 0.3);
        for (const char* each : {"glsl", "hlsl"}) {
            language = each;
            worst = std::max(worst, largestGap(fogPass(input, Coverage::Triangle), own));
        }
    }
    EXPECT_LT(worst, 2e-5);
    RecordProperty("worst", testing::PrintToString(worst));
}

AIRLIGHT_IN_BOTH_LANGUAGES(FullscreenFog);

}  // namespace
}  // namespace airlight::test
