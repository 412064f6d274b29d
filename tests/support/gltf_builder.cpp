#include "support/gltf_builder.h"

#include <stb_image_write.h>

#include "assets/shapes.h"
#include "core/failure.h"

namespace airlight::test {
namespace {

std::string padded(std::string bytes, char filler) { return bytes.append((4 - (bytes.size() % 4)) % 4, filler); }

}  // namespace

int GltfBuilder::add(const char* list, const Json& item) {
    root[list].push_back(item);
    return static_cast<int>(root[list].size()) - 1;
}

int GltfBuilder::view(std::string_view bytes) {
    const int index = add("bufferViews", {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
    buffer_ += padded(std::string(bytes), '\0');
    return index;
}

int GltfBuilder::floats(const std::vector<float>& values, int components) {
    return add(
        "accessors",
        {{"bufferView", view(bytesOf(values))},
         {"componentType", 5126},
         {"count", values.size() / components},
         {"type", components == 16 ? "MAT4" : (components == 1 ? "SCALAR" : "VEC" + std::to_string(components))}});
}

std::string pngOf(Size size, const std::vector<std::uint8_t>& rgba) {
    std::string png;
    stbi_write_png_to_func(
        [](void* sink, void* data, int length) {
            static_cast<std::string*>(sink)->append(static_cast<char*>(data), length);
        },
        &png, size.width, size.height, 4, rgba.data(), 0);
    return png;
}

int GltfBuilder::texture(Size size, const std::vector<std::uint8_t>& rgba, const Json& sampler) {
    const int image = add("images", {{"bufferView", view(pngOf(size, rgba))}, {"mimeType", "image/png"}});
    return add("textures", {{"source", image}, {"sampler", add("samplers", sampler)}});
}

int GltfBuilder::mesh(const Json& primitive) { return add("meshes", {{"primitives", Json::array({primitive})}}); }

int GltfBuilder::rootNode(const Json& node) {
    const int index = add("nodes", node);
    root["scenes"][0]["nodes"].push_back(index);
    return index;
}

Json GltfBuilder::primitive(const TriangleList& triangles, const Json& material) {
    std::vector<float> positions;
    std::vector<float> normals;
    std::vector<float> uvs;
    std::vector<float> mirroredUvs;
    for (std::size_t i = 0; i < triangles.positions.size(); ++i) {
        const glm::vec3 point = triangles.positions[i];
        const VertexAttributes& vertex = triangles.attributes[i];
        positions.insert(positions.end(), {point.x, point.y, point.z});
        normals.insert(normals.end(), {vertex.normal.x, vertex.normal.y, vertex.normal.z});
        uvs.insert(uvs.end(), {vertex.uv.x, vertex.uv.y});
        mirroredUvs.insert(mirroredUvs.end(), {1 - vertex.uv.x, vertex.uv.y});
    }
    const int indices = add("accessors", {{"bufferView", view(bytesOf(triangles.indices))},
                                          {"componentType", 5125},
                                          {"count", triangles.indices.size()},
                                          {"type", "SCALAR"}});
    return {{"attributes",
             {{"POSITION", floats(positions, 3)},
              {"NORMAL", floats(normals, 3)},
              {"TEXCOORD_0", floats(uvs, 2)},
              {"TEXCOORD_1", floats(mirroredUvs, 2)}}},
            {"indices", indices},
            {"material", add("materials", material)}};
}

Json GltfBuilder::square(const Json& material) {
    TriangleList list = shapeTriangles(ShapeKind::Plane);
    for (glm::vec3& point : list.positions) point = {2 * point.x, -2 * point.z, 0};
    for (VertexAttributes& vertex : list.attributes) vertex.normal = {0, 0, 1};
    return primitive(list, material);
}

fs::path GltfBuilder::write(const std::string& name) const {
    Json document = root;
    document["buffers"] = Json::array({{{"byteLength", buffer_.size()}}});
    for (const Json& buffer : root.value("buffers", Json::array())) document["buffers"].push_back(buffer);
    if (name.ends_with(".gltf")) {
        document["buffers"][0]["uri"] = "the%20data.bin";
        folder.write("the data.bin", buffer_);
        return folder.write(name, document.dump(1));
    }
    const std::string json = padded(document.dump(), ' ');
    const auto word = [](std::size_t value) { return bytesOf(std::vector{static_cast<std::uint32_t>(value)}); };
    return folder.write(name, "glTF" + word(2) + word(28 + json.size() + buffer_.size()) + word(json.size()) + "JSON" +
                                  json + word(buffer_.size()) + std::string("BIN\0", 4) + buffer_);
}

std::string GltfBuilder::error() const {
    const Result<ModelAsset> model = capture([&] { return load(); });
    return model ? "no error" : describe(model.error());
}

}  // namespace airlight::test
