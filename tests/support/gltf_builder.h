// Writes small glTF files for tests.
#pragma once

#include <nlohmann/json.hpp>

#include "assets/mesh.h"
#include "support/files.h"

namespace airlight::test {

using Json = nlohmann::json;

class GltfBuilder {
public:
    /// Each of these returns the index of what it added.
    int view(std::string_view bytes);
    int floats(const std::vector<float>& values, int components);
    int texture(Size size, const std::vector<std::uint8_t>& rgba, const Json& sampler = Json::object());
    int mesh(const Json& primitive);
    int rootNode(const Json& node);

    /// A primitive with positions, normals, both UV sets and indices.
    Json primitive(const TriangleList& triangles, const Json& material);

    /// A 2 m square about the origin that faces +Z. Its second UV set is mirrored in u.
    Json square(const Json& material);

    /// A .glb, or a .gltf with its buffer beside it.
    fs::path write(const std::string& name = "model.glb") const;

    Json root{{"asset", {{"version", "2.0"}}}};
    ScratchFolder folder;

private:
    int add(const char* list, const Json& item);

    std::string buffer_;
};

}  // namespace airlight::test
