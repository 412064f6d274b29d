// Clouds against published fluxes, the reference and a weather file.
#include <airlight/comparison.h>
#include <airlight/measure.h>
#include <gmock/gmock.h>
#include <numeric>
#include "optics/cloud_tracker.h"
#include "support/every_quality.h"
#include "support/files.h"
#include "support/weather.h"

namespace airlight::test {
namespace {

class EvenSlab : public EveryQuality {};

TEST_P(EvenSlab, PassesWhatMonteCarloSays) {
    constexpr double reflectance = 0.001;
    scene.sun = Sun{.elevation = 30, .illuminance = 1000, .color = Color::grey(1)};
    scene.render.indirect = true;
    scene.ground = {
        .enabled = true, .height = 0, .material = {.shading = Shading::Lambert, .baseColor = Color::grey(reflectance)}};
    look({0, 1, 0.01}, Vec3(0));
    const double allowed = GetParam() == Quality::Reference ? 0.04 : (GetParam() == Quality::Final ? 0.06 : 0.1);
    for (const auto& [depth, passed] : {std::pair(2, 0.720), std::pair(18, 0.281), std::pair(64, 0.105)}) {
        scene.clouds = {{.cover = 1, .opticalDepth = depth, .detail = 0, .anisotropy = 0.85}};
        EXPECT_NEAR(draw(depth > 20 ? 1024 : 512).meanLuminance() * pi / reflectance / 500, passed, allowed * passed)
            << depth;
    }
}

INSTANTIATE_TEST_SUITE_P(Clouds, EvenSlab, everyQuality(), nameOfQuality);

TEST(Clouds, TheReferenceMeetsTheStepCloudOfI3rc) {
    Scene scene = darkScene();
    scene.render.indirect = true;
    constexpr int periods = 13;
    const auto addBar = [&](double x, double width, double depth) {
        scene.fogs.push_back(
            {.kind = FogKind::Volume, .extinction = depth / 250, .albedo = Color::grey(1), .anisotropy = 0.85});
        scene.fogs.back().position = {x, 125, 0};
        scene.fogs.back().size = {width, 250, 20000};
    };
    addBar(0, 500 * periods, 2);
    for (int i = -periods / 2; i <= periods / 2; ++i) addBar((500 * i) + 125, 250, 16);
    constexpr int sensors = 16;
    for (int i = 0; i < sensors; ++i)
        scene.points.push_back({.position = {500 * (i + 0.5) / sensors, 251, 0}, .normal = Vec3(0, -1, 0)});

    for (const auto& [elevation, reflected] : {std::pair(90, 0.3276), std::pair(30, 0.5804)}) {
        scene.sun = Sun{.azimuth = 270,
                        .elevation = elevation,
                        .illuminance = 1 / std::sin(glm::radians(1.0 * elevation)),
                        .color = Color::grey(1)};
        double sum = 0;
        const Measurement found = unwrap(measure(scene, {.paths = 16384}));
        for (const Reading& point : found.points) sum += point.lux / sensors;
        EXPECT_NEAR(sum, reflected, 0.01 * reflected) << elevation;
    }
}

/// Straight up from many places, `shift` off a fixed set.
std::vector<double> depthsOf(const Cloud& cloud, Vec3 shift = Vec3(0), double seconds = 0) {
    const CloudTracker tracker(PlacedCloud(cloud, {.model = SkyModel::None}, seconds), Vec3(0));
    std::vector<double> depths;
    for (int i = 0; i < 6000; ++i) {
        const Vec2 place = *cloud.extent * 0.6 * (glm::fract(Vec2(0.7548777, 0.5698403) * (1.0 * i)) - 0.5);
        depths.push_back(tracker.opticalDepth({Vec3(place.x, 0, place.y) + shift, {0, 1, 0}}));
    }
    return depths;
}

double correlationOf(const std::vector<double>& first, const std::vector<double>& second) {
    const auto meanOf = [&](const auto& term) {
        double sum = 0;
        for (std::size_t i = 0; i < first.size(); ++i) sum += term(first[i], second[i]);
        return sum / static_cast<double>(first.size());
    };
    const Vec2 mean(meanOf([](double a, double) { return a; }), meanOf([](double, double b) { return b; }));
    return meanOf([&](double a, double b) { return (a - mean.x) * (b - mean.y); }) /
           std::sqrt(meanOf([&](double a, double) { return (a - mean.x) * (a - mean.x); }) *
                     meanOf([&](double, double b) { return (b - mean.y) * (b - mean.y); }));
}

TEST(Clouds, EachKindMeetsItsCoverAndItsDepth) {
    for (int kind = 0; kind < 5; ++kind) {
        for (const double cover : {0.15, 0.5, 0.9}) {
            // Cirrus comes in streaks of tens of kilometres.
            const Cloud cloud = withDefaults({.kind = static_cast<CloudKind>(kind),
                                              .cover = cover,
                                              .seed = kind + 1,
                                              .extent = kind == 4 ? 1e6 : 1e5});
            std::vector<double> depths = depthsOf(cloud);
            const auto all = static_cast<double>(depths.size());
            std::erase_if(depths, [&](double depth) {
                return depth <= (cloud.kind == CloudKind::Cirrus ? *cloud.opticalDepth / 10 : 1);
            });
            EXPECT_NEAR(static_cast<double>(depths.size()) / all, cover, 0.05) << kind;
            EXPECT_NEAR(std::reduce(depths.begin(), depths.end()) / static_cast<double>(depths.size()),
                        *cloud.opticalDepth, 0.2 * *cloud.opticalDepth)
                << kind << " at " << cover;
        }
    }
}

TEST(Clouds, DriftWithTheWindChangeSlowlyAndDoNotRepeat) {
    const Cloud cloud{.cover = 0.5, .wind = {10, 0, 0}, .width = 1000, .extent = 2e5};
    const std::vector<double> start = depthsOf(cloud);
    EXPECT_GT(correlationOf(start, depthsOf(cloud, {300, 0, 0}, 30)), 0.9);
    EXPECT_LT(correlationOf(start, depthsOf(cloud, {36000, 0, 0}, 3600)), 0.8);
    for (const double period : {4000, 8000, 16000, 32000, 64000})
        EXPECT_LT(correlationOf(start, depthsOf(cloud, {period, 0, 0})), 0.3) << period;
}

using CloudPicture = RenderTest;

TEST_F(CloudPicture, FairWeatherIsNearTheReferenceAndItsLayersSum) {
    Scene scene = sceneFrom(R"(
        render = {size = [96, 54], quality = "realtime"}
        camera = {position = [0, 2, 0], look_at = [0, 34, -100], fov = 50}
        sun = {azimuth = 110, elevation = 45}
        ground = {enabled = true, height = 0, pattern = 0}
        cloud = [{extent = 20000}]
    )");
    const Shot shot = shoot(scene);
    EXPECT_TRUE(shot.finiteAndNonNegative());
    int opaque = 0;
    for (int x = 0; x < 96; ++x) {
        const Vec3 whole =
            shot.at(shot.surface, x, 20) * shot.at(shot.transmittance, x, 20) + shot.at(shot.inscatter, x, 20);
        EXPECT_NEAR(luminanceOf(whole), shot.luminance(x, 20), 1e-3 * shot.luminance(x, 20));
        opaque += shot.at(shot.transmittance, x, 20).g < 0.05 ? 1 : 0;
    }
    EXPECT_GT(opaque, 5);

    scene.render = {.size = {48, 27}, .samples = 48};
    const Picture truth = unwrap(unwrap(Reference::create(scene)).render(PictureContent::Radiance));
    const Comparison comparison = unwrap(compare(shot, truth));
    EXPECT_LT(comparison.blockError, 0.12);
    EXPECT_NEAR(comparison.bias, 0, 0.05);
}

TEST(CloudPresets, AreTheOnlyOnesWithClouds) {
    const Assets assets;
    for (const std::string& name : presetNames()) {
        Scene scene{.clouds = {{.name = "mine"}}};
        unwrap(applyPreset(scene, name, assets));
        EXPECT_EQ(!scene.clouds.empty(),
                  name == "fair-weather" || name == "overcast" || name == "storm" || name == "sunset-clouds")
            << name;
    }
}

double luxInTheOpen(const fs::path& weather, const std::string& time, const std::string& head = "") {
    Scene scene =
        sceneFrom(head +
                  "ground = {enabled = true, height = 0, material = {shading = 'lambert', base_color = 0.2}}\npoint = "
                  "[{position = [0, 0.1, 0]}]\n[place]\ncity = 'Chicago'\nzone = '-06:00'\nweather = '" +
                  weather.string() + "'\ntime = '" + time + "'");
    return unwrap(measure(scene, {.paths = 6000})).points[0].lux;
}

TEST(WeatherSky, PutsTheFilesLuxOnTheGround) {
    const ScratchFolder folder;
    const fs::path dull = folder.write("dull.epw", weatherOfOneSky(0, 15000, 10));
    EXPECT_NEAR(luxInTheOpen(dull, "2026-04-07 12:30"), 15000, 0.15 * 15000);
    EXPECT_GT(luxInTheOpen(dull, "2026-04-07 12:30", "format = 1\n"), 80000) << "a saved scene stays clear";
}

TEST(WeatherSky, MeetsThreeDaysOfChicago) {
    const fs::path file = outsideData("weather/chicago_ohare_tmy3.epw");
    AIRLIGHT_NEEDS(file);
    for (const auto& [date, lux] : {std::pair("04-07", 19200), std::pair("04-28", 18000), std::pair("04-15", 92000)})
        EXPECT_NEAR(luxInTheOpen(file, fmt::format("2026-{} 12:30", date)), lux, 0.15 * lux) << date;
}

}  // namespace
}  // namespace airlight::test
