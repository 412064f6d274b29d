#include <airlight/scene_file.h>
#include <airlight/sequence.h>

#include <set>

#include "assets/inputs.h"
#include "core/limits.h"
#include "sequence/batches.h"
#include "sequence/fingerprint.h"
#include "sequence/numbered_run.h"
#include "sequence/still_maker.h"
#include "sequence/video.h"

namespace airlight {

SequenceReport renderSequenceOn(const Farm& farm, const Scene& scene, const SequenceOptions& options,
                                const Assets& assets, const Progress& progress, BatchFiles files) {
    const std::set<int> wanted(options.frames.begin(), options.frames.end());
    if (wanted.empty()) reject("there are no frames to render");
    limits::require(wanted.size(), limits::frames, "frames");
    NumberedRun::checkFormats(options, files);
    for (const int frame : {*wanted.begin(), *wanted.rbegin()}) {
        Scene end = scene;
        end.render.frame = frame;
        unwrap(momentOf(end, assets));
    }
    const Timeline timeline(scene);
    const auto atFrame = [&](int frame) { return sceneForFrame(timeline, frame); };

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

}  // namespace airlight
