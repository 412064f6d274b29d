#include "core/failure.h"
#include "gizmo_overlay.h"
#include "output.h"
#include "sequence/still_maker.h"
#include "sequence/video.h"

namespace airlight::cli {

void runRender(const Options& options, Console& console) {
    if (!options.sweeps.empty()) return runSweep(options, console);
    if (options.frameList) return runFrames(options, console);
    if (options.cluster.wanted()) reject("a cluster shares out --frames or a --sweep, and not one picture");
    if (isVideo(options.output)) reject("a video needs --frames, as in --frames 1-240");
    const auto start = std::chrono::steady_clock::now();
    const PictureContent content = prepareOutput(options);
    const PreparedScene prepared = prepareScene(options.scene, console);
    Still still;
    {
        ProgressBar bar(console, "Rendering");
        still = renderStill(prepared.scene, prepared.assets, deviceOptionsOf(options), content,
                            [&](double done) { return bar.update(done); });
        if (options.gizmo) drawGizmo(still.picture, prepared);
        unwrap(savePicture(still.picture, options.output));
    }
    const RenderSettings& settings = prepared.scene.render;
    if (settings.quality != Quality::Reference && (options.scene.timeLimit || options.scene.noiseTarget))
        console.warn({{.message = "only the quality reference has a time limit and a noise target"}});
    if (still.finished && still.noise > settings.noiseTarget.value_or(1e30))
        console.warn({{.message = "it reached its samples or its time limit before its noise target"}});
    const std::string samples =
        still.noise ? fmt::format(", {} samples, noise {:.1f}%", still.samples, 100 * *still.noise) : "";
    if (!still.finished)
        fail(ErrorCode::Cancelled, "the render was stopped early, and what it had is in {}{}", options.output, samples);
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const auto [width, height] = still.picture.size;
    Json data{{"output", options.output},     {"size", {width, height}}, {"samples", still.samples},
              {"ev100", still.picture.ev100}, {"device", still.device},  {"seconds", seconds}};
    if (still.noise) data["noise"] = *still.noise;
    console.result(data,
                   fmt::format("{}: {}x{}, EV100 {:.1f}{}, {:.1f} s on {}\n", options.output, width, height,
                               still.picture.ev100, samples, seconds, still.device),
                   false);
}

}  // namespace airlight::cli
