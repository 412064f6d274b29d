#include <airlight/measure.h>
#include <airlight/values.h>
#include <fmt/ranges.h>
#include "errors.h"
#include "output.h"

namespace airlight::cli {

namespace {

std::array<double, 4> areaFrom(const std::string& text) {
    const std::vector<std::string> items = itemsOf(text);
    std::array<double, 4> corners{};
    if (items.size() != corners.size()) reject("--area: expected X,Z,X,Z, as in -2,-8,2,0, but got \"{}\"", text);
    std::ranges::transform(items, corners.begin(),
                           [](const std::string& item) { return unwrap(readQuantity(item, "m"), "--area"); });
    return corners;
}

/// Hides the shapes and models of that name.
void hideNamed(Scene& scene, const std::string& name) {
    std::vector<std::string> known;
    const auto hide = [&](auto& object, const std::string& own) {
        if (!own.empty()) known.push_back(own);
        object.hidden = object.hidden || own == name;
    };
    for (Shape& shape : scene.shapes) hide(shape, shape.name);
    for (Model& model : scene.models) hide(model, model.name.empty() ? model.file.stem().string() : model.name);
    if (std::ranges::count(known, name) > 0) return;
    throw Failure({.message = fmt::format("no shape or model is named \"{}\"", name),
                   .remedy = suggest(name, std::vector<std::string_view>(known.begin(), known.end())),
                   .key = "--without"});
}

MeasureOptions measureOptionsOf(const Options& options, const Scene& scene) {
    MeasureOptions measure{
        .metric = static_cast<Metric>(unwrap(readChoice(options.measure.metric, metricNames, "metric"), "--metric")),
        .plane = options.study.plane,
        .grid = options.measure.grid,
        .surfaces = options.measure.surfaces,
        .windows = options.study.windows,
        .title = std::filesystem::path(options.scene.file).stem().string()};
    if (options.measure.area) measure.area = areaFrom(*options.measure.area);
    for (const std::string& list : options.study.dates)
        std::ranges::move(itemsOf(list), std::back_inserter(measure.dates));
    // A scene's own limits are for its pictures.
    if (options.scene.noiseTarget) measure.error = scene.render.noiseTarget;
    if (options.scene.samples) measure.paths = scene.render.samples;
    if (options.scene.timeLimit) measure.timeLimit = scene.render.timeLimit;
    return measure;
}

}  // namespace

void runMeasure(const Options& options, Console& console) {
    for (const std::string& output : options.outputs) unwrap(checkMeasurementFile(output));
    const bool needsAngles = options.measure.metric == "lux" || options.measure.metric == "glare";
    const Angles angles = needsAngles ? Angles::Kept : Angles::Ignored;
    PreparedScene prepared = prepareScene(options.scene, console, angles);
    for (const std::string& point : options.study.points) addPoint(prepared.scene, point);
    MeasureOptions wanted = measureOptionsOf(options, prepared.scene);
    std::vector<std::filesystem::path> inputs = inputsOf(options, prepared);

    if (options.measure.before) {
        Options earlier = options;
        earlier.scene.file = *options.measure.before;
        const PreparedScene before = prepareScene(earlier.scene, console, angles, prepared.assets);
        std::ranges::move(inputsOf(earlier, before), std::back_inserter(inputs));
        wanted.before = before.scene;
    }
    if (!options.measure.without.empty() && !wanted.before) wanted.before = prepared.scene;
    for (const std::string& name : options.measure.without) hideNamed(*wanted.before, name);

    ClaimedFiles files(options.outputs, inputs);
    std::optional<ProgressBar> bar(std::in_place, console, "Measuring");
    const Measurement result =
        unwrap(measure(prepared.scene, wanted, prepared.assets, [&](double done) { return bar->update(done); }));
    for (const std::string& output : options.outputs) unwrap(files.outputs().write(result, output));
    unwrap(files.outputs().commit());
    bar.reset();

    console.warn(result.warnings);
    Json data = console.json ? Json::parse(measurementJson(result)) : Json::object();
    data["outputs"] = options.outputs;
    console.result(
        data,
        describe(result) + (options.outputs.empty() ? "" : fmt::format("Saved {}\n", fmt::join(options.outputs, ", "))),
        options.outputs.empty());
}

}  // namespace airlight::cli
