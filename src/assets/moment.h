// A scene at one frame.
#pragma once

#include "assets/library.h"

namespace airlight {

/// As momentOf(). The scene must be valid. Freezing it again changes nothing.
Scene freeze(const Scene& scene, AssetLibrary& library);

/// Whether a model of it plays an animation.
bool playsModels(const Scene& scene, AssetLibrary& library);

}  // namespace airlight
