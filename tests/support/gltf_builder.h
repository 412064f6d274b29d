// Writes small glTF files for tests.
#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "assets/model.h"
#include "support/files.h"

namespace airlight::test {

using Json = nlohmann::json;

template <class T>
std::string bytesOf(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()};
}

std::string pngOf(Size size, const std::vector<std::uint8_t>& rgba);

class GltfBuilder {
public:
    /// Each of these returns the index of what it added.
    int add(const char* list, const Json& item);
    int view(std::string_view bytes);
    int floats(const std::vector<float>& values, int components);
    int texture(Size size, const std::vector<std::uint8_t>& rgba, const Json& sampler = Json::object());
    int mesh(const Json& primitive);
    int rootNode(const Json& node);

    /// A primitive with positions, normals, both UV sets and indices.
    Json primitive(const TriangleList& triangles, const Json& material);

    /// A 2 m square about the origin that faces +Z. Its second UV set is mirrored in u.
    Json square(const Json& material);

    /// A .glb, or a .gltf with its buffer beside it. Any buffers in `root` follow that one.
    fs::path write(const std::string& name = "model.glb") const;

    ModelAsset load() const { return loadModel(write()); }

    /// Why load() fails.
    std::string error() const;

    Json root{{"asset", {{"version", "2.0"}}}};
    ScratchFolder folder;

private:
    std::string buffer_;
};

}  // namespace airlight::test
