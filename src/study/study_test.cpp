#include <airlight/almanac.h>
#include <airlight/study.h>
#include <gmock/gmock.h>

#include "image/canvas.h"
#include "image/raster.h"
#include "support/files.h"
#include "support/process.h"
#include "support/rendering.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

Scene courtyard() {
    return {.render = {.size = {33, 33}},
            .sun = Sun{.azimuth = 0, .elevation = 3},
            .ground = {.enabled = true, .height = 0},
            .place = Place{.time = "2026-03-21 08:30", .city = "Oslo"}};
}

float middleOf(const SunHours& study) { return study.hours[study.hours.size() / 2]; }

TEST(SunHours, OpenGroundHasTheDaysLength) {
    for (const auto& [latitude, date] : {std::pair(59.9, "2026-03-21"), std::pair(-35.0, "2026-06-21"),
                                         std::pair(70.0, "2026-06-21"), std::pair(78.0, "2026-12-21")}) {
        Scene scene = courtyard();
        scene.place = {latitude, 10, 0, 30, "UTC", date};
        EXPECT_NEAR(middleOf(unwrap(sunHours(scene, {.view = StudyView::Plan}))),
                    unwrap(almanacAt(*scene.place)).dayLength, 1e-3);
    }
    EXPECT_NEAR(
        middleOf(unwrap(sunHours(courtyard(), {.times = {"09:00..12:00", "11:00..13:30"}, .view = StudyView::Plan}))),
        4.5, 1e-3);
    const SunHours year =
        unwrap(sunHours(courtyard(), {.dates = {"2026-01-01..2026-12-31"}, .step = 120, .view = StudyView::Plan}));
    EXPECT_EQ(year.days, 365);
    EXPECT_NEAR(middleOf(year), 12.45, 0.1);
}

TEST(SunHours, PointsAreBuriedByTheGroundAndMarkedWhereTheViewHidesThem) {
    Scene scene = courtyard();
    scene.shapes = {{.position = {0, 5, 0}, .size = Vec3(10)}};
    scene.points = {{.position = {30, -1, 0}}, {.position = {30, 0, 0}}};
    const std::vector<PointDay> days = unwrap(sunHours(scene)).points;
    EXPECT_EQ(days.at(0).hours, 0);
    EXPECT_GT(days.at(1).hours, 9);

    const auto planWithPointAt = [&](double y, bool hidden = false) {
        scene.points = {{.position = {0, y, 0}}};
        scene.points[0].hidden = hidden;
        return unwrap(sunHours(scene, {.step = 240, .view = StudyView::Plan})).chart.display;
    };
    EXPECT_TRUE(planWithPointAt(10) != planWithPointAt(10, true));
    EXPECT_TRUE(planWithPointAt(10) != planWithPointAt(5)) << "the roof covers it";
    EXPECT_TRUE(planWithPointAt(10) == planWithPointAt(30)) << "it shows above the roof";
}

TEST(SunHours, AnEastFacadeHasTheMorningAndTurnsWithNorth) {
    Scene scene = courtyard();
    scene.shapes = {{.position = {0, 5, 0}, .size = Vec3(10)}};
    scene.camera = {.position = Vec3(30, 5, 0), .lookAt = Vec3(0, 5, 0)};
    scene.points = {{.name = "=A1, \"east\"", .position = {5, 5, 0}, .normal = Vec3(1, 0, 0)}};
    const Almanac page = unwrap(almanacAt(*scene.place));
    const SunHours study = unwrap(sunHours(scene));
    EXPECT_NEAR(middleOf(study), page.dayLength / 2, 1.0 / 6);
    EXPECT_TRUE(std::isnan(study.hours.front()));
    ASSERT_EQ(study.points.at(0).intervals.size(), 1);
    EXPECT_EQ(study.points[0].intervals[0].first, page.sunrise.morning);
    EXPECT_NEAR(study.points[0].hours, page.dayLength / 2, 1.0 / 60);
    Scene unaimed = scene;
    unaimed.points[0].normal.reset();
    EXPECT_NEAR(unwrap(sunHours(unaimed)).points.at(0).hours, page.dayLength / 2, 1.0 / 30);
    EXPECT_THAT(describe(sunHours(scene, {.times = {"09:00-12:00"}}).error()), HasSubstr("09:00..15:00"));

    const ScratchFolder folder;
    unwrap(saveSunHours(study, folder / "a.csv"));
    EXPECT_THAT(contentsOf(folder / "a.csv"), HasSubstr("\"'=A1, \"\"east\"\"\",2026-03-21,6.1"));
    unwrap(saveSunHours(study, folder / "a.exr"));
    EXPECT_EQ(loadExrChannel(folder / "a.exr", "Y").at(study.hours.size() / 2), middleOf(study));

    scene.place->north = 90;
    scene.place->time = "2026-12-21";
    EXPECT_EQ(middleOf(unwrap(sunHours(scene))), 0);
}

TEST(SunHours, APlaneUnderARoofHasSunOnlyThroughGlass) {
    Scene scene = courtyard();
    scene.shapes = {{.position = {0, 2, 0}, .size = {10, 4, 10}}};
    EXPECT_EQ(middleOf(unwrap(sunHours(scene, {.plane = 1}))), 0);
    const SunHours roof = unwrap(sunHours(scene, {.plane = 4}));
    EXPECT_NEAR(middleOf(roof), roof.daylight, 1e-3);
    scene.shapes[0].material = {.baseColor = Color::grey(0.7), .transmission = 1};
    EXPECT_EQ(middleOf(unwrap(sunHours(scene, {.plane = 1}))), middleOf(roof));
}

TEST(ShadowSheet, HasAPanelForEachDateAndTimeWithNorthUp) {
    Scene scene = courtyard();
    scene.place->north = 135;
    scene.shapes = {{.kind = ShapeKind::Cylinder, .position = {0, 2, 0}, .size = {2, 4, 2}}};
    const StudyOptions options{.dates = {"21 June", "2026-12-21"}, .times = {"noon", "23:00"}, .size = Size{320, 200}};
    const Picture sheet = unwrap(shadowSheet(scene, options));
    const auto red = [&](int column, int row, int dy) {
        return sheet.display.at(4 * (((214 + (242 * row) + dy) * sheet.size.width) + 184 + (332 * column)));
    };
    EXPECT_LT(red(0, 0, -35) + 60, red(0, 0, 35)) << "the noon shadow lies north";
    EXPECT_EQ(red(0, 0, -90), red(0, 0, 35));
    EXPECT_EQ(red(0, 1, -90), red(0, 0, -35)) << "and is longer in winter";
    EXPECT_EQ(red(1, 1, 35), red(0, 0, -35)) << "at night all is shade";
    EXPECT_THAT(describe(shadowSheet(scene, {.dates = {"03/04/2026"}}).error()), HasSubstr("ambiguous"));
    EXPECT_THAT(describe(shadowSheet({}).error()), HasSubstr("needs a place"));
}

TEST(ShadowSheet, DrawsAPointWhereItStands) {
    Scene scene = courtyard();
    scene.camera = {.position = Vec3(0, 10, 10), .lookAt = Vec3(0)};
    scene.points.clear();
    const StudyOptions options{
        .dates = {"21 June"}, .times = {"noon"}, .view = StudyView::Camera, .size = Size{320, 200}};
    const auto redInTheMiddle = [&] {
        const Picture sheet = unwrap(shadowSheet(scene, options));
        return sheet.display.at(4 * ((214 * sheet.size.width) + 184 + 2));
    };
    const int bare = redInTheMiddle();
    scene.points = {{.name = "here"}};
    EXPECT_LT(redInTheMiddle() + 60, bare);
}

TEST(Labels, TakeLettersFromAnyInstalledFont) {
    if (runProgram({"fc-list", ":lang=ja"}, ".").out.empty()) GTEST_SKIP() << "no Japanese font is installed";
    const auto drawn = [](const char* words) {
        Canvas canvas({60, 30}, Vec3(1));
        canvas.text(words, {2, 24}, 24, Vec3(0));
        return canvas.picture.display;
    };
    EXPECT_NE(drawn("\u6771"), drawn("\u4EAC")) << "boxes would be alike";
    EXPECT_NE(drawn("\u3042"), drawn("\u3044"));
    EXPECT_EQ(Fonts().glyphsOf("\U0010FFFD", 24).at(0).index, 0);
}

}  // namespace
}  // namespace airlight::test
