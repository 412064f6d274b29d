// Measurements against closed forms, CIE 171 and Radiance.
#include <airlight/measure.h>
#include <airlight/scene_file.h>
#include <gmock/gmock.h>
#include <tbb/global_control.h>
#include <numeric>
#include "core/text.h"
#include "measure/glare.h"
#include "support/files.h"
#include "support/rendering.h"
#include "support/weather.h"

namespace airlight::test {
namespace {

using testing::HasSubstr;

double figureOf(const std::vector<Figure>& figures, std::string_view key) {
    return std::ranges::find(figures, key, &Figure::key)->value;
}

/// 4 x 3 x 8 m, with a window 3 m wide to the south.
Scene sideLitRoom() {
    Scene scene = sceneFrom(
        "ground = {enabled = true, height = -0.3, material = {shading = 'lambert', base_color = 0.2}}\nsky.model = "
        "'overcast'");
    const auto add = [&](const char* name, Vec3 position, Vec3 size, double reflectance) {
        Shape& shape = scene.shapes.emplace_back(Shape{.position = position, .size = size});
        shape.name = name;
        shape.material = {.shading = Shading::Lambert, .baseColor = Color::grey(reflectance)};
    };
    add("Floor", {0, -0.15, -4}, {4.6, 0.3, 8.6}, 0.2);
    add("Ceiling", {0, 3.15, -4}, {4.6, 0.3, 8.6}, 0.8);
    add("North", {0, 1.5, -8.15}, {4, 3, 0.3}, 0.5);
    add("Sill", {0, 0.45, 0.15}, {4, 0.9, 0.3}, 0.5);
    add("Lintel", {0, 2.8, 0.15}, {4, 0.4, 0.3}, 0.5);
    for (const double side : {-1, 1}) {
        add("Side", {2.15 * side, 1.5, -4}, {0.3, 3, 8.6}, 0.5);
        add("Pier", {1.75 * side, 1.75, 0.15}, {0.5, 1.7, 0.3}, 0.5);
    }
    return scene;
}

TEST(Measure, TheOvercastSkyMeetsItsClosedForms) {
    Scene scene = sceneFrom(
        "sky = {model = 'overcast', diffuse_horizontal = 7000}\npoint = [{}, {normal = [3, 0, 1]}, {normal = [0, -1, "
        "0]}]");
    const std::vector<Reading> lux = unwrap(measure(scene)).points;
    EXPECT_NEAR(lux[0].lux, 7000, 70);
    EXPECT_NEAR(lux[1].lux, 0.396 * 7000, 0.00396 * 7000);
    EXPECT_LT(lux[2].lux, 1);

    scene.sky = {};
    scene.lights = {{.position = {0, 1, 0}}};
    const std::vector<Reading> factors = unwrap(measure(scene, {.metric = Metric::DaylightFactor})).points;
    EXPECT_NEAR(factors[0].daylightFactor, 100, 1);
    EXPECT_NEAR(factors[1].daylightFactor, 39.6, 0.396);
}

TEST(Measure, MeetsCase5Point8OfCie171) {
    for (const auto& [reflectance, indirect] : {std::pair(0.5, 104.2), std::pair(0.8, 416.7), std::pair(0.9, 937.5)}) {
        Scene scene = sceneFrom("sky.model = 'none'\nsun.hidden = true\nlight = [{lumens = 10000}]");
        for (const Vec3 turn :
             {Vec3(0), Vec3(180, 0, 0), Vec3(90, 0, 0), Vec3(-90, 0, 0), Vec3(0, 0, 90), Vec3(0, 0, -90)}) {
            Shape& wall = scene.shapes.emplace_back(Shape{.kind = ShapeKind::Plane,
                                                          .position = rotationFromDegrees(turn) * Vec3(0, -2, 0),
                                                          .rotation = turn,
                                                          .size = Vec3(4)});
            wall.name = "Wall";
            wall.material = {.shading = Shading::Lambert, .baseColor = Color::grey(reflectance)};
        }
        scene.lights[0].position = Vec3(0);
        const Measurement found = unwrap(measure(scene, {.grid = 0.5, .surfaces = {"wall"}}));
        ASSERT_EQ(found.grids.size(), 6);
        double sum = 0;
        for (const Grid& grid : found.grids) {
            for (const Reading& cell : grid.readings)
                sum += cell.area * (cell.lux - (10000 / (4 * pi) * 2 / std::pow(glm::length(cell.position), 3)));
        }
        EXPECT_NEAR(sum / 96, indirect, 0.01 * indirect);
    }
}

TEST(Measure, SeesThroughGlassAndFog) {
    Scene scene = sceneFrom(
        "sky.model = 'none'\nsun = {elevation = 90, illuminance = 1000, color = 1}\npoint = [{}]\n"
        "shape = [{kind = 'plane', position = [0, 1, 0], size = 9, material = {transmission = 1, roughness = 0, "
        "base_color = 1}}]");
    EXPECT_NEAR(unwrap(measure(scene)).points[0].lux, 923, 2);
    scene.fogs = {{.kind = FogKind::HalfSpace, .extinction = 0.5, .albedo = Color::grey(0), .height = 2}};
    EXPECT_NEAR(unwrap(measure(scene)).points[0].lux, 923 / std::numbers::e, 5);
}

TEST(Measure, AgreesWithRadianceInAnOffice) {
    const fs::path file = outsideData("../scenes/daylight/office.toml");
    AIRLIGHT_NEEDS(file);
    Warnings warnings;
    const Scene office = unwrap(loadScene(file, warnings));
    const std::vector<std::string> rows = split(trimmed(contentsOf(fs::path(file).replace_extension(".csv"))), '\n');
    for (const std::string& row : std::span(rows).subspan(1)) {
        const std::vector<std::string> cells = split(row, ',');
        Scene scene = office;
        scene.sun = Sun{.azimuth = std::stod(cells[1]), .elevation = std::stod(cells[2])};
        scene.sky.model = cells[0] == "perez" ? SkyModel::Perez : SkyModel::Overcast;
        std::tie(scene.sky.directNormal, scene.sky.diffuseHorizontal) =
            std::pair(std::stod(cells[3]), std::stod(cells[4]));
        const std::vector<Reading> points = unwrap(measure(scene)).points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            fmt::print("{} {}: {:+.1f}%\n", cells[0], points[i].name,
                       100 * ((points[i].lux / std::stod(cells[5 + i])) - 1));
            EXPECT_NEAR(points[i].lux / std::stod(cells[5 + i]), 1, 0.05);
        }
    }
}

TEST(Measure, ItsErrorIsTheSpreadBetweenSeedsAndThreadsChangeNothing) {
    Scene scene = sideLitRoom();
    scene.points = std::vector<Point>(60, {.position = {0, 0.8, -5}});
    const std::vector<Reading> points = unwrap(measure(scene, {.paths = 2048})).points;
    const double mean = std::transform_reduce(points.begin(), points.end(), 0.0, std::plus(),
                                              [](const Reading& each) { return each.lux / 60; });
    Vec2 squares(0);
    for (const Reading& point : points) squares += glm::pow(Vec2(point.lux - mean, point.error), Vec2(2));
    EXPECT_NEAR(std::sqrt(squares.x / squares.y), 1, 0.3);

    const tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
    EXPECT_EQ(unwrap(measure(scene, {.paths = 2048})).points.back().lux, points.back().lux);
}

TEST(Measure, AGridsSharedPathsGiveWhatLonePointsDo) {
    Scene scene = sideLitRoom();
    scene.shapes.push_back({.position = {0, 1.75, 0.2},
                            .size = {3, 1.7, 0.01},
                            .material = {.baseColor = Color::grey(0.8), .roughness = 0, .transmission = 1}});
    scene.shapes.push_back({.position = {0, 1, -2}, .size = {0.1, 2, 2}, .material = {.shading = Shading::Lambert}});
    scene.points = {{.position = {-0.5, 0.8, -2.5}}, {.position = {1.5, 0.8, -0.5}}};
    for (const Metric metric : {Metric::Lux, Metric::DaylightFactor}) {
        const Measurement found = unwrap(measure(
            scene,
            {.metric = metric, .plane = 0.8, .grid = 1, .area = std::array{-2.0, -4.0, 2.0, 0.0}, .error = 0.01}));
        for (const Reading& point : found.points) {
            const Reading cell = *std::ranges::find(found.grids[0].readings, point.position, &Reading::position);
            EXPECT_NEAR(cell.lux, point.lux, 4 * std::hypot(cell.error, point.error));
        }
    }
}

TEST(Measure, LaysAWorkPlaneInTheRoomAndNotInItsWallsOrFurniture) {
    Scene scene = sideLitRoom();
    scene.shapes.push_back({.position = {-1.5, 1, -7}, .size = {1, 2, 2}});
    scene.shapes.push_back({.position = {30, 5, 0}, .size = Vec3(10)});
    const Grid grid = unwrap(measure(scene, {.paths = 32})).grids.at(0);
    EXPECT_NEAR(grid.corner.y, 0.8, 1e-6);
    EXPECT_EQ(grid.readings.size(), (8 * 16) - (2 * 4));
    EXPECT_NEAR(figureOf(grid.figures, "area"), 30, 1e-6);
    EXPECT_FALSE(grid.section.empty());
    EXPECT_EQ(unwrap(measure(scene, {.plane = 0, .grid = 1, .area = std::array{5.0, 0.0, 8.0, 2.0}, .paths = 32}))
                  .grids.at(0)
                  .readings.size(),
              6);
}

TEST(Measure, AYearAgreesWithItsHoursTracedOneByOne) {
    const ScratchFolder folder;
    Scene scene = sideLitRoom();
    scene.sky = {.model = SkyModel::Perez};
    scene.place = Place{.weather = folder.write("a.epw", weatherOfOneSky(40000, 15000, 3))};
    scene.points = {{.position = {0.4, 0.8, -3}}};
    const Measurement year = unwrap(measure(scene, {.metric = Metric::Annual}));
    ASSERT_EQ(year.hours.size(), 3650);

    double error = 0;
    constexpr int hours = 50;
    for (std::size_t i = 0; i < hours; ++i) {
        const std::size_t hour = (i * 73) + 2;
        scene.place->time = "2000-" + year.hours[hour];
        error +=
            std::abs((year.points[0].hourly[hour] / unwrap(measure(scene, {.error = 0.01})).points[0].lux) - 1) / hours;
    }
    fmt::print("mean error {:.1f}%\n", 100 * error);
    EXPECT_LT(error, 0.03);
}

TEST(Measure, AYearsFiguresFollowTheirDefinitions) {
    const ScratchFolder folder;
    Scene scene{.place = Place{.weather = folder.write("dull.epw", weatherOfOneSky(0, 2000, 10))}};
    const MeasureOptions options{
        .metric = Metric::Annual, .plane = 0, .grid = 1, .area = std::array{0.0, 0.0, 2.0, 1.0}};
    // A lid over one of the two cells.
    scene.shapes = {{.position = {1.5, 0.02, 0.5}, .size = {0.9, 0.01, 0.9}}};
    const Grid dull = unwrap(measure(scene, options)).grids.at(0);
    EXPECT_NEAR(dull.readings.at(0).lux, 2000, 40);
    EXPECT_THAT(std::tuple(figureOf(dull.figures, "sda"), figureOf(dull.figures, "ase"), figureOf(dull.figures, "udi")),
                testing::FieldsAre(50, 0, testing::DoubleNear(50, 1e-6)));

    scene.place->weather = folder.write("sunny.epw", weatherOfOneSky(80000, 9000, 0));
    const Grid sunny = unwrap(measure(scene, options)).grids.at(0);
    EXPECT_EQ(figureOf(sunny.figures, "ase"), 50);
    EXPECT_THAT(sunny.readings.at(0).sunHours, testing::AllOf(testing::Gt(3300), testing::Lt(3650)));

    scene.place->weather = folder.write("short.epw", weatherOfOneSky(0, 2000, 10).substr(0, 100000));
    EXPECT_FALSE(measure(scene, options));
    EXPECT_THAT(describe(measure({}, options).error()), HasSubstr("weather file"));
}

TEST(Measure, KeepsTheScenesOwnFogWhateverItsNameAndLeavesOutTheHoursHaze) {
    const ScratchFolder folder;
    Scene scene{.place = Place{.weather = folder.write("dull.epw", weatherOfOneSky(0, 2000, 10))}};
    scene.place->time = "2026-06-21 12:00";
    scene.points = {{.position = {0, 1, 0}}};
    const auto daylightFactor = [&] {
        return unwrap(measure(scene, {.metric = Metric::DaylightFactor})).points.at(0).daylightFactor;
    };
    EXPECT_NEAR(daylightFactor(), 100, 1);
    scene.fogs = {{.extinction = 1, .albedo = Color::grey(0), .height = 100, .name = "Weather"}};
    EXPECT_LT(daylightFactor(), 1);
}

TEST(Measure, GlareFollowsWienoldsFormula) {
    Scene scene = sceneFrom(
        "sky = {model = 'uniform', luminance = 300}\nsun.hidden = true\ncamera = {position = [0, 0, 0], look_at = [0, "
        "0, -1]}");
    const auto probability = [&] {
        return figureOf(unwrap(measure(scene, {.metric = Metric::Glare})).glare->figures, "dgp");
    };
    EXPECT_NEAR(probability(), (5.87e-5 * 300 * pi) + 0.16, 1e-3);

    // Straight ahead, where the position index is 1.
    scene.lights = {{.kind = LightKind::Disc, .position = {0, 0, -5}, .direction = {0, 0, 1}}};
    scene.lights[0].size = Vec2(2);
    scene.lights[0].luminance = 20000;
    const double lux = pi * (300 + (19700.0 / 26)), solidAngle = 2 * pi * (1 - (5 / std::sqrt(26)));
    EXPECT_NEAR(probability(),
                (5.87e-5 * lux) + (0.0918 * std::log10(1 + (4e8 * solidAngle / std::pow(lux, 1.87)))) + 0.16, 0.008);

    scene.lights.clear();
    scene.sun = Sun{.azimuth = 0, .elevation = 20, .illuminance = 1000, .color = Color::grey(1)};
    const double sunlit = (300 * pi) + (1000 * std::cos(glm::radians(20.0))),
                 index = std::exp((33.98e-3 * 20) + (21e-5 * 400));
    EXPECT_NEAR(probability(),
                (5.87e-5 * sunlit) +
                    (0.0918 * std::log10(1 + (1e6 / 6.8e-5 / std::pow(sunlit, 1.87) / (index * index)))) + 0.16,
                0.004);
    EXPECT_GT(daylight::positionIndexOf(directionOf({0, 40})), daylight::positionIndexOf(directionOf({40, 0.01})));
}

TEST(Measure, FindsEachWindowAndWhatANewBuildingTakesFromIt) {
    Scene before = sideLitRoom();
    before.place = Place{.time = "2026-03-21", .city = "Oslo"};
    for (const double x : {-0.8, 0.8}) {
        before.shapes.push_back(
            {.position = {x, 1.75, 0.2}, .size = {1.4, 1.7, 0.01}, .material = {.transmission = 1}});
    }
    const std::vector<Point> windows = unwrap(windowsOf(before));
    ASSERT_EQ(windows.size(), 2);
    EXPECT_LT(
        glm::distance(windows[0].position, Vec3(-0.8, 1.75, 0.21)) + glm::distance(*windows[0].normal, Vec3(0, 0, 1)),
        0.02);
    EXPECT_THAT(windows[0].name, HasSubstr("south"));

    Scene after = before;
    after.shapes.push_back({.position = {0, 15, 12}, .size = {400, 30, 10}});
    const Measurement found = unwrap(measure(after, {.metric = Metric::SunHours, .windows = true, .before = before}));
    EXPECT_GT(found.before->points.at(1).sunHours, 10);
    EXPECT_LT(found.points.at(1).sunHours, 0.5);
}

TEST(Measure, RefusesWhatItCannotMeasureAndCanBeCancelled) {
    const Scene scene = sideLitRoom();
    EXPECT_THAT(describe(measure(scene, {.surfaces = {"Flor"}}).error()), HasSubstr("Floor"));
    EXPECT_THAT(describe(measure(scene, {.grid = 0}).error()), HasSubstr("spacing"));
    EXPECT_EQ(measure(scene, {.grid = 1e-4}).error().code, ErrorCode::OverLimit);
    EXPECT_THAT(describe(measure(scene, {.windows = true}).error()), HasSubstr("no windows"));
    EXPECT_EQ(measure(scene, {}, {}, [](double) { return false; }).error().code, ErrorCode::Cancelled);
}

}  // namespace
}  // namespace airlight::test
