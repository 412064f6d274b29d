// glTF materials and their textures.
#pragma once

#include "assets/gltf/document.h"
#include "assets/surface.h"

namespace airlight::gltf {

/// The file's materials in order, and then glTF's default material.
std::vector<Surface> readMaterials(Document& document);

}  // namespace airlight::gltf
