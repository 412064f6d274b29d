// Buffer views that meshoptimizer compressed.
#pragma once

#include "assets/gltf/document.h"

namespace airlight::gltf {

/// Points each such view at a new buffer of its plain bytes.
void decodeMeshopt(Document& document);

}  // namespace airlight::gltf
