// The picture that `render` or `bench` saves.
#pragma once

#include <airlight/renderer.h>

#include "commands.h"

namespace airlight::cli {

/// Checks the output's format and folder, before any long work.
PictureContent prepareOutput(const Options& options);

}  // namespace airlight::cli
