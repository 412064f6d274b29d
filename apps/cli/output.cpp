#include "output.h"

#include <cstdlib>

#include "core/failure.h"
#include "core/files.h"

namespace airlight::cli {

PictureContent prepareOutput(const Options& options) {
    const PictureContent content = unwrap(contentFor(options.output));
    if (options.layers && content == PictureContent::Display) reject("--layers needs an .exr output");
    if (options.gizmo && content != PictureContent::Display) reject("--gizmo needs a PNG or JPEG output");
    requireWritable(options.output);
    return options.layers ? PictureContent::Layers : content;
}

DeviceOptions deviceOptionsOf(const Options& options) {
    DeviceOptions device{.device = options.device, .tileSide = options.tileSide};
    if (std::getenv("AIRLIGHT_VALIDATE") != nullptr) {
        device.onValidationMessage = [](const std::string& message) { fmt::print(stderr, "vulkan: {}\n", message); };
    }
    return device;
}

}  // namespace airlight::cli
