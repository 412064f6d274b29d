#include "output.h"

#include <airlight/scene_file.h>
#include <airlight/sequence.h>
#include <airlight/values.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "errors.h"
#include "file_names.h"

namespace airlight::cli {

namespace fs = std::filesystem;

PictureContent contentWanted(const Options& options) {
    bool anyExr = false, anyDisplay = false;
    for (const std::string& output : options.outputs)
        (isVideo(output) || unwrap(contentFor(output)) == PictureContent::Display ? anyDisplay : anyExr) = true;
    if (options.layers && !anyExr) reject("--layers needs an .exr output");
    if (options.gizmo && !anyDisplay) reject("--gizmo needs a PNG or JPEG output");
    if (options.layers) return PictureContent::Layers;
    return anyExr ? PictureContent::Radiance : PictureContent::Display;
}

std::vector<fs::path> inputsOf(const Options& options, const PreparedScene& prepared) {
    std::vector<fs::path> inputs = unwrap(inputFilesOf(prepared.scene, prepared.assets));
    inputs.emplace_back(options.scene.file);
    // A preset or --set may have taken the place of a file that the scene still needs.
    Warnings heardBefore;
    if (options.scene.preset && extensionOf(*options.scene.preset) == ".toml")
        inputs.emplace_back(*options.scene.preset);
    if (options.scene.preset || !options.scene.settings.empty() || !options.scene.looks.empty()) {
        const Scene asSaved = unwrap(loadScene(options.scene.file, heardBefore));
        std::ranges::move(unwrap(inputFilesOf(asSaved, prepared.assets)), std::back_inserter(inputs));
    }
    return inputs;
}

ClaimedFiles::ClaimedFiles(const std::vector<std::string>& files, const std::vector<fs::path>& inputs,
                           std::string_view job)
    : files_(files), outputs_(unwrap(OutputFiles::claim({files.begin(), files.end()}, inputs, job))) {}

void ClaimedFiles::save(const Picture& picture) {
    for (const std::string& file : files_) unwrap(outputs_.write(picture, file));
    unwrap(outputs_.commit());
}

std::vector<std::string> ClaimedFiles::savePartial(const Picture& picture) {
    const std::vector<fs::path> wanted(files_.begin(), files_.end());
    for (int number = 1; std::ranges::any_of(files_, [](const std::string& file) { return fs::exists(file); });
         ++number) {
        const std::string mark = number == 1 ? ".partial" : fmt::format(".partial-{}", number);
        std::ranges::transform(wanted, files_.begin(), [&](fs::path file) {
            return file.replace_extension(mark + file.extension().string()).string();
        });
    }
    save(picture);
    return files_;
}

DeviceOptions deviceOptionsOf(const Options& options) {
    DeviceOptions device{.device = options.device, .tileSide = options.tileSide};
    constexpr std::array<std::string_view, 3> tracers{"auto", "device", "cpu"};
    Result<std::size_t> rays = readChoice(options.rays, tracers, "ray tracer");
    // By its spelling "gpu" is nearest to "cpu", which is the opposite.
    if (!rays && readChoice(options.rays, std::array<std::string_view, 1>{"gpu"}, ""))
        rays.error().remedy = "Did you mean \"device\"?";
    device.rays = static_cast<Rays>(unwrap(rays, "--rays"));
    constexpr std::array<std::string_view, 3> rasterisers{"auto", "hardware", "compute"};
    device.raster = static_cast<Raster>(unwrap(readChoice(options.raster, rasterisers, "rasteriser"), "--raster"));
    device.onWarning = [](const Diagnostic& warning) { fmt::print(stderr, "warning: {}\n", describe(warning)); };
    if (std::getenv("AIRLIGHT_VALIDATE") != nullptr) {
        device.onValidationMessage = [](const std::string& message) { fmt::print(stderr, "vulkan: {}\n", message); };
    }
    return device;
}

}  // namespace airlight::cli
