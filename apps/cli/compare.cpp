#include <airlight/comparison.h>
#include <airlight/scene_file.h>
#include <airlight/sequence.h>
#include <airlight/values.h>
#include <fmt/format.h>

#include <cmath>

#include "errors.h"
#include "file_names.h"
#include "output.h"

namespace airlight::cli {
namespace {

/// Blocks need few pixels, so the reference's samples go further in a small picture.
Size referenceSize(Size size) {
    const double scale = std::min(std::sqrt(320.0 * 180 / size.width / size.height), 1.0);
    const int width = std::max(static_cast<int>(std::lround(scale * size.width)), 1);
    return {width, std::max(static_cast<int>(std::lround(1.0 * size.height * width / size.width)), 1)};
}

double shareOf(std::string_view text) {
    const bool percent = text.ends_with('%');
    const double number = parseNumber(text.substr(0, text.size() - (percent ? 1 : 0))).value_or(-1);
    // A bare 6 could mean 6% or 600%.
    if (!(number >= 0) || (!percent && number >= 1))
        reject("--limit: expected a share such as 6% or 0.06, but got \"{}\"", text);
    return percent ? number / 100 : number;
}

std::pair<Still, Still> renderBoth(const Options& options, const PreparedScene& prepared, Console& console) {
    Scene truth = prepared.scene;
    if (truth.render.quality == Quality::Reference)
        reject("--quality: compare measures draft, realtime or final against the reference");
    truth.render.quality = Quality::Reference;
    truth.render.size = referenceSize(truth.render.size);
    truth.render.samples = options.referenceSamples;
    truth.render.denoise = false;
    unwrap(validate(truth));
    const auto render = [&](const Scene& scene, const char* title) {
        ProgressBar bar(console, title);
        Still still = unwrap(makeStill(scene, PictureContent::Radiance, deviceOptionsOf(options), prepared.assets,
                                       [&](double done) { return bar.update(done); }));
        console.warn(still.warnings);
        return still;
    };
    return {render(prepared.scene, "Rendering"), render(truth, "Tracing")};
}

}  // namespace

void runCompare(const Options& options, Console& console) {
    const std::optional<double> limit = options.limit ? std::optional(shareOf(*options.limit)) : std::nullopt;
    for (const std::string& output : options.outputs) {
        if (unwrap(contentFor(output)) != PictureContent::Display) reject("the heat map must be a PNG or JPEG");
    }
    if (options.truth.empty() && extensionOf(options.scene.file) == ".exr")
        reject("give a second EXR, as the truth to hold {} against", options.scene.file);
    if (!options.truth.empty() && (options.scene != SceneOptions{options.scene.file} || options.referenceSamples))
        reject("two pictures are compared as they are, so flags that change a scene have no effect");
    std::optional<PreparedScene> prepared;
    if (options.truth.empty()) prepared = prepareScene(options.scene, console);
    const std::vector<std::filesystem::path> pictures{options.scene.file, options.truth};
    ClaimedFiles files(options.outputs, prepared ? inputsOf(options, *prepared) : pictures);
    const auto [picture, truth] = prepared ? renderBoth(options, *prepared, console)
                                           : std::pair{Still{unwrap(loadRadiance(options.scene.file))},
                                                       Still{unwrap(loadRadiance(options.truth))}};
    const Comparison result = unwrap(compare(picture.picture, truth.picture));
    if (truth.finished) {
        files.save(result.heatMap);
    } else {
        console.failCheck(fmt::format("the reference was stopped at {} samples{}{}", truth.samples,
                                      options.outputs.empty() ? "" : ", and the heat map is in ",
                                      fmt::join(files.savePartial(result.heatMap), " and ")));
    }

    const auto orNull = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
    const auto line = [](std::string_view name, double error, std::optional<double> noise = {}) {
        return fmt::format("{:<12}{:6.1f}%{}\n", name, 100 * error,
                           noise ? fmt::format("  (the reference's noise: {:.1f}%)", 100 * *noise) : "");
    };
    const bool passes = result.blockError <= limit.value_or(result.blockError);
    console.result({{"block_error", result.blockError},
                    {"worst_block", result.worstBlock},
                    {"fine_block_error", result.fineBlockError},
                    {"fine_block_p95", result.fineBlockP95},
                    {"bias", result.bias},
                    {"mean_error", result.meanError},
                    {"block_noise", orNull(result.blockNoise)},
                    {"pixel_noise", orNull(result.pixelNoise)},
                    {"limit", orNull(limit)},
                    {"within_limit", passes}},
                   line("block error", result.blockError, result.blockNoise) + line("worst block", result.worstBlock) +
                       line("bias", result.bias) + line("mean error", result.meanError, result.pixelNoise) +
                       line("32x18 mean", result.fineBlockError) + line("32x18 95th", result.fineBlockP95),
                   true);
    if (!passes) {
        console.failCheck(
            fmt::format("the block error, {:.1f}%, is over the limit of {:g}%", 100 * result.blockError, 100 * *limit));
    }
}

}  // namespace airlight::cli
