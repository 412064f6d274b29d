#include <gtest/gtest.h>

#include <algorithm>

#include "support/gizmo.h"

namespace airlight::gizmo {
namespace {

TEST(GizmoMapping, EastIsWhereEachEngineHasIt) {
    EXPECT_LT(apart(directionOf({0, 0}), {0, 0, -1}), 1e-12);
    EXPECT_LT(apart(directionOf({0, 0}, Axes::YUpLeftHanded), {0, 0, 1}), 1e-12);
    EXPECT_LT(apart(directionOf({90, 0}, Axes::ZUpRightHanded), {1, 0, 0}), 1e-12);
    EXPECT_LT(apart(directionOf({90, 0}, Axes::ZUpLeftHanded), {0, 1, 0}), 1e-12);
    EXPECT_LT(apart(directionOf({33, 90}, Axes::ZUpLeftHanded), {0, 0, 1}), 1e-12);
}

TEST(GizmoMapping, AShadowFallsWhereItIsPut) {
    const Angles angles = anglesForShadow({0, 2, 0}, {-2, 0, 0}).value_or(Angles{});
    EXPECT_NEAR(angles.azimuth, 90, 1e-9);
    EXPECT_NEAR(angles.elevation, 45, 1e-9);
    EXPECT_FALSE(anglesForShadow({1, 1, 1}, {1, 1, 1}));
}

TEST(GizmoControl, FollowsThePointerAndStopsAtTheZenith) {
    Control control = dragFrom({350, 30});
    control.move(80, -40);
    EXPECT_EQ(control.angles(), (Angles{10, 40}));
    control.move(0, -5000);
    EXPECT_EQ(control.angles(), (Angles{10, 90}));
    control.move(0, 400, {.fine = true});
    EXPECT_NEAR(control.angles().elevation, 80, 1e-9);
}

TEST(GizmoControl, SnapsWithoutLosingSmallMoves) {
    Control control = dragFrom({101, 31});
    control.move(1, 0, {.snap = true});
    EXPECT_EQ(control.angles(), (Angles{100, 30}));
    for (int i = 0; i < 10; ++i) control.move(1, 0, {.snap = true});
    control.nudge(0, -1, {.snap = true});
    EXPECT_EQ(control.angles(), (Angles{105, 25}));
    control.nudge(-1, 1);
    EXPECT_EQ(control.angles(), (Angles{104, 26}));
}

TEST(GizmoControl, TakesTypedValues) {
    for (const auto& [keys, expected] : std::vector<std::pair<std::string, Angles>>{
             {"120,-4.5", {120, -4.5}}, {",7", {10, 7}}, {"-90", {270, 20}}, {"5x6\b\b", {10, 20}}}) {
        Control control = dragFrom({10, 20});
        for (const char key : keys) control.type(key);
        EXPECT_EQ(control.angles(), expected) << keys;
    }
}

TEST(GizmoControl, LingersAndThenFades) {
    EXPECT_EQ(Control().opacity(0), 0);
    Control control = dragFrom({});
    control.end(10);
    EXPECT_EQ(control.opacity(11), 1);
    EXPECT_EQ(control.opacity(11.75), 0.5);
    EXPECT_EQ(control.opacity(12), 0);
}

TEST(GizmoShape, HasItsRingsArcsAxesLegsAndArrow) {
    const Vector light = directionOf({60, 30});
    const std::vector<Segment> segments = segmentsOf({60, 30});
    const auto has = [&](Vector from, Vector to, double width, Rgba color) {
        return std::ranges::any_of(segments, [&](const Segment& s) {
            return apart(s.from, from) + apart(s.to, to) < 1e-9 && s.width == width && s.color == color;
        });
    };
    for (const double fraction : {0.25, 0.5, 0.75, 1.0}) {
        EXPECT_TRUE(has(10 * fraction * directionOf({354, 0}), {0, 0, -10 * fraction}, fraction == 1 ? 0.2 : 0.05,
                        {0.2, 0.2, fraction, 1}));
    }
    EXPECT_TRUE(has(10 * directionOf({0, 84}), {0, 10, 0}, 0.05, {1, 0, 0, 1}));
    EXPECT_TRUE(has(10 * directionOf({90, 84}), {0, 10, 0}, 0.05, {0, 0, 1, 1}));
    EXPECT_TRUE(has({}, {0, 10, 0}, 0.2, {0, 1, 0, 0.5}));
    const Vector foot{10 * light[0], 0, 10 * light[2]};
    EXPECT_TRUE(has({}, {foot[0], 0, 0}, 0.05, {1, 0, 0, 1}));
    EXPECT_TRUE(has({foot[0], 0, 0}, foot, 0.05, {0, 0, 1, 1}));
    EXPECT_TRUE(has(foot, 10 * light, 0.05, {0, 1, 0, 1}));
    EXPECT_TRUE(has(12.5 * light, 2.5 * light, 0.2,
                    {0.5 + (0.5 * light[0]), 0.5 + (0.5 * light[1]), 0.5 + (0.5 * light[2]), 1}));
}

TEST(GizmoDrawing, KeepsItsSizeInAnyLargeWindow) {
    const double radius = draw({}, {.width = 1000, .height = 800}).radius;
    EXPECT_EQ(draw({}, {.width = 900, .height = 3000}).radius, radius);
    EXPECT_EQ(draw({}, {.width = 2000, .height = 1600, .pixelRatio = 2}).radius, 2 * radius);
}

}  // namespace
}  // namespace airlight::gizmo
