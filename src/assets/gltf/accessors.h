// Accessors of any layout: interleaved, normalised or sparse.
#pragma once

#include "assets/gltf/document.h"
#include "core/math.h"

namespace airlight::gltf {

/// Missing components are those of (0, 0, 0, 1).
std::vector<glm::vec4> readVectors(const tinygltf::Model& model, int accessor);

using AttributeAccessors = std::map<std::string, int>;

/// Empty if there is no such attribute. Otherwise it must have `count` elements.
std::vector<glm::vec4> readAttribute(const tinygltf::Model& model, const AttributeAccessors& attributes,
                                     const std::string& name, std::size_t count);

std::vector<glm::dmat4> readMatrices(const tinygltf::Model& model, int accessor);

std::vector<std::uint32_t> readIndices(const tinygltf::Model& model, int accessor);

}  // namespace airlight::gltf
