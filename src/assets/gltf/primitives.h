// glTF primitives as triangle lists.
#pragma once

#include "assets/gltf/document.h"
#include "assets/mesh.h"

namespace airlight::gltf {

/// Empty, with a warning, for points and lines.
TriangleList readPrimitive(Document& document, const tinygltf::Primitive& primitive);

}  // namespace airlight::gltf
