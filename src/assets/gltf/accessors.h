// Accessors of any layout: interleaved, normalised or sparse.
#pragma once

#include "assets/gltf/document.h"
#include "core/math.h"

namespace airlight::gltf {

/// Missing components are those of (0, 0, 0, 1).
std::vector<glm::vec4> readVectors(const tinygltf::Model& model, int accessor);

std::vector<std::uint32_t> readIndices(const tinygltf::Model& model, int accessor);

}  // namespace airlight::gltf
