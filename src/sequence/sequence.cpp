#include <airlight/scene_file.h>
#include <airlight/sequence.h>

#include "core/files.h"
#include "core/limits.h"
#include "sequence/fingerprint.h"
#include "sequence/frame_store.h"
#include "sequence/still_maker.h"
#include "sequence/video.h"

namespace airlight {
namespace {

PictureContent contentOf(const SequenceOptions& options) {
    const PictureContent content =
        isVideo(options.output) ? PictureContent::Display : unwrap(contentFor(options.output));
    if (options.layers && content == PictureContent::Display) reject("layers need an .exr output");
    return options.layers ? PictureContent::Layers : content;
}

Scene atFrame(Scene scene, int frame) {
    scene.render.frame = frame;
    return scene;
}

SequenceReport renderFrames(const Scene& scene, const SequenceOptions& options, const Assets& assets,
                            const Progress& progress) {
    const std::set<int> wanted(options.frames.begin(), options.frames.end());
    if (wanted.empty()) reject("there are no frames to render");
    limits::require(wanted.size(), limits::frames, "frames");
    const PictureContent content = contentOf(options);
    const bool video = isVideo(options.output);
    requireWritable(options.output);
    for (const int frame : {*wanted.begin(), *wanted.rbegin()}) unwrap(momentOf(atFrame(scene, frame), assets));

    SequenceReport done;
    const FrameStore store(options.output, digestOf(fingerprintOf(scene, assets.library()) +
                                                    std::to_string(static_cast<int>(content)) + options.retouchName));
    if (video) requireFfmpeg(store.folder());
    store.clearStale(wanted, done.warnings);
    std::vector<int> missing;
    for (const int frame : wanted) {
        if (!store.holds(frame, fingerprintOfFrame(scene, frame))) missing.push_back(frame);
        if (!video) done.files.push_back(store.fileOf(frame));
    }
    done.kept = static_cast<int>(wanted.size() - missing.size());

    StillMaker maker(scene, assets, options.device);
    const Progress ofFrame = [&](double share) {
        if (progress && !progress((done.rendered + share) / static_cast<double>(missing.size()))) {
            fail(ErrorCode::Cancelled,
                 "the sequence was stopped with {} of {} frames done; the same command resumes it",
                 done.kept + done.rendered, wanted.size());
        }
        return true;
    };
    for (const int frame : missing) {
        Still still = maker.make(frame, content, ofFrame);
        if (options.retouch) options.retouch(still.picture, atFrame(scene, frame));
        store.save(frame, fingerprintOfFrame(scene, frame), still.picture);
        ++done.rendered;
    }
    if (!video) return done;
    encodeVideo(store.folder(), std::vector(wanted.begin(), wanted.end()), scene.render.fps, options.output);
    std::filesystem::remove_all(store.folder());
    done.files = {options.output};
    return done;
}

}  // namespace

Result<SequenceReport> renderSequence(const Scene& scene, const SequenceOptions& options, const Assets& assets,
                                      const Progress& progress) {
    return capture([&] { return renderFrames(scene, options, assets, progress); });
}

}  // namespace airlight
