#include <airlight/atmosphere.h>
#include <gtest/gtest.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace airlight::test {

namespace {

TEST(GizmoInC, AimsDrawsAndFades) {
    AirlightGizmo* gizmo = nullptr;
    ASSERT_EQ(airlightGizmoCreate(AIRLIGHT_Z_UP_LEFT_HANDED, &gizmo), AIRLIGHT_OK);
    const auto stateAt = [&](double now) {
        AirlightGizmoState state{};
        EXPECT_EQ(airlightGizmoGetState(gizmo, now, &state), AIRLIGHT_OK);
        return state;
    };
    const AirlightGizmoView view{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 800, 600};
    const auto linesAt = [&](double now) {
        const AirlightGizmoLine* lines = nullptr;
        uint32_t count = 0;
        EXPECT_EQ(airlightGizmoDraw(gizmo, &view, 9e4, now, &lines, &count), AIRLIGHT_OK);
        return std::span(lines, count);
    };
    EXPECT_TRUE(linesAt(0).empty());

    const std::array<float, 3> east{0, 2, 2};
    ASSERT_EQ(airlightGizmoBegin(gizmo, east.data()), AIRLIGHT_OK);
    EXPECT_NEAR(stateAt(0).azimuth, 90, 1e-4);
    airlightGizmoNudge(gizmo, 3, -5, 0);
    EXPECT_NEAR(stateAt(0).elevation, 40, 1e-4);
    airlightGizmoMove(gizmo, 100, 0, AIRLIGHT_GIZMO_SNAP);
    EXPECT_GT(stateAt(0).azimuth, 93);
    EXPECT_EQ(std::fmod(stateAt(0).azimuth, 5), 0);
    for (const char character : {'1', '8', '0', ',', '3', '0'}) airlightGizmoType(gizmo, character);
    EXPECT_NEAR(stateAt(0).toSun[0], -std::sqrt(0.75), 1e-6);
    EXPECT_NEAR(stateAt(0).toSun[2], 0.5, 1e-6);
    EXPECT_GT(linesAt(0).size(), 50);
    EXPECT_TRUE(std::ranges::all_of(linesAt(0),
                                    [](const AirlightGizmoLine& line) { return line.to[0] > 0 && line.to[0] < 800; }));
    ASSERT_EQ(airlightGizmoPoint(gizmo, &view, 800, 0, 0), AIRLIGHT_OK);
    EXPECT_GT(stateAt(0).toSun[1], 0);

    EXPECT_EQ(airlightGizmoMove(gizmo, NAN, 0, 0), AIRLIGHT_BAD_INPUT);
    EXPECT_EQ(airlightGizmoBegin(gizmo, nullptr), AIRLIGHT_BAD_INPUT);
    airlightGizmoEnd(gizmo, 1, VK_TRUE);
    EXPECT_NEAR(stateAt(1).elevation, 45, 1e-4);
    EXPECT_EQ(stateAt(1).dragging, VK_FALSE);
    EXPECT_TRUE(linesAt(60).empty());
    airlightGizmoDestroy(gizmo);
}

}  // namespace

}  // namespace airlight::test
