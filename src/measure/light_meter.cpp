#include <airlight/measure.h>
#include <airlight/study.h>
#include <tbb/parallel_for.h>
#include <chrono>
#include "assets/moment.h"
#include "core/limits.h"
#include "measure/glare.h"
#include "measure/layout.h"
#include "measure/method.h"
#include "measure/quantities.h"
#include "measure/year.h"
#include "scene/daylight.h"
#include "study/marks.h"

namespace airlight {

namespace {

using namespace daylight;

constexpr double meterSliceSeconds = 0.2;

void check(const Scene& scene, const MeasureOptions& options) {
    const auto isNear = [](double metres) { return std::abs(metres) <= limits::distance; };
    if (!isNear(options.plane.value_or(0))) reject("the plane cannot lie at y = {}", *options.plane);
    if (options.grid && !(*options.grid > 0 && isNear(*options.grid)))
        reject("the grid's spacing cannot be {} m", *options.grid);
    if (const auto& area = options.area;
        area && (!std::ranges::all_of(*area, isNear) || (*area)[0] == (*area)[2] || (*area)[1] == (*area)[3]))
        reject("the area needs x and z of two opposite corners");
    if (options.error && !(*options.error > 0 && *options.error < 1))
        reject("the error is a share, such as 0.02, and cannot be {}", *options.error);
    if (options.paths.value_or(1) < 1) reject("a sensor needs at least one path");
    if (!(options.timeLimit.value_or(1) > 0)) reject("the time limit cannot be {} s", *options.timeLimit);
    if (!options.dates.empty() && options.metric != Metric::SunHours)
        reject("dates are for sun hours; for other metrics, set place.time");
    if (options.metric == Metric::Annual && (!scene.place || scene.place->weather.empty())) {
        throw Failure(
            {.message = "a year's daylight needs a weather file", .remedy = "Add --set place.weather=FILE.epw"});
    }
}

bool takesEvenSky(Metric metric) { return metric == Metric::DaylightFactor || metric == Metric::Annual; }

/// Without what only pictures have.
Scene measuredMomentOf(Scene scene, Metric metric, const Assets& assets) {
    scene.render.quality = Quality::Reference;
    scene.render.indirect = true;
    scene.ground.shadowCatcher = false;
    scene.camera.section.reset();
    if (takesEvenSky(metric) && scene.place) scene.place->weatherSky = false;
    const std::filesystem::path weather = scene.place ? scene.place->weather : "";
    const std::size_t ownFogs = scene.fogs.size();
    scene = unwrap(momentOf(scene, assets));
    if (!takesEvenSky(metric)) return scene;
    if (scene.place) scene.place->weather = weather;
    scene.sky = {.model = SkyModel::Uniform, .luminance = Color::grey(1)};
    scene.clouds.clear();
    // The haze of one hour of a weather file belongs to no other.
    scene.fogs.resize(ownFogs);
    return scene;
}

bool hasPlane(const MeasureOptions& options) {
    return options.workPlane || options.plane || options.area || (options.grid && options.surfaces.empty());
}

Measurement layOut(const Site& site, const MeasureOptions& options) {
    Measurement layout{.metric = options.metric};
    std::vector<Point> points = site.scene.points;
    if (options.windows) std::ranges::move(windowsOn(site), std::back_inserter(points));
    if (options.windows && points.size() == site.scene.points.size())
        throw Failure({.message = "the scene has no windows", .remedy = "Give their glass a transmission"});
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!points[i].hidden) {
            layout.points.push_back({study::nameOf(points, i), points[i].position,
                                     glm::normalize(points[i].normal.value_or(Vec3(0, 1, 0)))});
        }
    }
    if (hasPlane(options)) layout.grids.push_back(workPlaneOf(site, options));
    if (options.plane && !site.flatScene.meshBounds.empty() && *options.plane > site.bounds().high.y) {
        layout.warnings.push_back(
            {.message = fmt::format("the plane at {:g} m lies over everything, whose top is at {:.1f} m",
                                    *options.plane, site.bounds().high.y)});
    }
    for (const std::string& surface : options.surfaces)
        std::ranges::move(gridsOn(site, surface, options.grid), std::back_inserter(layout.grids));
    for (Grid& grid : layout.grids) {
        for (Reading& reading : grid.readings)
            reading.name = fmt::format("{}: {},{}", grid.name, reading.column, reading.row);
    }
    if (!layout.points.empty() && !hasPlane(options)) layout.plan = planRound(site, layout.points);
    return layout;
}

void take(Estimator::Estimate estimate, Reading& reading) {
    std::tie(reading.lux, reading.error) = std::pair(estimate.lux, estimate.error);
}

/// The points come first.
std::vector<Reading*> readingsOf(Measurement& measurement) {
    std::vector<Reading*> all;
    for (Reading& point : measurement.points) all.push_back(&point);
    for (Grid& grid : measurement.grids) {
        for (Reading& reading : grid.readings) all.push_back(&reading);
    }
    return all;
}

}  // namespace

class LightMeter::State {
public:
    /// `other` gives the sensors, if it is not null.
    State(const Scene& scene, MeasureOptions options, Assets assets, const State* other)
        : options_(std::move(options)),
          assets_(std::move(assets)),
          world_(measuredMomentOf(scene, options_.metric, assets_), libraryOf(assets_)),
          site_(world_.scene, world_.flatScene, world_.rays, libraryOf(assets_)),
          layout_(other != nullptr ? other->layout_ : layOut(site_, options_)) {
        limits::require(readingsOf(layout_).size(), limits::sensors, "sensors");
        if (takesEvenSky(options_.metric)) world_.keepOnlySky();
        if (options_.metric == Metric::Annual) year_.emplace(world_.scene, *libraryOf(assets_).weather(scene));
        std::vector<Ray> sensors;
        std::vector<SensorTile> tiles;
        if (options_.metric != Metric::SunHours) placeSensors(sensors, tiles);
        if (options_.metric == Metric::Glare) {
            for (DirectionalLight& beam : world_.beams) beam.disc = false;
            glare_.emplace(world_);
            tiles.push_back(tileFor({sensors.size()}, true));
            sensors.push_back({world_.eye.position, world_.eye.forward()});
        }
        const Weighing even = year_ ? Weighing::ByPatch : Weighing::Overcast;
        estimator_.emplace(world_, std::move(sensors), std::move(tiles),
                           takesEvenSky(options_.metric) ? even : Weighing::None);
    }

    void refine() {
        glare_ && glare_->progress() < glm::min(estimator_->progress() + 0.01, 1.0)
            ? glare_->refine()
            : estimator_->refine(meterSliceSeconds);
    }
    double progress() const {
        return glare_ ? (glare_->progress() + estimator_->progress()) / 2 : estimator_->progress();
    }
    bool finished() const { return estimator_->finished() && (!glare_ || glare_->progress() == 1); }

    Measurement finish(const Progress& listener) {
        const auto end =
            std::chrono::steady_clock::now() + std::chrono::duration<double>(options_.timeLimit.value_or(1e9));
        while (!finished() && (std::chrono::steady_clock::now() < end || !estimator_->hasValues())) {
            report(listener, progress(), "measurement");
            refine();
        }
        Measurement result = measurement(listener);
        if (const std::size_t count = estimator_->unsettled(); count > 0) {
            result.warnings.push_back(
                {.message = fmt::format(
                     "{} of the values stopped short of the error that was asked for; each has its own beside it",
                     count)});
        }
        return result;
    }

    Measurement measurement(const Progress& listener = {}) const {
        Measurement result = layout_;
        const std::vector<Reading*> readings = readingsOf(result);
        options_.metric == Metric::SunHours ? countSunHours(readings, listener) : fill(readings, listener);
        std::size_t first = result.points.size();
        for (Grid& grid : result.grids) {
            std::vector<double> areas;
            std::ranges::transform(grid.readings, std::back_inserter(areas), &Reading::area);
            grid.figures =
                figuresOf(grid, options_.metric,
                          options_.metric == Metric::SunHours ? 0 : estimator_->estimateOf(first, areas).error);
            first += areas.size();
        }
        if (glare_) result.glare = glare_->glareWith(estimator_->estimateOf(readings.size()));
        if (year_) result.hours = year_->names;
        result.title = options_.title;
        result.place = placeTextOf(world_.scene);
        result.method = methodTextOf(world_.scene, options_, estimator_->paths());
        result.north = northOf(world_.scene);
        return result;
    }

    Reading luxAt(Vec3 position, Vec3 normal) const {
        if (takesEvenSky(options_.metric)) reject("this meter has no sun or lamps");
        if (!(glm::length(normal) > 0)) reject("a normal needs a length");
        Reading reading{.position = position, .normal = glm::normalize(normal)};
        Estimator estimator(world_, {rayOf(reading)}, {{{0}, 0.01, 0, 2048, 1 << 20}}, Weighing::None);
        while (!estimator.hasValues()) estimator.refine(meterSliceSeconds);
        take(estimator.estimateOf(0), reading);
        return reading;
    }

    const RayScene& rays() const { return world_.rays; }

private:
    Ray rayOf(const Reading& reading) const {
        return {reading.position + reading.normal * site_.clearanceAt(reading.position), reading.normal};
    }

    void placeSensors(std::vector<Ray>& sensors, std::vector<SensorTile>& tiles) const {
        for (const Reading& point : layout_.points) {
            tiles.push_back(tileFor({sensors.size()}, true));
            sensors.push_back(rayOf(point));
        }
        for (const Grid& grid : layout_.grids) {
            std::map<std::pair<int, int>, std::vector<std::size_t>> members;
            for (const Reading& reading : grid.readings) {
                members[{reading.row / SensorTile::side, reading.column / SensorTile::side}].push_back(sensors.size());
                sensors.push_back(rayOf(reading));
            }
            for (const auto& [place, indices] : members) tiles.push_back(tileFor(indices, false));
        }
    }

    SensorTile tileFor(std::vector<std::size_t> sensors, bool isPoint) const {
        // Each hour of a year rests on a few patches, and so on a small share of the paths.
        const int yearly = year_ ? 16 : 1;
        const double error = options_.error.value_or(isPoint ? 0.005 : 0.02);
        // A low error that was asked for needs more paths.
        const double most =
            (isPoint ? 1 << 23 : 1 << 17) * glm::max(std::pow((isPoint ? 0.005 : 0.02) / error, 2), 1.0);
        return {std::move(sensors), error, isPoint ? 0.01 : 0.25, yearly * (isPoint ? 1 << 15 : 1 << 9),
                options_.paths.value_or(static_cast<int>(glm::min(most, 1e9)))};
    }

    void fill(const std::vector<Reading*>& readings, const Progress& listener) const {
        constexpr std::size_t batch = 256;
        for (std::size_t first = 0; first < readings.size(); first += batch) {
            report(listener, progress(), "measurement");
            tbb::parallel_for(first, std::min(first + batch, readings.size()), [&](std::size_t i) {
                Reading& reading = *readings[i];
                take(estimator_->estimateOf(i), reading);
                if (options_.metric == Metric::DaylightFactor) reading.daylightFactor = 100 * reading.lux / overcastLux;
                if (year_) {
                    year_->evaluate(world_, rayOf(reading), estimator_->coefficientsOf(i), reading,
                                    i < layout_.points.size());
                }
            });
        }
    }

    void countSunHours(const std::vector<Reading*>& readings, const Progress& listener) const {
        Scene scene = world_.scene;
        for (std::size_t first = 0; first < readings.size(); first += limits::points) {
            const auto batch = std::span(readings).subspan(first, std::min(limits::points, readings.size() - first));
            scene.points.clear();
            for (const Reading* reading : batch)
                scene.points.push_back({.position = reading->position, .normal = reading->normal});
            const std::vector<PointDay> days =
                unwrap(sunHours(scene, {.dates = options_.dates, .size = Size{1, 1}}, assets_, listener)).points;
            const std::size_t each = days.size() / batch.size();
            for (std::size_t i = 0; i < days.size(); ++i)
                batch[i / each]->sunHours += days[i].hours / static_cast<double>(each);
        }
    }

    MeasureOptions options_;
    Assets assets_;
    reference::PathScene world_;
    Site site_;
    Measurement layout_;
    std::optional<Year> year_;
    std::optional<GlareView> glare_;
    std::optional<Estimator> estimator_;
};

LightMeter::LightMeter(std::unique_ptr<State> state) : state_(std::move(state)) {}
LightMeter::LightMeter(LightMeter&&) noexcept = default;
LightMeter& LightMeter::operator=(LightMeter&&) noexcept = default;
LightMeter::~LightMeter() = default;

Result<LightMeter> LightMeter::create(const Scene& scene, const MeasureOptions& options, const Assets& assets) {
    return capture([&] {
        check(scene, options);
        if (options.before || options.timeLimit)
            reject("only measure() takes a scene to compare with, or a time limit");
        return LightMeter(std::make_unique<State>(scene, options, assets, nullptr));
    });
}

Result<void> LightMeter::refine() {
    return capture([&] { state_->refine(); });
}

bool LightMeter::finished() const { return state_->finished(); }

Result<Measurement> LightMeter::measurement() const {
    return capture([&] { return state_->measurement(); });
}

Result<Reading> LightMeter::luxAt(Vec3 position, Vec3 normal) const {
    return capture([&] { return state_->luxAt(position, normal); });
}

bool LightMeter::sees(Vec3 from, Vec3 to) const {
    return from == to || !state_->rays().blocks({from, glm::normalize(to - from)}, 0.999 * glm::distance(from, to));
}

Result<Measurement> measure(const Scene& scene, const MeasureOptions& options, const Assets& assets,
                            const Progress& progress) {
    return capture([&] {
        check(scene, options);
        if (options.before) check(*options.before, options);
        MeasureOptions settled = options;
        const bool hasSensors = options.windows || !options.surfaces.empty() || hasPlane(options) ||
                                !std::ranges::all_of(scene.points, &Point::hidden);
        settled.workPlane = options.workPlane || (!hasSensors && options.metric != Metric::Glare);
        const double parts = options.before ? 2 : 1;
        if (options.timeLimit) *settled.timeLimit /= parts;
        const auto partOf = [&](int part) -> Progress {
            return [&, part](double done) { return !progress || progress((part + done) / parts); };
        };

        LightMeter::State state(scene, settled, assets, nullptr);
        Measurement result = state.finish(partOf(0));
        if (options.before) {
            result.before = std::make_shared<Measurement>(
                LightMeter::State(*options.before, settled, assets, &state).finish(partOf(1)));
        }
        return result;
    });
}

Result<std::vector<Point>> windowsOf(const Scene& scene, const Assets& assets) {
    return capture([&] {
        const Scene moment = unwrap(momentOf(scene, assets));
        const FlatScene flatScene = buildFlatScene(moment, libraryOf(assets));
        const RayScene rays(flatScene, flatScene.meshBounds.empty() ? Vec3(0) : flatScene.meshBounds.centre());
        return windowsOn(Site(moment, flatScene, rays, libraryOf(assets)));
    });
}

}  // namespace airlight
