// glTF primitives as plain lists of triangles, lines or points.
#pragma once

#include "assets/gltf/document.h"
#include "assets/mesh.h"

namespace airlight::gltf {

/// Not yet posed. Empty if it has no positions.
TriangleList readPrimitive(Document& document, const tinygltf::Primitive& primitive);

/// Lines and points often index a few of the vertices of a whole surface. The rest must not count when it is framed.
void dropUnusedVertices(TriangleList& list);

}  // namespace airlight::gltf
