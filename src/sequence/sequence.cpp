#include <airlight/scene_file.h>
#include <airlight/sequence.h>

#include <set>

#include "assets/inputs.h"
#include "core/limits.h"
#include "sequence/batches.h"
#include "sequence/fingerprint.h"
#include "sequence/numbered_run.h"
#include "sequence/video.h"

namespace airlight {

SequenceReport renderSequenceOn(const Farm& farm, const Scene& scene, const SequenceOptions& options,
                                const Assets& assets, const Progress& progress, BatchFiles files) {
    const std::set<int> wanted(options.frames.begin(), options.frames.end());
    if (wanted.empty()) reject("there are no frames to render");
    limits::require(wanted.size(), limits::frames, "frames");
    NumberedRun::checkFormats(options, files);
    const auto atFrame = [&](int frame) {
        Scene moment = scene;
        moment.render.frame = frame;
        return moment;
    };
    for (const int frame : {*wanted.begin(), *wanted.rbegin()}) unwrap(momentOf(atFrame(frame), assets));

    files.inputs.add(inputsOf(scene, assets));
    const std::vector<int> frames(wanted.begin(), wanted.end());
    NumberedRun run(options, files, fingerprintOf(scene, libraryOf(assets)), frames);
    std::vector<FrameStore> videos = run.stores();
    std::erase_if(videos, [](const FrameStore& store) { return !isVideo(store.output()); });
    if (!videos.empty()) requireFfmpeg();
    run.render(atFrame, assets, progress, farm);
    for (const FrameStore& video : videos)
        writeVideo(run.outputs(), video.folder(), frames, scene.render.fps, video.output());
    return run.finish();
}

Result<SequenceReport> renderSequence(const Scene& scene, const SequenceOptions& options, const Assets& assets,
                                      const Progress& progress) {
    return capture([&] { return renderSequenceOn({}, scene, options, assets, progress); });
}

}  // namespace airlight
