// What a scene asks for that its picture will not show.
#pragma once

#include "render/scene_params.h"

namespace airlight {

Warnings warningsAbout(const Scene& scene, const FlatScene& flatScene, const LightBatch& batch);

/// `source` is the scene before it was frozen.
Warnings doubtsAboutPlace(const Scene& source, const LightBatch& batch, AssetLibrary& library);

}  // namespace airlight
