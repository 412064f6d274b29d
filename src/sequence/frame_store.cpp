#include "sequence/frame_store.h"

#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"
#include "sequence/fingerprint.h"
#include "sequence/video.h"

namespace airlight {

namespace fs = std::filesystem;

FrameStore::FrameStore(fs::path output, std::string scenePrint)
    : output_(std::move(output)),
      folder_(output_.parent_path() / ("." + output_.filename().string() + ".frames")),
      scenePrint_(std::move(scenePrint)) {
    makeFolder(folder_);
    requireWritable(stampFileOf(0));
}

fs::path FrameStore::fileOf(int frame) const {
    if (isVideo(output_)) return folder_ / fmt::format("{}.png", frame);
    return numbered(output_, frame)
        .value_or(output_.parent_path() /
                  fmt::format("{}.{:04}{}", output_.stem().string(), frame, output_.extension().string()));
}

fs::path FrameStore::stampFileOf(int frame) const { return folder_ / fmt::format("{}.stamp", frame); }

std::optional<FrameStore::Stamp> FrameStore::stampOf(int frame) const {
    if (!fs::exists(stampFileOf(frame)) || !fs::exists(fileOf(frame))) return std::nullopt;
    const std::vector<std::string> words = split(readFile(stampFileOf(frame), limits::sceneFileBytes), ' ');
    if (words.size() != 3 || words[2] != digestOf(readFile(fileOf(frame), limits::assetFileBytes))) return std::nullopt;
    return Stamp{words[0], words[1], words[2]};
}

void FrameStore::clearStale(const std::set<int>& wanted, Warnings& warnings) const {
    const fs::path aside = output_.parent_path() / "older-frames";
    int moved = 0;
    for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(folder_), {})) {
        const std::optional<double> number = parseNumber(file.stem().string());
        if (file.extension() != ".stamp" || !number || readFile(file, limits::sceneFileBytes).starts_with(scenePrint_))
            continue;
        const int frame = static_cast<int>(*number);
        if (stampOf(frame) && (wanted.contains(frame) || isVideo(output_))) fs::remove(fileOf(frame));
        if (stampOf(frame)) {
            makeFolder(aside);
            fs::rename(fileOf(frame), aside / fileOf(frame).filename());
            ++moved;
        }
        fs::remove(file);
    }
    if (moved > 0) {
        warnings.push_back(
            {.message = fmt::format("{} frames of an older scene were moved here", moved), .file = aside});
    }
}

bool FrameStore::holds(int frame, const std::string& framePrint) const {
    const std::optional<Stamp> stamp = stampOf(frame);
    return stamp && stamp->scene == scenePrint_ && stamp->frame == framePrint;
}

void FrameStore::save(int frame, const std::string& framePrint, std::string_view bytes) const {
    located({.file = fileOf(frame)}, [&] { writeFileAtomically(fileOf(frame), bytes); });
    writeFileAtomically(stampFileOf(frame), fmt::format("{} {} {}", scenePrint_, framePrint, digestOf(bytes)));
}

}  // namespace airlight
