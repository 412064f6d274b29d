#include "assets/gltf/primitives.h"

#include <algorithm>
#include <numeric>

#include "assets/gltf/accessors.h"

namespace airlight::gltf {
namespace {

std::vector<std::uint32_t> triangulate(std::vector<std::uint32_t> order, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        order.resize(order.size() / 3 * 3);
        return order;
    }
    std::vector<std::uint32_t> indices;
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            indices.insert(indices.end(), {order[i + 1], order[i + 2], order[0]});
        } else {
            indices.insert(indices.end(), {order[i], order[i + 1 + (i % 2)], order[i + 2 - (i % 2)]});
        }
    }
    return indices;
}

void readAttributes(const tinygltf::Model& model, const tinygltf::Primitive& primitive, TriangleList& list) {
    list.attributes.resize(list.positions.size());
    const auto read = [&](const std::string& name, const auto& store) {
        const auto found = primitive.attributes.find(name);
        if (found == primitive.attributes.end()) return;
        const std::vector<glm::vec4> values = readVectors(model, found->second);
        if (values.size() != list.positions.size()) {
            reject("a primitive has {} positions but {} of {}", list.positions.size(), values.size(), name);
        }
        for (std::size_t i = 0; i < values.size(); ++i) store(list.attributes[i], values[i]);
    };
    read("NORMAL", [](VertexAttributes& vertex, glm::vec4 value) { vertex.normal = value; });
    read("TANGENT", [](VertexAttributes& vertex, glm::vec4 value) { vertex.tangent = value; });
    read("COLOR_0", [](VertexAttributes& vertex, glm::vec4 value) { vertex.color = value; });
    read("TEXCOORD_0", [](VertexAttributes& vertex, glm::vec4 uv) { vertex.uv = {uv.x, uv.y, uv.x, uv.y}; });
    read("TEXCOORD_1",
         [](VertexAttributes& vertex, glm::vec4 uv) { vertex.uv = {vertex.uv.x, vertex.uv.y, uv.x, uv.y}; });
}

}  // namespace

TriangleList readPrimitive(Document& document, const tinygltf::Primitive& primitive) {
    const tinygltf::Model& model = document.model;
    const auto position = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || position == primitive.attributes.end()) {
        document.warn("points, lines and primitives without positions are not drawn");
        return {};
    }
    if (primitive.extensions.contains("KHR_draco_mesh_compression") &&
        at(model.accessors, position->second, "accessor").bufferView < 0) {
        reject("its Draco data is damaged");
    }
    if (!primitive.targets.empty()) document.warn("morph targets are not applied");

    TriangleList list;
    for (const glm::vec4& point : readVectors(model, position->second)) list.positions.emplace_back(point);
    readAttributes(model, primitive, list);
    std::vector<std::uint32_t> order(list.positions.size());
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices >= 0) order = readIndices(model, primitive.indices);
    if (!order.empty() && std::ranges::max(order) >= list.positions.size()) {
        reject("a primitive uses vertex {}, but has {} of them", std::ranges::max(order), list.positions.size());
    }
    list.indices = triangulate(std::move(order), primitive.mode);
    return list;
}

}  // namespace airlight::gltf
