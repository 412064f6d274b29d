// Primitives that Draco compressed.
#pragma once

#include "assets/gltf/document.h"

namespace airlight::gltf {

/// Points each such primitive at new accessors of its plain data.
void decodeDraco(tinygltf::Model& model);

}  // namespace airlight::gltf
