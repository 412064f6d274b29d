#include "output.h"

#include <cstdlib>

#include "core/failure.h"
#include "core/files.h"

namespace airlight::cli {

PictureContent prepareOutput(const Options& options) {
    const PictureContent content = unwrap(contentFor(options.output));
    if (options.layers && content == PictureContent::Display) reject("--layers needs an .exr output");
    requireWritable(options.output);
    return options.layers ? PictureContent::Layers : content;
}

Renderer openRenderer(const Options& options, const Assets& assets) {
    DeviceOptions device{.device = options.device};
    if (std::getenv("AIRLIGHT_VALIDATE") != nullptr) {
        device.onValidationMessage = [](const std::string& message) { fmt::print(stderr, "vulkan: {}\n", message); };
    }
    return unwrap(Renderer::create(device, assets));
}

}  // namespace airlight::cli
