// Fills tinygltf's model from JSON that is already parsed.
#pragma once

#include <tiny_gltf.h>

#include <nlohmann/json_fwd.hpp>

namespace airlight::gltf {

/// All but the buffers and images, whose paths tinygltf takes literally, and which it reads whether needed or not.
tinygltf::Model parseModel(const nlohmann::json& root);

}  // namespace airlight::gltf
