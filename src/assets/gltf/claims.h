// What a glTF file asks to be allocated, added up before any of it is.
#pragma once

#include "assets/gltf/document.h"

namespace airlight::gltf {

/// An accessor needs no data for its zeros, and any number of primitives and animations may share one. So a few bytes
/// can ask for gigabytes. The model's geometry must be decompressed.
void checkClaims(const tinygltf::Model& model);

}  // namespace airlight::gltf
