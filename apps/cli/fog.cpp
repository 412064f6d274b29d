#include "commands.h"
#include "core/failure.h"
#include "photo/folder.h"

namespace airlight::cli {
namespace {

PhotoBatchReport fogWithProgress(const Farm& farm, const PhotoBatch& batch, const Assets& assets, const Inputs& inputs,
                                 const Console& console) try {
    ProgressBar bar(console, "Fogging");
    return fogPhotoFilesOn(farm, batch, assets, [&](double share) { return share >= 1 || bar.update(share); }, inputs);
} catch (Failure& failure) {
    if (failure.diagnostic.code == ErrorCode::Cancelled) failure.diagnostic.remedy = "The same command resumes it";
    throw;
}

void printFogReport(const PhotoBatchReport& done, const Options& options, Console& console) {
    Json data{{"written", done.written}, {"kept", done.kept}, {"failed", Json::array()}};
    for (const Diagnostic& failure : done.failures) {
        console.failCheck(describe(failure));
        data["failed"].push_back({{"file", failure.file.string()}, {"message", failure.message}});
    }
    std::string text;
    if (const std::optional<Color>& airlight = done.airlight) {
        data["files"] = done.files;
        data["airlight"] = {airlight->r, airlight->g, airlight->b};
        for (const std::filesystem::path& file : done.files) {
            text += fmt::format("{}: airlight {:.3g},{:.3g},{:.3g}\n", file.string(), airlight->r, airlight->g,
                                airlight->b);
        }
    } else {
        data["manifest"] = done.manifest.string();
        text = fmt::format("{}: {} written, {} kept, {} failed\n", options.output, done.written, done.kept,
                           done.failures.size());
    }
    data["cpu_seconds"] = done.cpuSeconds;
    console.result(data, text, false);
}

}  // namespace

void runFog(const Options& options, Console& console) {
    const Farm farm = options.cluster.farm(FarmJob::Photos);
    PhotoBatch batch = photoBatchOf(options);
    Assets assets;
    if (!options.scene.file.empty()) {
        const PreparedScene prepared = prepareScene(options.scene, console);
        batch.fog.scene = prepared.scene;
        assets = prepared.assets;
    }
    Inputs inputs;
    inputs.add(options.scene.file);
    const PhotoBatchReport done = fogWithProgress(farm, batch, assets, inputs, console);
    console.warn(done.warnings);
    printFogReport(done, options, console);
}

}  // namespace airlight::cli
