// Where a glTF file keeps its bytes: GLB chunks, data URIs and files beside it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace airlight::gltf {

struct Container {
    std::string_view json, binary;
};

/// Splits a GLB. Anything else is all JSON.
Container openContainer(std::string_view bytes);

bool isDataUri(std::string_view uri);

/// Files are looked for as findTexture() does. Nothing is fetched from a network.
std::vector<std::uint8_t> readUri(const std::string& uri, const std::filesystem::path& folder);

}  // namespace airlight::gltf
