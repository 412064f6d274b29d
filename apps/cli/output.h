// What `render` and `bench` share: the output file and the device.
#pragma once

#include <airlight/renderer.h>

#include "commands.h"

namespace airlight::cli {

/// Checks the output's format and folder, before any long work.
PictureContent prepareOutput(const Options& options);

/// With AIRLIGHT_VALIDATE set, the validation layers speak on stderr.
Renderer openRenderer(const Options& options, const Assets& assets);

}  // namespace airlight::cli
