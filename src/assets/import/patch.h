// Geometry as the readers hand it over: in doubles, and with an index for each attribute.
#pragma once

#include <optional>
#include <span>

#include "assets/mesh.h"

namespace airlight::imported {

constexpr std::uint32_t absent = std::numeric_limits<std::uint32_t>::max();

struct VertexPool {
    std::vector<Vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> uvs;  ///< Both sets, from the bottom left, as all these formats have them.
};

struct Corner {
    std::uint32_t position = 0, normal = absent, uv = absent;
    std::uint32_t color = absent;  ///< Not an index, but what packColor() gives.
};

/// From sRGB codes between 0 and 1.
std::uint32_t packColor(Vec3 srgb);

/// Elements of one kind and one material.
struct Patch {
    Topology topology = Topology::Triangles;
    std::optional<std::size_t> material;
    std::vector<Corner> corners;
    std::vector<std::uint32_t> smoothing;  ///< For each triangle, or empty: its group, 0 if flat, or `absent`.

    std::size_t cornersPerElement() const { return 3 - static_cast<std::size_t>(topology); }

    /// Adds a polygon, which may be concave, or else a line through the corners, or a point at each.
    void add(std::span<const Corner> outline, const VertexPool& pool);
};

}  // namespace airlight::imported
