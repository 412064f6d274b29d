#include <airlight/scene_file.h>

#include <fmt/format.h>
#include <algorithm>
#include <regex>
#include <set>

#include "assets/fitting.h"
#include "assets/inputs.h"
#include "core/text.h"
#include "files/files.h"
#include "scene/scene_json.h"
#include "sequence/batches.h"
#include "sequence/fingerprint.h"
#include "sequence/numbered_run.h"
#include "sequence/sweep_values.h"
#include "sequence/video.h"

namespace airlight {
namespace {

constexpr std::string_view presetAxis = "preset";

/// As on the command line, keys win over the preset.
Scene sceneWith(Scene scene, const SweepValues::Settings& settings, const Assets& assets, Warnings& warnings) {
    for (const auto& setting : settings) {
        if (setting.first == presetAxis)
            located({.key = setting.first}, [&] { unwrap(applyPreset(scene, setting.second, assets, warnings)); });
    }
    const Scene before = scene;
    std::vector<std::string> keys;
    for (const auto& [key, value] : settings) {
        if (key != presetAxis) unwrap(setKey(scene, keys.emplace_back(key), value, warnings));
    }
    layAddedFogs(scene, before.fogs.size(), keys, libraryOf(assets));
    hideFormerSun(scene, before, libraryOf(assets));
    unwrap(validate(scene));
    return scene;
}

/// Numbers, flags and vectors are written as such, and anything else as text.
wire::Json manifestValue(const std::string& text) {
    wire::Json parsed = wire::Json::parse(text, nullptr, false);
    if (!parsed.is_discarded()) return parsed;
    const std::optional<double> number = parseNumber(text);
    return number ? wire::Json(*number) : wire::Json(text);
}

std::filesystem::path manifestFileOf(const std::filesystem::path& output) {
    static const std::regex number(R"([._-]?(##+|#(?!\d)|%\d*d))");
    const std::string stem = std::regex_replace(output.stem().string(), number, "");
    return output.parent_path() / (stem.empty() ? "sweep.json" : stem + ".sweep.json");
}

}  // namespace

SweepReport renderSweepOn(const Farm& farm, const Scene& scene, const std::vector<SweepAxis>& axes,
                          const SequenceOptions& options, const Assets& assets, const Progress& progress,
                          BatchFiles files) {
    if (isVideo(options.output) || std::ranges::any_of(files.moreOutputs, isVideo))
        reject("a sweep makes pictures, and not a video");
    NumberedRun::checkFormats(options, files);
    files.inputs.add(inputsOf(scene, assets));
    const SweepValues values(axes, options.random);
    std::vector<int> numbers;
    Warnings warnings;
    InputDigests inputs;
    std::set<std::string> read;
    // Every combination is checked before the first is rendered.
    for (int number = 1; number <= values.count(); ++number) {
        Warnings heard;
        const Scene combination = sceneWith(scene, values.at(number), assets, heard);
        read.insert(inputs.of(combination));
        files.inputs.add(inputsOf(combination, assets));
        for (const Diagnostic& warning : heard) {
            if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(warning);
        }
        numbers.push_back(number);
    }
    // The count is left out, so that a random sweep can be carried on to more pictures.
    std::string print = fingerprintOf(scene, libraryOf(assets)) + fmt::format("{}", fmt::join(read, ""));
    if (options.random) print += fmt::format(" seed {}", options.random->seed);
    for (const SweepAxis& axis : axes) print += fmt::format("\n{}={}", axis.key, fmt::join(axis.values, "\t"));
    const auto sceneAt = [&](int number) {
        Warnings heardBefore;
        return sceneWith(scene, values.at(number), assets, heardBefore);
    };
    NumberedRun run(options, files, digestOf(print), numbers);

    wire::Json pictures = wire::Json::array();
    for (const int number : numbers) {
        wire::Json entry{{"file", run.stores().front().fileOf(number).filename().string()}};
        for (const FrameStore& store : std::span(run.stores()).subspan(1))
            entry["also"].push_back(store.fileOf(number).filename().string());
        for (const auto& [key, value] : values.at(number)) entry["values"][key] = manifestValue(value);
        pictures.push_back(entry);
    }
    wire::Json manifest{{"version", version()}, {"pictures", pictures}};
    if (options.random) {
        manifest["seed"] = options.random->seed;
        for (const SweepAxis& axis : axes) manifest["drawn_from"][axis.key] = axis.values;
    }
    const std::filesystem::path manifestFile = manifestFileOf(options.output);
    run.setManifest(manifestFile, manifest.dump(2, ' ', false, wire::Json::error_handler_t::replace) + "\n");
    run.render(sceneAt, assets, progress, farm);
    SweepReport done{run.finish(), manifestFile};
    done.warnings.insert(done.warnings.begin(), warnings.begin(), warnings.end());
    if (const auto next = run.stores().front().fileOf(values.count() + 1);
        options.random && std::filesystem::exists(next)) {
        done.warnings.push_back(
            {.message = fmt::format("it and later pictures are not listed in {}", manifestFile.filename().string()),
             .remedy = "Run the sweep with its former count to list them again",
             .file = next});
    }
    return done;
}

}  // namespace airlight
