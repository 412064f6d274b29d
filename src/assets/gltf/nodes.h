// Walks a glTF scene's node tree.
#pragma once

#include "assets/model.h"

namespace airlight::gltf {

ModelAsset load(const std::filesystem::path& file);

}  // namespace airlight::gltf
