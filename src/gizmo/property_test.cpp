#include <gtest/gtest.h>
#include <rapidcheck.h>
#include "support/gizmo.h"

namespace airlight::gizmo {

namespace {

double between(double low, double high) {
    return low + ((high - low) * *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 100001)) / 100000);
}

Angles anyAngles() { return {between(0, 359.9), between(-89, 89)}; }

View anyView() {
    const auto axes = static_cast<Axes>(*rc::gen::element(0, 1, 2, 3));
    const Angles heading = anyAngles();
    return {directionOf({heading.azimuth + 90, 0}, axes),
            directionOf({heading.azimuth, heading.elevation + 90}, axes),
            directionOf(heading, axes),
            between(40, 5000),
            between(40, 3000),
            between(1, 3),
            axes};
}

TEST(GizmoMapping, AnglesAndDirectionsRoundTrip) {
    EXPECT_TRUE(rc::check([] {
        const Axes axes = anyView().axes;
        const Vector direction = directionOf(anyAngles(), axes);
        RC_ASSERT(apart(directionOf(anglesOf(7 * direction, axes), axes), direction) < 1e-9);
    }));
}

TEST(GizmoControl, AnyDragStaysInRangeAndCancelsToItsStart) {
    EXPECT_TRUE(rc::check([](const std::vector<std::tuple<short, short, bool, bool>>& moves) {
        Control control = dragFrom(anyAngles());
        const Angles start = control.angles();
        for (const auto& [right, down, fine, snap] : moves) {
            control.move(right, down, {fine, snap});
            RC_ASSERT(control.angles().azimuth >= 0.0 && control.angles().azimuth < 360.0 &&
                      std::abs(control.angles().elevation) <= 90.0);
        }
        control.cancel(0);
        RC_ASSERT(apart(directionOf(control.angles()), directionOf(start)) < 1e-12);
    }));
}

TEST(GizmoDrawing, StaysOnScreenLowAndToTheRight) {
    EXPECT_TRUE(rc::check([] {
        const View view = anyView();
        Drawing drawing = draw(anyAngles(), view);
        RC_ASSERT(drawing.centre[0] > view.width / 2 && drawing.centre[1] > view.height / 2);
        for (const Line& line : drawReadout({359.9, -89.9}, 132000, view)) drawing.lines.push_back(line);
        for (const Line& line : drawing.lines)
            RC_ASSERT(line.to[0] > 0.0 && line.to[0] < view.width && line.to[1] > 0.0 && line.to[1] < view.height);
    }));
}

TEST(GizmoDrawing, GrabbingTheArrowsTailKeepsItsDirection) {
    EXPECT_TRUE(rc::check([] {
        const View view = anyView();
        const Angles angles = anyAngles();
        const Line shaft = draw(angles, view).lines.at(segmentsOf(angles, view.axes).size() - 5);
        RC_ASSERT(apart(directionOf(anglesUnder(shaft.from, angles, view)), directionOf(angles)) < 1e-5);
    }));
}

}  // namespace

}  // namespace airlight::gizmo
