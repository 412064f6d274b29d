#include <airlight/scene_file.h>
#include <airlight/sequence.h>

#include "core/limits.h"
#include "sequence/batches.h"
#include "sequence/fingerprint.h"
#include "sequence/numbered_run.h"
#include "sequence/video.h"

namespace airlight {

SequenceReport renderSequenceOn(const Farm& farm, const Scene& scene, const SequenceOptions& options,
                                const Assets& assets, const Progress& progress) {
    const std::set<int> wanted(options.frames.begin(), options.frames.end());
    if (wanted.empty()) reject("there are no frames to render");
    limits::require(wanted.size(), limits::frames, "frames");
    NumberedRun::checkOutput(options);
    const auto atFrame = [&](int frame) {
        Scene moment = scene;
        moment.render.frame = frame;
        return moment;
    };
    for (const int frame : {*wanted.begin(), *wanted.rbegin()}) unwrap(momentOf(atFrame(frame), assets));

    const NumberedRun run(options, fingerprintOf(scene, libraryOf(assets)));
    const std::filesystem::path& folder = run.store().folder();
    const bool video = isVideo(options.output);
    if (video) requireFfmpeg(folder);
    SequenceReport done = run.render(wanted, atFrame, assets, progress, farm);
    if (!video) return done;
    encodeVideo(folder, std::vector(wanted.begin(), wanted.end()), scene.render.fps, options.output);
    std::filesystem::remove_all(folder);
    done.files = {options.output};
    return done;
}

Result<SequenceReport> renderSequence(const Scene& scene, const SequenceOptions& options, const Assets& assets,
                                      const Progress& progress) {
    return capture([&] { return renderSequenceOn({}, scene, options, assets, progress); });
}

}  // namespace airlight
