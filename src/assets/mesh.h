// Triangles ready to draw: split into clusters, each with simplified levels.
#pragma once

#include <cstdint>
#include <vector>

#include "core/math.h"

namespace airlight {

struct VertexAttributes {
    glm::vec3 normal{0};   ///< Zero asks for the face's own.
    glm::vec4 tangent{0};  ///< Zero asks for one from the UVs.
    glm::vec4 uv{0};       ///< Both sets.
    glm::vec4 color{1};
};

struct DetailLevel {
    std::uint32_t firstIndex = 0, indexCount = 0;
    float error = 0;  ///< How far it strays from the full surface, in the mesh's units.
};

struct Cluster {
    Bounds bounds;
    std::uint32_t firstVertex = 0;    ///< Is added to its indices.
    std::vector<DetailLevel> levels;  ///< The full surface comes first.
};

/// An index list holds three, two or one for each element.
enum class Topology : std::uint8_t { Triangles, Lines, Points };

struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<VertexAttributes> attributes;
    std::vector<std::uint32_t> indices;
    std::vector<Cluster> clusters;
    Bounds bounds;
    Topology topology = Topology::Triangles;
    bool deformed = false;  ///< One pose of a skin or a morph, which may last for one frame.

    std::size_t triangleCount() const;

    /// Calls `visit` with the three corners of each triangle of a cluster's full surface.
    template <class Visit>
    void forEachTriangle(const Cluster& cluster, const Visit& visit) const {
        if (topology != Topology::Triangles) return;
        const DetailLevel& full = cluster.levels.front();
        const auto corner = [&](std::uint32_t i) { return Vec3(positions[cluster.firstVertex + indices[i]]); };
        for (std::uint32_t i = full.firstIndex; i < full.firstIndex + full.indexCount; i += 3)
            visit(corner(i), corner(i + 1), corner(i + 2));
    }
};

/// Indexed triangles as a file or a generator gives them. Front faces wind anticlockwise.
struct TriangleList {
    std::vector<glm::vec3> positions;
    std::vector<VertexAttributes> attributes;
    std::vector<std::uint32_t> indices;
    Topology topology = Topology::Triangles;
};

Mesh buildMesh(const TriangleList& triangles);

/// Quick enough for every frame: clusters are runs of its triangles. It has no simplified levels, as those of one pose
/// would lack the vertices that another bends.
Mesh buildDeformedMesh(TriangleList triangles);

}  // namespace airlight
