#include "assets/gltf/primitives.h"

#include <algorithm>
#include <numeric>

#include "assets/gltf/accessors.h"
#include "core/limits.h"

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

std::vector<std::uint32_t> joinLines(std::vector<std::uint32_t> order, int mode) {
    if (mode == TINYGLTF_MODE_LINE) {
        order.resize(order.size() / 2 * 2);
        return order;
    }
    if (mode == TINYGLTF_MODE_LINE_LOOP && order.size() > 2) order.push_back(order.front());
    std::vector<std::uint32_t> indices;
    for (std::size_t i = 0; i + 1 < order.size(); ++i) indices.insert(indices.end(), {order[i], order[i + 1]});
    return indices;
}

void connect(TriangleList& list, std::vector<std::uint32_t> order, int mode) {
    if (mode < 0 || mode > TINYGLTF_MODE_TRIANGLE_FAN) reject("a primitive has the unknown mode {}", mode);
    if (mode == TINYGLTF_MODE_POINTS) {
        list.topology = Topology::Points;
        list.indices = std::move(order);
    } else if (mode < TINYGLTF_MODE_TRIANGLES) {
        list.topology = Topology::Lines;
        list.indices = joinLines(std::move(order), mode);
    } else {
        list.indices = triangulate(std::move(order), mode);
    }
}

void readAttributes(const tinygltf::Model& model, const tinygltf::Primitive& primitive, TriangleList& list) {
    list.attributes.resize(list.positions.size());
    const auto read = [&](const std::string& name, const auto& store) {
        const std::vector<glm::vec4> values = readAttribute(model, primitive.attributes, name, list.positions.size());
        for (std::size_t i = 0; i < values.size(); ++i) store(list.attributes[i], values[i]);
    };
    read("NORMAL", [](VertexAttributes& vertex, glm::vec4 value) { vertex.normal = value; });
    if (primitive.attributes.contains("NORMAL")) {
        read("TANGENT", [](VertexAttributes& vertex, glm::vec4 value) { vertex.tangent = value; });
    }
    read("COLOR_0", [](VertexAttributes& vertex, glm::vec4 value) { vertex.color = value; });
    read("TEXCOORD_0", [](VertexAttributes& vertex, glm::vec4 uv) { vertex.uv = {uv.x, uv.y, uv.x, uv.y}; });
    read("TEXCOORD_1",
         [](VertexAttributes& vertex, glm::vec4 uv) { vertex.uv = {vertex.uv.x, vertex.uv.y, uv.x, uv.y}; });
}

}  // namespace

TriangleList readPrimitive(Document& document, const tinygltf::Primitive& primitive) {
    const tinygltf::Model& model = document.model;
    const auto position = primitive.attributes.find("POSITION");
    if (position == primitive.attributes.end()) {
        document.warn("primitives without positions are not drawn");
        return {};
    }
    // All zeros: the real positions are in an extension, which has had its warning.
    const tinygltf::Accessor& points = at(model.accessors, position->second, "accessor");
    limits::require(points.count, limits::meshElements, "vertices");
    if (points.bufferView < 0 && !points.sparse.isSparse && primitive.targets.empty()) return {};

    TriangleList list;
    for (const glm::vec4& point : readVectors(model, position->second)) list.positions.emplace_back(point);
    readAttributes(model, primitive, list);
    std::vector<std::uint32_t> order(list.positions.size());
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices >= 0) order = readIndices(model, primitive.indices);
    if (!order.empty() && std::ranges::max(order) >= list.positions.size()) {
        reject("a primitive uses vertex {}, but has {} of them", std::ranges::max(order), list.positions.size());
    }
    connect(list, std::move(order), primitive.mode);
    return list;
}

void dropUnusedVertices(TriangleList& list) {
    constexpr std::uint32_t unseen = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> renumbered(list.positions.size(), unseen);
    TriangleList kept{.topology = list.topology};
    kept.positions.reserve(std::min(list.positions.size(), list.indices.size()));
    kept.attributes.reserve(kept.positions.capacity());
    kept.indices.reserve(list.indices.size());
    for (const std::uint32_t index : list.indices) {
        if (renumbered[index] == unseen) {
            renumbered[index] = static_cast<std::uint32_t>(kept.positions.size());
            kept.positions.push_back(list.positions[index]);
            kept.attributes.push_back(list.attributes[index]);
        }
        kept.indices.push_back(renumbered[index]);
    }
    list = std::move(kept);
}

}  // namespace airlight::gltf
