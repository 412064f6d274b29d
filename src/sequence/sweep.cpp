#include <airlight/scene_file.h>

#include <algorithm>
#include <regex>

#include "assets/fitting.h"
#include "assets/inputs.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/quantity.h"
#include "core/text.h"
#include "scene/keyframes.h"
#include "scene/scene_json.h"
#include "sequence/batches.h"
#include "sequence/fingerprint.h"
#include "sequence/numbered_run.h"
#include "sequence/video.h"

namespace airlight {
namespace {

constexpr std::string_view presetAxis = "preset";

/// The combinations of a sweep's values.
class SweepGrid {
public:
    SweepGrid(Scene base, std::vector<SweepAxis> axes, Assets assets)
        : base_(std::move(base)), axes_(std::move(axes)), assets_(std::move(assets)) {
        if (axes_.empty()) reject("a sweep needs at least one key");
        for (const SweepAxis& axis : axes_) {
            if (axis.values.empty()) reject("the sweep of {} has no values", axis.key);
            if (std::ranges::count(axes_, axis.key, &SweepAxis::key) > 1) reject("{} is swept twice", axis.key);
            count_ *= axis.values.size();
            limits::require(count_, limits::frames, "pictures in a sweep");
        }
    }

    int count() const { return static_cast<int>(count_); }

    std::vector<std::pair<std::string, std::string>> settingsAt(int number) const {
        std::vector<std::pair<std::string, std::string>> settings;
        std::size_t stride = count_;
        for (const SweepAxis& axis : axes_) {
            stride /= axis.values.size();
            settings.emplace_back(axis.key, axis.values[(number - 1) / stride % axis.values.size()]);
        }
        return settings;
    }

    /// As on the command line, keys win over the preset.
    Scene sceneAt(int number, Warnings& warnings) const {
        Scene scene = base_;
        const auto settings = settingsAt(number);
        for (const auto& setting : settings) {
            if (setting.first == presetAxis)
                located({.key = setting.first}, [&] { unwrap(applyPreset(scene, setting.second, assets_, warnings)); });
        }
        const Scene before = scene;
        std::vector<std::string> keys;
        for (const auto& [key, value] : settings) {
            if (key != presetAxis) unwrap(setKey(scene, keys.emplace_back(key), value, warnings));
        }
        layAddedFogs(scene, before.fogs.size(), keys, libraryOf(assets_));
        hideFormerSun(scene, before, libraryOf(assets_));
        unwrap(validate(scene));
        return scene;
    }

private:
    Scene base_;
    std::vector<SweepAxis> axes_;
    Assets assets_;
    std::size_t count_ = 1;
};

/// Numbers, flags and vectors are written as such, and anything else as text.
wire::Json manifestValue(const std::string& text) {
    if (const std::optional<double> number = parseNumber(text)) return *number;
    const wire::Json parsed = wire::Json::parse(text, nullptr, false);
    return parsed.is_discarded() ? wire::Json(text) : parsed;
}

std::filesystem::path manifestFileOf(const std::filesystem::path& output) {
    static const std::regex number(R"([._-]?(##+|#(?!\d)|%\d*d))");
    const std::string stem = std::regex_replace(output.stem().string(), number, "");
    return output.parent_path() / (stem.empty() ? "sweep.json" : stem + ".sweep.json");
}

}  // namespace

SweepAxis parseSweepAxis(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) reject("expected KEY=V1,V2, as in sun.elevation=5,20, but got \"{}\"", text);
    SweepAxis axis{std::string(trimmed(text.substr(0, equals))), {""}};
    const std::string_view unit = capture([&] { return fieldOfTrack(axis.key).unitName; }).value_or("");
    if (text.find_first_of("[\"") == std::string_view::npos) requireSeparateNumbers(text.substr(equals + 1), unit);
    bool enclosed = false;
    for (const char letter : text.substr(equals + 1)) {
        if (letter == '[' || letter == ']') enclosed = letter == '[';
        if (letter == '"') enclosed = !enclosed;
        if (letter == ',' && !enclosed) {
            axis.values.emplace_back();
        } else {
            axis.values.back() += letter;
        }
    }
    for (std::string& value : axis.values) {
        value = std::string(trimmed(value));
        if (value.empty()) reject("one of the values of {} is empty", axis.key);
    }
    return axis;
}

SweepReport renderSweepOn(const Farm& farm, const Scene& scene, const std::vector<SweepAxis>& axes,
                          const SequenceOptions& options, const Assets& assets, const Progress& progress,
                          BatchFiles files) {
    if (isVideo(options.output) || std::ranges::any_of(files.moreOutputs, isVideo))
        reject("a sweep makes pictures, and not a video");
    NumberedRun::checkFormats(options, files);
    files.inputs.add(inputsOf(scene, assets));
    const SweepGrid grid(scene, axes, assets);
    std::vector<int> numbers;
    Warnings warnings;
    InputDigests inputs;
    std::string print = fingerprintOf(scene, libraryOf(assets));
    // Every combination is checked before the first is rendered.
    for (int number = 1; number <= grid.count(); ++number) {
        Warnings heard;
        const Scene combination = grid.sceneAt(number, heard);
        print += inputs.of(combination);
        files.inputs.add(inputsOf(combination, assets));
        for (const auto& [key, value] : grid.settingsAt(number)) print += fmt::format("{}={}\n", key, value);
        print = digestOf(print);
        for (const Diagnostic& warning : heard) {
            if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
        }
        numbers.push_back(number);
    }
    const auto sceneAt = [&](int number) {
        Warnings heardBefore;
        return grid.sceneAt(number, heardBefore);
    };
    NumberedRun run(options, files, print, numbers);

    wire::Json pictures = wire::Json::array();
    for (const int number : numbers) {
        wire::Json entry{{"file", run.stores().front().fileOf(number).filename().string()}};
        for (const FrameStore& store : std::span(run.stores()).subspan(1))
            entry["also"].push_back(store.fileOf(number).filename().string());
        for (const auto& [key, value] : grid.settingsAt(number)) entry["values"][key] = manifestValue(value);
        pictures.push_back(entry);
    }
    const wire::Json manifest{{"version", version()}, {"pictures", pictures}};
    const std::filesystem::path manifestFile = manifestFileOf(options.output);
    run.setManifest(manifestFile, manifest.dump(2, ' ', false, wire::Json::error_handler_t::replace) + "\n");
    run.render(sceneAt, assets, progress, farm);
    SweepReport done{run.finish(), manifestFile};
    done.warnings.insert(done.warnings.begin(), warnings.begin(), warnings.end());
    return done;
}

}  // namespace airlight
