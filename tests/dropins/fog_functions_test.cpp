#include <cmath>

#include "dropins/quadrature.h"

namespace airlight::test {
namespace {

/// As in probes/fogs.glsl.
struct FogCase {
    dropin::HalfSpaceFog halfSpace{};
    dropin::HeightFog height{};
    dropin::ClassicFog classic{};
    dropin::Float3 eye{};
    float viewDepth = 0;
    dropin::Float3 target{};
    float sceneGrey = 0.5;
};

/// Every fog has an extinction of 0.01 and its plane at y = 0. The target is 100 m away over the ground.
FogCase rayBetween(float eyeHeight, float targetHeight, float ramp = 0, float scaleHeight = 30) {
    constexpr dropin::Float3 up{0, 1, 0};
    constexpr dropin::Float3 color{0.2F, 0.7F, 0.9F};
    return {{.up = up, .color = color, .extinction = 0.01F, .ramp = ramp},
            {.up = up, .color = color, .extinction = 0.01F, .scaleHeight = scaleHeight},
            {.up = up, .color = color, .density = 0.01F, .heightDensity = 0.1F, .mode = dropin::FogMode::Exp},
            {0, eyeHeight, 0},
            100,
            {0, targetHeight, -100}};
}

FogCase randomFogCase(Dice& dice) {
    FogCase c{{dice.direction(), dice.between(-30, 30), dice.point(0, 1), dice.between(0, 0.02F),
               dice.below(2) == 0 ? 0 : dice.between(10, 80)},
              {dice.direction(), dice.between(-30, 30), dice.point(0, 1), dice.between(0, 0.02F),
               std::pow(10.0F, dice.between(0, 4))},
              {dice.direction(), dice.between(-30, 30), dice.point(0, 1), dice.between(0, 0.02F), dice.between(0, 60),
               dice.between(100, 300), dice.between(0, 40), dice.between(0, 0.05F),
               static_cast<dropin::FogMode>(dice.below(4)), static_cast<dropin::FogMeasure>(dice.below(3))}};
    c.eye = dice.point(-80, 80);
    c.target = dice.point(-80, 80);
    c.viewDepth = dice.between(0, 150);
    return c;
}

class FogFunctions : public DropInTest {
protected:
    /// Alpha holds an optical depth, except that classic fog's holds the surviving share.
    struct Answer {
        glm::vec4 halfSpace, height, classic;
    };

    Answer answerTo(const FogCase& c) {
        const Texels answers = probeEach<FogCase>("fogs", {c}, 3);
        return {answers[0], answers[1], answers[2]};
    }

    void expectQuadrature(const std::vector<FogCase>& cases) {
        const Texels answers = probeEach("fogs", cases, 3);
        double worst = 0;
        for (std::size_t i = 0; i < cases.size(); ++i) {
            const FogCase& c = cases[i];
            const auto check = [&](int column, dropin::Float3 color, double surviving, double alpha) {
                const glm::dvec4 expected(glm::mix(wide(color), Vec3(c.sceneGrey), surviving), alpha);
                const double error = gap(answers[(3 * i) + column], expected) / std::max(alpha, 1.0);
                EXPECT_LT(error, 2e-5) << "case " << i << ", fog " << column;
                worst = std::max(worst, error);
            };
            const double halfSpace = opticalDepth(c.halfSpace, wide(c.eye), wide(c.target));
            const double height = opticalDepth(c.height, wide(c.eye), wide(c.target));
            const double classic = survivingShare(c.classic, wide(c.eye), wide(c.target), c.viewDepth);
            check(0, c.halfSpace.color, std::exp(-halfSpace), halfSpace);
            check(1, c.height.color, std::exp(-height), height);
            check(2, c.classic.color, classic, classic);
        }
        RecordProperty("worst", testing::PrintToString(worst));
    }
};

TEST_P(FogFunctions, MatchQuadratureOnRandomRays) {
    Dice dice;
    std::vector<FogCase> cases;
    for (int i = 0; i < 1024; ++i) cases.push_back(randomFogCase(dice));
    expectQuadrature(cases);
}

TEST_P(FogFunctions, MatchQuadratureOnLevelGrazingAndPlungingRays) {
    constexpr std::array heights{-20.0F, -1e-3F, -1e-20F, 0.0F,  1e-20F,  1e-6F,
                                 1e-3F,  2.99F,  3.01F,   20.0F, 20.001F, 1e4F};
    std::vector<FogCase> cases;
    for (const float eye : heights) {
        for (const float target : heights) {
            cases.push_back(rayBetween(eye, target));
            cases.push_back(rayBetween(eye, target, 10, 1e9F));
            cases.push_back(rayBetween(eye, target, 10, 0.5F));
            cases.push_back(rayBetween(eye, target, 0, 0));
        }
    }
    expectQuadrature(cases);
}

TEST_P(FogFunctions, ALevelRayInFogHasAnOpticalDepthOfOneAndThePlaneIsOutside) {
    const Answer inside = answerTo(rayBetween(-5, -5));
    EXPECT_NEAR(inside.halfSpace.a, 1, 1e-6);
    EXPECT_NEAR(inside.height.a, 1, 1e-6);
    EXPECT_NEAR(inside.classic.a, std::exp(-1.5), 1e-6);
    EXPECT_NEAR(answerTo(rayBetween(50, 50, 0, 1e9F)).height.a, 1, 1e-6);

    const Answer onThePlane = answerTo(rayBetween(0, 0));
    EXPECT_EQ(onThePlane.halfSpace.a, 0);
    EXPECT_NEAR(onThePlane.height.a, 1, 1e-6);
}

TEST_P(FogFunctions, ACameraInOrbitSeesOneScaleHeightOfFog) {
    EXPECT_NEAR(answerTo(rayBetween(4e5F, 0)).height.a, 0.01 * 30, 1e-5);
}

TEST_P(FogFunctions, ZeroedConstantsAndEmptyRaysChangeNothing) {
    FogCase empty = rayBetween(-5, -5, 10);
    empty.target = empty.eye;
    for (const FogCase& c : {empty, FogCase{.target = {1, 2, 3}}}) {
        const Answer answer = answerTo(c);
        EXPECT_EQ(answer.halfSpace, glm::vec4(0.5, 0.5, 0.5, 0));
        EXPECT_EQ(answer.height, glm::vec4(0.5, 0.5, 0.5, 0));
        EXPECT_EQ(answer.classic, glm::vec4(0.5, 0.5, 0.5, 1));
    }
}

TEST_P(FogFunctions, LinearFogWithEqualEndsIsAWall) {
    FogCase c = rayBetween(5, 5);
    c.classic = {.linearStart = 101, .linearEnd = 101, .mode = dropin::FogMode::Linear};
    EXPECT_EQ(answerTo(c).classic.a, 1);
    c.target.z = -102;
    EXPECT_EQ(answerTo(c).classic.a, 0);
}

AIRLIGHT_IN_BOTH_LANGUAGES(FogFunctions);

}  // namespace
}  // namespace airlight::test
