#include "sequence/frame_store.h"

#include <airlight/comparison.h>

#include <algorithm>

#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"
#include "files/staging.h"
#include "image/bitmap.h"
#include "sequence/fingerprint.h"
#include "sequence/video.h"

namespace airlight {

namespace fs = std::filesystem;

namespace {

std::string bytesOfFrame(const fs::path& file) { return readFile(file, std::numeric_limits<std::size_t>::max()); }

bool isPicture(const fs::path& file) {
    if (extensionOf(file) == ".exr") return loadRadiance(file).has_value();
    const std::string bytes = bytesOfFrame(file);
    return capture([&] { decodeBitmap({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}); })
        .has_value();
}

}  // namespace

FrameStore::FrameStore(fs::path output, std::string scenePrint)
    : output_(std::move(output)),
      folder_(output_.parent_path() / ("." + output_.filename().string() + ".frames")),
      scenePrint_(std::move(scenePrint)) {}

fs::path FrameStore::fileOf(int frame) const {
    if (isVideo(output_)) return folder_ / fmt::format("{}.png", frame);
    return numbered(output_, frame)
        .value_or(output_.parent_path() /
                  fmt::format("{}.{:04}{}", output_.stem().string(), frame, output_.extension().string()));
}

void FrameStore::claim(Outputs& outputs) const {
    Staging::tidy(folder_);
    if (isVideo(output_)) return outputs.claim(output_);
    // No pattern pads a number this long.
    constexpr int longest = std::numeric_limits<int>::min();
    const std::string digits = std::to_string(longest);
    std::string name = fileOf(longest).filename();
    if (const std::size_t at = name.find(digits); at != std::string::npos) name.replace(at, digits.size(), "####");
    outputs.claim(output_.parent_path() / name);
}

FrameStore FrameStore::pending() const { return {folder_ / "pending" / output_.filename(), scenePrint_}; }

fs::path FrameStore::stampFileOf(int frame) const { return folder_ / fmt::format("{}.stamp", frame); }

std::optional<FrameStore::Stamp> FrameStore::stampOf(int frame) const {
    if (!fs::exists(stampFileOf(frame))) return std::nullopt;
    const std::vector<std::string> words = split(readFile(stampFileOf(frame), limits::sceneFileBytes), ' ');
    if (words.size() != 3) return std::nullopt;
    return Stamp{words[0], words[1], words[2]};
}

FrameState FrameStore::stateOf(int frame, const std::string& framePrint) const {
    const std::optional<Stamp> stamp = stampOf(frame);
    if (!stamp || !fs::is_regular_file(fileOf(frame))) return FrameState::Missing;
    if (stamp->scene != scenePrint_ || stamp->frame != framePrint) return FrameState::Older;
    if (stamp->file == digestOf(bytesOfFrame(fileOf(frame)))) return FrameState::Current;
    return isPicture(fileOf(frame)) ? FrameState::Retouched : FrameState::Missing;
}

void FrameStore::write(Outputs& outputs, int frame, const std::string& framePrint, std::string_view bytes,
                       Warnings& warnings) const {
    const fs::path file = fileOf(frame);
    const std::string digest = digestOf(bytes);
    if (fs::is_regular_file(file)) {
        const std::string there = digestOf(bytesOfFrame(file));
        if (there != digest && there != stampOf(frame).value_or(Stamp()).file) {
            const fs::path aside = placeAside(asideFolder() / "changed", {&file, 1}) / file.filename();
            outputs.move(file, aside);
            warnings.push_back(
                {.message = fmt::format("what was here was changed or made by something else, and is kept as {}",
                                        aside.string()),
                 .file = file});
        }
    }
    makeFolder(folder_);
    outputs.write(file, bytes);
    outputs.write(stampFileOf(frame), fmt::format("{} {} {}", scenePrint_, framePrint, digest));
}

void FrameStore::setOlderAside(Outputs& outputs, std::span<const int> spared, Warnings& warnings) const {
    std::vector<fs::path> older;
    std::error_code absent;
    for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(folder_, absent), {})) {
        const std::optional<double> number = parseNumber(entry.stem().string());
        if (entry.extension() != ".stamp" || !number) continue;
        const int frame = static_cast<int>(*number);
        const std::optional<Stamp> stamp = std::ranges::binary_search(spared, frame) ? std::nullopt : stampOf(frame);
        if (!stamp || stamp->scene == scenePrint_) continue;
        outputs.remove(entry);
        const fs::path file = fileOf(frame);
        if (!fs::is_regular_file(file)) continue;
        if (stamp->file == digestOf(bytesOfFrame(file)) && !outputs.inputs().contains(file) &&
            capture([&] { outputs.check(file); })) {
            older.push_back(file);
        } else {
            warnings.push_back(
                {.message = "this frame is of an older scene; it was changed, locked or is in use, so it stays",
                 .file = file});
        }
    }
    if (older.empty()) return;
    const fs::path aside = placeAside(asideFolder(), older);
    for (const fs::path& file : older) outputs.move(file, aside / file.filename());
    warnings.push_back(
        {.message = fmt::format("{} frames of an older scene were moved here", older.size()), .file = aside});
}

}  // namespace airlight
