#include "sequence/numbered_run.h"

#include <algorithm>

#include "core/failure.h"
#include "files/files.h"
#include "sequence/shots.h"
#include "sequence/video.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> outputsOf(const SequenceOptions& options, const BatchFiles& files) {
    std::vector<fs::path> outputs{options.output};
    outputs.insert(outputs.end(), files.moreOutputs.begin(), files.moreOutputs.end());
    return outputs;
}

Inputs sparedBy(const SequenceOptions& options, Inputs inputs) {
    for (const fs::path& file : options.inputs) inputs.add(file);
    return inputs;
}

PictureContent contentOfFrames(const fs::path& output, const SequenceOptions& options) {
    if (isVideo(output) || unwrap(contentFor(output)) == PictureContent::Display) return PictureContent::Display;
    return options.layers ? PictureContent::Layers : PictureContent::Radiance;
}

std::vector<FrameStore> storesOf(const SequenceOptions& options, const BatchFiles& files, const std::string& print) {
    std::vector<FrameStore> stores;
    for (const fs::path& output : outputsOf(options, files)) {
        const int content = static_cast<int>(contentOfFrames(output, options));
        stores.emplace_back(output, digestOf(print + std::to_string(content) + options.retouchName));
    }
    return stores;
}

/// Machines may share out numbered pictures, but another range is another video.
std::string jobOf(const SequenceOptions& options, const BatchFiles& files, std::string print,
                  const std::vector<int>& numbers) {
    print += fmt::format("{} {}", options.layers, options.retouchName);
    for (const fs::path& output : outputsOf(options, files)) {
        print += "/" + output.filename().string();
        if (!isVideo(output)) continue;
        for (const int number : numbers) print += fmt::format(" {}", number);
    }
    return print;
}

std::string wholeFile(const fs::path& file) { return readFile(file, std::numeric_limits<std::size_t>::max()); }

}  // namespace

void NumberedRun::checkFormats(const SequenceOptions& options, const BatchFiles& files) {
    PictureContent most = PictureContent::Display;
    for (const fs::path& output : outputsOf(options, files)) most = std::max(most, contentOfFrames(output, options));
    if (options.layers && most == PictureContent::Display) reject("layers need an .exr output");
}

NumberedRun::NumberedRun(SequenceOptions options, const BatchFiles& files, const std::string& print,
                         std::vector<int> numbers)
    : options_(std::move(options)),
      numbers_(std::move(numbers)),
      stores_(storesOf(options_, files, print)),
      outputs_(sparedBy(options_, files.inputs), jobOf(options_, files, print, numbers_)) {
    for (const FrameStore& store : stores_) {
        if (!isVideo(store.output())) {
            for (const int number : numbers_) outputs_.inputs().requireSpared(store.fileOf(number));
        }
        store.claim(outputs_);
    }
}

void NumberedRun::setManifest(fs::path file, std::string text) {
    outputs_.claim(file);
    allAtOnce_ = fs::exists(file);
    if (allAtOnce_ && wholeFile(file) == text) {
        allAtOnce_ = false;
    } else {
        manifest_.emplace(std::move(file), std::move(text));
    }
}

void NumberedRun::writeManifest() {
    if (manifest_) outputs_.write(manifest_->first, manifest_->second);
    manifest_.reset();
}

NumberedRun::Frame NumberedRun::survey(int number, std::string print) {
    Frame frame{number, std::move(print)};
    for (const FrameStore& store : stores_) {
        const FrameState state = store.stateOf(number, frame.print);
        if (state == FrameState::Retouched) {
            done_.warnings.push_back({.message = "it was changed after it was rendered, and is kept as it is",
                                      .remedy = "Delete it to have it rendered again",
                                      .file = store.fileOf(number)});
        }
        const bool absent = state == FrameState::Missing || state == FrameState::Older;
        replacesOlder_ = replacesOlder_ || (state == FrameState::Older && !allAtOnce_ && !isVideo(store.output()));
        // The folder is known to be writable, but a file in it may not be.
        if (absent && fs::exists(store.fileOf(number))) outputs_.check(store.fileOf(number));
        frame.needed.push_back(absent &&
                               !(allAtOnce_ && store.pending().stateOf(number, frame.print) == FrameState::Current));
    }
    return frame;
}

void NumberedRun::save(const Frame& frame, const std::vector<std::string>& files) {
    for (std::size_t i = 0; i < stores_.size(); ++i) {
        if (!frame.needed[i]) continue;
        (allAtOnce_ ? stores_[i].pending() : stores_[i])
            .write(outputs_, frame.number, frame.print, files.at(i), done_.warnings);
    }
    if (!allAtOnce_) writeManifest();
    outputs_.commit();
    ++done_.rendered;
}

void NumberedRun::render(const std::function<Scene(int)>& sceneAt, const Assets& assets, const Progress& progress,
                         const Farm& farm) {
    std::vector<std::size_t> missing;
    for (const int number : numbers_) {
        const Scene scene = sceneAt(number);
        frames_.push_back(survey(number, fingerprintOfFrame(scene, scene.render.frame)));
        if (std::ranges::count(frames_.back().needed, true) > 0) missing.push_back(frames_.size() - 1);
    }
    done_.kept = static_cast<int>(numbers_.size() - missing.size());

    Shots shots{.count = missing.size(),
                .sceneAt = [&](std::size_t index) { return sceneAt(frames_[missing[index]].number); },
                .keep =
                    [&](std::size_t index, const TakenShot& shot) {
                        save(frames_[missing[index]], shot.files);
                        for (Diagnostic warning : shot.warnings) {
                            warning.key = fmt::format("frame {}", frames_[missing[index]].number);
                            done_.warnings.push_back(warning);
                        }
                    },
                .device = options_.device,
                .retouch = options_.retouch,
                .retouchName = options_.retouchName};
    for (const FrameStore& store : stores_) {
        shots.formats.push_back(store.fileOf(0).filename());
        shots.content = std::max(shots.content, contentOfFrames(store.output(), options_));
    }
    const auto goOn = [&](double share) {
        if (progress && !progress(share)) {
            fail(ErrorCode::Cancelled,
                 "the sequence was stopped with {} of {} frames done{}; the same command resumes it",
                 done_.kept + done_.rendered, numbers_.size(),
                 replacesOlder_ ? ", and an older scene's frames are still in the place of others" : "");
        }
    };
    takeShots(shots, assets, goOn, farm);
}

SequenceReport NumberedRun::finish() {
    for (const FrameStore& store : stores_) {
        if (isVideo(store.output())) {
            done_.files.push_back(store.output());
            continue;
        }
        for (const Frame& frame : frames_) {
            done_.files.push_back(store.fileOf(frame.number));
            if (!allAtOnce_ || store.pending().stateOf(frame.number, frame.print) != FrameState::Current) continue;
            store.write(outputs_, frame.number, frame.print, wholeFile(store.pending().fileOf(frame.number)),
                        done_.warnings);
        }
    }
    writeManifest();
    // Other machines may still be replacing older frames, or encoding the same video.
    outputs_.finish([&] {
        for (const FrameStore& store : stores_) {
            if (!isVideo(store.output())) store.setOlderAside(outputs_, numbers_, done_.warnings);
        }
        outputs_.commit();
        std::error_code harmless;
        for (const FrameStore& store : stores_)
            fs::remove_all(isVideo(store.output()) ? store.folder() : store.pending().output().parent_path(), harmless);
    });
    outputs_.commit();
    return done_;
}

}  // namespace airlight
