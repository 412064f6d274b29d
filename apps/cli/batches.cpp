// `render --frames` and `render --sweep`.
#include <airlight/sequence.h>

#include "errors.h"
#include "output.h"

namespace airlight::cli {
namespace {

SequenceOptions batchOptionsOf(const Options& options, const PreparedScene& prepared, const Scheduler& farm) {
    return {.output = options.outputs.front(),
            .layers = options.layers,
            .device = deviceOptionsOf(options),
            .inputs = inputsOf(options, prepared),
            .moreOutputs = {options.outputs.begin() + 1, options.outputs.end()},
            .sunGizmo = options.gizmo,
            .scheduler = farm};
}

template <class Work>
auto withRenderingBar(const Console& console, const Work& work) {
    ProgressBar bar(console, "Rendering");
    return unwrap(work([&](double share) { return bar.update(share); }));
}

Json batchData(const SequenceReport& done) {
    return {{"files", done.files}, {"rendered", done.rendered}, {"kept", done.kept}};
}

std::string batchLine(const SequenceReport& done, std::string_view unit) {
    const std::string last = done.files.size() > 1 ? " to " + done.files.back().string() : "";
    return fmt::format("{}{}: {} {} rendered, {} kept\n", done.files.front().string(), last, done.rendered, unit,
                       done.kept);
}

}  // namespace

void runFrames(const Options& options, Console& console) {
    const Scheduler farm = options.cluster.farm(FarmJob::Shots);
    const std::vector<int> frames = unwrap(parseFrames(*options.frameList), "--frames");
    contentWanted(options);
    // A numbered volume may have no file for the scene's own frame.
    SceneOptions first = options.scene;
    first.settings.push_back(fmt::format("render.frame={}", frames.front()));
    const PreparedScene prepared = prepareScene(first, console);
    SequenceOptions batch = batchOptionsOf(options, prepared, farm);
    batch.frames = frames;
    const SequenceReport done = withRenderingBar(console, [&](const Progress& progress) {
        return renderSequence(prepared.scene, batch, prepared.assets, progress);
    });
    console.warn(done.warnings);
    console.result(batchData(done), batchLine(done, "frames"), false);
}

void runSweep(const Options& options, Console& console) {
    const Scheduler farm = options.cluster.farm(FarmJob::Shots);
    if (options.frameList) reject("--sweep and --frames do not go together; add --sweep render.frame=1,2,3 instead");
    std::vector<SweepAxis> axes;
    for (const std::string& text : options.sweeps) axes.push_back(unwrap(readSweepAxis(text), "--sweep"));
    contentWanted(options);
    const PreparedScene prepared = prepareScene(options.scene, console);
    const SweepReport done = withRenderingBar(console, [&](const Progress& progress) {
        SequenceOptions batch = batchOptionsOf(options, prepared, farm);
        if (options.randomCount)
            batch.random = RandomSweep{*options.randomCount, static_cast<std::uint64_t>(options.sweepSeed)};
        return renderSweep(prepared.scene, axes, batch, prepared.assets, progress);
    });
    console.warn(done.warnings);
    Json data = batchData(done);
    data["manifest"] = done.manifest;
    console.result(data, batchLine(done, "pictures") + fmt::format("{} lists them\n", done.manifest.string()), false);
}

}  // namespace airlight::cli
