// glTF materials and their textures.
#pragma once

#include "assets/gltf/document.h"
#include "assets/surface.h"

namespace airlight::gltf {

/// The file's materials in order, and then glTF's default material.
std::vector<Surface> readMaterials(Document& document);

/// The material that a primitive has in each variant that names one.
std::map<std::size_t, int> variantMaterialsOf(const tinygltf::Primitive& primitive);

std::vector<std::string> variantNamesOf(const tinygltf::Model& model);

/// For points and lines that have no normals to light them by.
Surface unlitCopyOf(Surface surface);

}  // namespace airlight::gltf
