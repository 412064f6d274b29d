// `render --shot all --look all`.
#include <airlight/scene_file.h>
#include <airlight/sequence.h>
#include <airlight/shots.h>
#include <fmt/format.h>
#include <deque>
#include "errors.h"
#include "output.h"

namespace airlight::cli {

void runTakes(const Options& options, Console& console) {
    if (options.frameList || !options.sweeps.empty() || options.cluster.wanted() ||
        std::ranges::any_of(options.outputs, isVideo)) {
        reject(
            "a set of shots and looks is stills; for --frames or --sweep, name one of each and leave {{shot}} and "
            "{{look}} out");
    }
    const PictureContent content = contentWanted(options);
    Warnings heardLater;
    const Scene saved = unwrap(loadScene(options.scene.file, heardLater));
    std::vector<std::vector<Take>> takes;
    for (const std::string& pattern : options.outputs)
        takes.push_back(unwrap(takesOf(saved, options.scene.shots, options.scene.looks, pattern)));

    // All is checked before the first picture takes its time.
    const Assets assets;
    std::vector<Scene> scenes;
    std::vector<std::filesystem::path> inputs;
    for (const Take& take : takes.front()) {
        SceneOptions own = options.scene;
        own.shots.assign(take.shot.empty() ? 0 : 1, take.shot);
        own.looks.assign(take.look.empty() ? 0 : 1, take.look);
        const PreparedScene prepared = prepareScene(own, console, Angles::Kept, assets);
        std::ranges::move(inputsOf(options, prepared), std::back_inserter(inputs));
        scenes.push_back(prepared.scene);
    }
    std::deque<ClaimedFiles> claims;
    std::vector<std::string> all;
    for (std::size_t index = 0; index < scenes.size(); ++index) {
        std::vector<std::string> files;
        for (const std::vector<Take>& ofPattern : takes) all.push_back(files.emplace_back(ofPattern[index].file));
        claims.emplace_back(files, inputs);
    }

    Warnings warnings;
    {
        ProgressBar bar(console, "Rendering");
        Studio studio(deviceOptionsOf(options), assets);
        for (std::size_t index = 0; index < scenes.size(); ++index) {
            const Progress progress = [&](double done) {
                return bar.update((static_cast<double>(index) + done) / static_cast<double>(scenes.size()));
            };
            Still still = unwrap(studio.make(scenes[index], content, progress));
            if (!still.finished) fail(ErrorCode::Cancelled, "the render was cancelled after {} of its pictures", index);
            if (options.gizmo) unwrap(drawSunGizmo(still.picture, scenes[index], assets));
            claims[index].save(still.picture);
            std::ranges::move(still.warnings, std::back_inserter(warnings));
        }
    }
    console.warn(warnings);
    console.result({{"files", all}, {"rendered", scenes.size()}}, fmt::format("{}\n", fmt::join(all, "\n")), false);
}

}  // namespace airlight::cli
