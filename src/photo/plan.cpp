#include "photo/plan.h"

#include <cmath>
#include <set>

#include "assets/inputs.h"
#include "core/limits.h"
#include "files/files.h"
#include "image/pixel_file.h"
#include "photo/options.h"
#include "platform.h"
#include "sequence/fingerprint.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

std::string sizeAndTimeOf(const fs::path& file) {
    const platform::FileStatus status = platform::statusOf(file).value_or(platform::FileStatus{});
    return fmt::format("{} {}.{};", status.size, status.seconds, status.nanoseconds);
}

/// Depends on nothing else, so a picture keeps its fog when others are added or the folder is moved.
double drawnVisibility(Vec2 range, std::uint64_t seed, const std::string& name) {
    return range.x * std::pow(range.y / range.x, shareNamedBy(fmt::format("{} {}", seed, name)));
}

/// Such as a lock.
bool holdsOnlyHiddenFiles(const fs::path& folder) {
    return std::ranges::all_of(fs::directory_iterator(folder),
                               [](const fs::path& file) { return file.filename().string().starts_with('.'); });
}

PhotoBatch withAbsolutePaths(PhotoBatch batch) {
    if (batch.input.empty() || batch.output.empty()) reject("fog needs a picture or a folder, and an output");
    for (fs::path* path : {&batch.input, &batch.depth, &batch.camera, &batch.skyMask, &batch.output}) {
        if (!path->empty()) *path = fs::absolute(*path);
    }
    if (!fs::is_directory(batch.input) && (fs::is_directory(batch.output) || !batch.output.has_filename())) {
        batch.output /= batch.input.filename();
    }
    return batch;
}

}  // namespace

PhotoPlan::PhotoPlan(const PhotoBatch& batch, const Assets& assets, Inputs inputs)
    : batch_(withAbsolutePaths(batch)), isFolder_(fs::is_directory(batch.input)) {
    if (!batch.camera.empty()) batch_.fog.camera.reset();
    if (!batch.camera.empty() && batch.fog.fov) reject("give --camera or --fov, and not both");
    if (!batch.skyMask.empty() && batch.fog.noSky) reject("give --no-sky or --sky-mask, and not both");
    requireValidThickness();
    if (isFolder_) {
        requireSeparateOutput();
        if (fs::is_regular_file(batch_.depth)) reject("a folder of pictures needs a folder for --depth, not one file");
    } else {
        requireReadable(batch_.input, limits::assetFileBytes);
        pixelFormatOf(batch_.output);
    }
    if (fs::is_regular_file(batch_.camera)) unwrap(loadPhotoCamera(batch_.camera));
    common_ = {.makesFolders = isFolder_ || !batch.output.has_filename(),
               .options = batch_.fog,
               .device = batch.device.device,
               .depthOrientation = batch.depthOrientation};
    common_.options.scene.reset();
    PhotoListing listing = listPhotos(batch_);
    if (const std::optional<Scene>& scene = batch.fog.scene) {
        common_.scene = jobTextOf(*scene);
        sceneStamp_ = fingerprintOf(*scene, libraryOf(assets)) + fingerprintOfFrame(*scene, scene->render.frame);
        inputs.add(inputsOf(*scene, assets));
    }
    pairs_ = std::move(listing.pairs);
    if (pairs_.empty()) throw Failure({.message = "it holds no PNG, JPEG, TIFF or EXR picture", .file = batch.input});
    const auto mayHoldFloats = [](const PhotoPair& pair) {
        return extensionOf(pair.name) == ".exr" || extensionOf(pair.name).starts_with(".tif");
    };
    if (std::ranges::none_of(pairs_, mayHoldFloats)) requireAirlightNearWhite(batch.fog);
    for (const std::string& file : listing.allFiles) inputs.add(file);
    requireInputsSafe(inputs);
    for (const PhotoPair& pair : pairs_) {
        const PhotoJob job = jobOf(pair);
        for (const PhotoOutput& output : job.outputs)
            common_.runId = digestOf(common_.runId + pair.name + stampOf(job, output));
    }
}

void PhotoPlan::requireValidThickness() const {
    const std::array ways{batch_.fog.visibility || batch_.fog.extinction, !batch_.visibilities.empty(),
                          !batch_.extinctions.empty(), batch_.visibilityRange.has_value()};
    if (std::ranges::count(ways, true) > 1) reject("give one of a visibility, a list, a range or an extinction");
    std::vector<PhotoOutput> outputs = outputsOf("");
    if (const std::optional<Vec2>& range = batch_.visibilityRange) {
        if (!(range->x <= range->y)) reject("the range of visibility must run from the lower to the higher");
        outputs = {{"low", range->x}, {"high", range->y}};
    }
    std::set<fs::path> files;
    PhotoFogOptions options = batch_.fog;
    for (const PhotoOutput& output : outputs) {
        options.visibility = output.visibility;
        options.extinction = output.extinction;
        requireValid(options);
        if (!files.insert(output.file).second) reject("the list of visibilities or extinctions has a value twice");
    }
}

void PhotoPlan::requireSeparateOutput() const {
    const fs::path& output = batch_.output;
    if (fs::exists(output) && !fs::is_directory(output)) {
        throw Failure({.message = "it is a file, and a folder's outputs need a folder", .file = output});
    }
    // Listing passes over the output folder, which must then hold no inputs.
    const bool mayHoldInputs =
        fs::exists(output) && !holdsOnlyHiddenFiles(output) && !fs::exists(output / photoManifestName);
    for (const fs::path& folder : {batch_.input, batch_.depth, batch_.camera, batch_.skyMask}) {
        if (!fs::is_directory(folder) || !liesWithin(output, folder)) continue;
        if (mayHoldInputs || liesWithin(folder, output)) {
            throw Failure({.message = "it holds inputs, which are never overwritten",
                           .remedy = "Give -o a new folder",
                           .file = output});
        }
    }
}

void PhotoPlan::requireInputsSafe(const Inputs& inputs) const {
    if (isFolder_) inputs.requireSpared(batch_.output / photoManifestName);
    std::set<std::string> layerFiles;
    for (const PhotoPair& pair : pairs_) {
        for (const PhotoOutput& output : outputsOf(pair.name)) {
            inputs.requireSpared(output.file);
            if (!batch_.fog.layers) continue;
            const fs::path layers = layersFileOf(output.file);
            inputs.requireSpared(layers);
            if (!layerFiles.insert(layers).second) reject("two pictures would both write {}", layers.string());
        }
    }
}

std::vector<PhotoOutput> PhotoPlan::outputsOf(const std::string& name) const {
    const bool several = batch_.visibilities.size() + batch_.extinctions.size() > 1;
    const fs::path& output = batch_.output;
    const auto fileFor = [&](const std::string& label) {
        if (!several) return isFolder_ ? output / name : output;
        if (isFolder_) return output / label / name;
        return output.parent_path() /
               fmt::format("{}_{}{}", output.stem().string(), label, output.extension().string());
    };
    std::vector<PhotoOutput> outputs;
    for (const double metres : batch_.visibilities) outputs.push_back({fileFor(fmt::format("{}m", metres)), metres});
    for (const double beta : batch_.extinctions) outputs.push_back({fileFor(fmt::format("beta_{}", beta)), {}, beta});
    if (batch_.visibilityRange) {
        outputs.push_back({fileFor(""), drawnVisibility(*batch_.visibilityRange, batch_.seed, name)});
    }
    if (outputs.empty()) outputs.push_back({fileFor(""), batch_.fog.visibility, batch_.fog.extinction});
    return outputs;
}

PhotoJob PhotoPlan::jobOf(const PhotoPair& pair) const {
    PhotoJob job = common_;
    job.sources = {isFolder_ ? batch_.input / pair.name : batch_.input, pair.depth, pair.camera, pair.skyMask};
    job.outputs = outputsOf(pair.name);
    return job;
}

std::string PhotoPlan::stampOf(const PhotoJob& job, const PhotoOutput& output) const {
    std::string text = sceneStamp_;
    text += textOf(PhotoJob{.outputs = {{{}, output.visibility, output.extinction}},
                            .options = job.options,
                            .depthOrientation = job.depthOrientation});
    for (const fs::path& file : {job.sources.picture, job.sources.depth, job.sources.camera, job.sources.skyMask}) {
        text += file.filename().string() + sizeAndTimeOf(file);
    }
    return digestOf(text);
}

}  // namespace airlight
