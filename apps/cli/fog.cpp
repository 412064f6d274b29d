#include "commands.h"
#include "errors.h"

namespace airlight::cli {
namespace {

PhotoBatchReport fogWithProgress(const PhotoBatch& batch, const Assets& assets, const Console& console) {
    ProgressBar bar(console, "Fogging");
    Result<PhotoBatchReport> done =
        fogPhotoFiles(batch, assets, [&](double share) { return share >= 1 || bar.update(share); });
    if (!done && done.error().code == ErrorCode::Cancelled) done.error().remedy = "The same command resumes it";
    return unwrap(std::move(done));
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
    const Scheduler farm = options.cluster.farm(FarmJob::Photos);
    PhotoBatch batch = photoBatchOf(options);
    Assets assets;
    if (!options.scene.file.empty()) {
        const PreparedScene prepared = prepareScene(options.scene, console);
        batch.fog.scene = prepared.scene;
        assets = prepared.assets;
    }
    batch.inputs = {options.scene.file};
    batch.scheduler = farm;
    const PhotoBatchReport done = fogWithProgress(batch, assets, console);
    console.warn(done.warnings);
    printFogReport(done, options, console);
}

}  // namespace airlight::cli
