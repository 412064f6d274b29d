// A scene at one frame.
#pragma once

#include "assets/library.h"

namespace airlight {

/// As momentOf(). The scene must be valid. Freezing it again changes nothing.
Scene freeze(const Scene& scene, AssetLibrary& library);

/// Whether a model of it plays an animation.
bool playsModels(const Scene& scene, AssetLibrary& library);

/// Whether anything may move while the shutter is open.
bool blursMotion(const Scene& scene, AssetLibrary& library);

/// When `share` of that time has passed.
Scene freezeWithinShutter(Scene scene, double share, AssetLibrary& library);

}  // namespace airlight
