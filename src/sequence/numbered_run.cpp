#include "sequence/numbered_run.h"

#include "core/failure.h"
#include "core/files.h"
#include "sequence/shots.h"
#include "sequence/video.h"

namespace airlight {

PictureContent NumberedRun::checkOutput(const SequenceOptions& options) {
    const PictureContent content =
        isVideo(options.output) ? PictureContent::Display : unwrap(contentFor(options.output));
    if (options.layers && content == PictureContent::Display) reject("layers need an .exr output");
    requireWritable(options.output);
    return options.layers ? PictureContent::Layers : content;
}

NumberedRun::NumberedRun(SequenceOptions options, const std::string& print)
    : options_(std::move(options)),
      content_(checkOutput(options_)),
      store_(options_.output, digestOf(print + std::to_string(static_cast<int>(content_)) + options_.retouchName)) {}

SequenceReport NumberedRun::render(const std::set<int>& numbers, const std::function<Scene(int)>& sceneAt,
                                   const Assets& assets, const Progress& progress, const Farm& farm,
                                   const std::function<void()>& beforeFirst) const {
    SequenceReport done;
    const auto takeOver = [&] {
        store_.clearStale(numbers, done.warnings);
        if (beforeFirst) beforeFirst();
    };
    std::vector<std::pair<int, std::string>> missing;
    for (const int number : numbers) {
        const Scene scene = sceneAt(number);
        std::string print = fingerprintOfFrame(scene, scene.render.frame);
        if (!store_.holds(number, print)) missing.emplace_back(number, std::move(print));
        done.files.push_back(store_.fileOf(number));
    }
    done.kept = static_cast<int>(numbers.size() - missing.size());

    for (const auto& shot : missing) {
        // The folder is known to be writable, but a file in it may not be.
        const std::filesystem::path file = store_.fileOf(shot.first);
        if (std::filesystem::exists(file)) requireWritable(file);
    }
    const Shots shots{.count = missing.size(),
                      .sceneAt = [&](std::size_t index) { return sceneAt(missing[index].first); },
                      .keep =
                          [&](std::size_t index, std::string_view bytes) {
                              if (done.rendered == 0) takeOver();
                              store_.save(missing[index].first, missing[index].second, bytes);
                              ++done.rendered;
                          },
                      .format = done.files.front(),
                      .content = content_,
                      .device = options_.device,
                      .retouch = options_.retouch,
                      .retouchName = options_.retouchName};
    const auto goOn = [&](double share) {
        if (progress && !progress(share)) {
            fail(ErrorCode::Cancelled,
                 "the sequence was stopped with {} of {} frames done; the same command resumes it",
                 done.kept + done.rendered, numbers.size());
        }
    };
    takeShots(shots, assets, goOn, farm);
    if (missing.empty()) takeOver();
    return done;
}

}  // namespace airlight
