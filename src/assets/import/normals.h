// Normals for meshes that come without them.
#pragma once

#include <span>

#include "assets/import/patch.h"

namespace airlight::imported {

/// Fills the zero normals of triangles' corners: smooth across gentle edges, and crisp across the others.
/// `corners` index `points`, of which no two are equal. `smoothing` is as in Patch. Flat faces keep zero.
void fillNormals(std::span<const glm::vec3> points, std::span<const std::uint32_t> corners,
                 std::span<const std::uint32_t> smoothing, std::span<glm::vec3> normals);

}  // namespace airlight::imported
