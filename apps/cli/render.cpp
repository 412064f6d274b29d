#include <airlight/sequence.h>

#include <fmt/format.h>
#include <thread>

#include "errors.h"
#include "output.h"

namespace airlight::cli {

void runRender(const Options& options, Console& console) {
    const auto isPattern = [](const std::string& output) {
        return output.find("{shot}") != std::string::npos || output.find("{look}") != std::string::npos;
    };
    const auto isSet = [](const std::vector<std::string>& names) {
        return names.size() > 1 || std::ranges::count(names, "all") > 0;
    };
    if (isSet(options.scene.shots) || isSet(options.scene.looks) || std::ranges::any_of(options.outputs, isPattern))
        return runTakes(options, console);
    if (!options.sweeps.empty()) return runSweep(options, console);
    if (options.frameList) return runFrames(options, console);
    if (options.cluster.wanted()) reject("a cluster shares out --frames or a --sweep, and not one picture");
    if (std::ranges::any_of(options.outputs, isVideo)) reject("a video needs --frames, as in --frames 1-240");
    const auto start = std::chrono::steady_clock::now();
    const PictureContent content = contentWanted(options);
    const PreparedScene prepared = prepareScene(options.scene, console);
    ClaimedFiles files(options.outputs, inputsOf(options, prepared),
                       fmt::format("{} {} {}", unwrap(jobNameOf(prepared.scene)), options.layers, options.gizmo));
    Still still;
    std::jthread closing;
    {
        ProgressBar bar(console, "Rendering");
        auto studio = std::make_unique<Studio>(deviceOptionsOf(options), prepared.assets);
        still = unwrap(studio->make(prepared.scene, content, [&](double done) { return bar.update(done); }));
        // A GPU takes as long to close as the picture does to save.
        closing = std::jthread([last = std::move(studio)]() mutable { last.reset(); });
        if (options.gizmo) unwrap(drawSunGizmo(still.picture, prepared.scene, prepared.assets));
    }
    const std::string samples =
        still.noise ? fmt::format(", {} samples, noise {:.1f}%", still.samples, 100 * *still.noise) : "";
    if (!still.finished) {
        fail(ErrorCode::Cancelled, "the render was stopped early, and what it had is in {}{}",
             fmt::join(files.savePartial(still.picture), " and "), samples);
    }
    files.save(still.picture);
    console.warn(still.warnings);
    const RenderSettings& settings = prepared.scene.render;
    if (settings.quality != Quality::Reference && (options.scene.timeLimit || options.scene.noiseTarget))
        console.warn({{.message = "only the quality reference has a time limit and a noise target"}});
    if (settings.quality != Quality::Reference && options.scene.denoise)
        console.warn({{.message = "--denoise is only for the quality reference"}});
    if (still.noise > settings.noiseTarget.value_or(1e30))
        console.warn({{.message = "it reached its samples or its time limit before its noise target"}});
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const auto [width, height] = still.picture.size;
    Json data{{"output", options.outputs.front()},
              {"outputs", options.outputs},
              {"size", {width, height}},
              {"samples", still.samples},
              {"ev100", still.picture.ev100},
              {"device", still.device},
              {"seconds", seconds}};
    if (still.noise) data["noise"] = *still.noise;
    console.result(data,
                   fmt::format("{}: {}x{}, EV100 {:.1f}{}, {:.1f} s on {}\n", fmt::join(options.outputs, ", "), width,
                               height, still.picture.ev100, samples, seconds, still.device),
                   false);
}

}  // namespace airlight::cli
