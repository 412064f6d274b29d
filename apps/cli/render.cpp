#include "core/failure.h"
#include "gizmo_overlay.h"
#include "output.h"

namespace airlight::cli {

void runRender(const Options& options, Console& console) {
    const auto start = std::chrono::steady_clock::now();
    const PictureContent content = prepareOutput(options);
    const PreparedScene prepared = prepareScene(options.scene, console);
    Renderer renderer = unwrap(Renderer::create(deviceOptionsOf(options), prepared.assets));
    Picture picture;
    {
        ProgressBar bar(console, "Rendering");
        picture = unwrap(renderer.render(prepared.scene, content, [&](double done) { return bar.update(done); }));
        if (options.gizmo) drawGizmo(picture, prepared);
        unwrap(savePicture(picture, options.output));
    }
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const auto [width, height] = picture.size;
    console.result({{"output", options.output},
                    {"size", {width, height}},
                    {"samples", renderer.samplesDone()},
                    {"ev100", picture.ev100},
                    {"device", renderer.device().name},
                    {"seconds", seconds}},
                   fmt::format("{}: {}x{}, EV100 {:.1f}, {:.1f} s on {}\n", options.output, width, height,
                               picture.ev100, seconds, renderer.device().name),
                   false);
}

}  // namespace airlight::cli
