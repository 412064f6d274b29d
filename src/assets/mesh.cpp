#include "assets/mesh.h"

#include <meshoptimizer.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace airlight {
namespace {

using Index = std::uint32_t;

// Small enough to cull well, large enough that locked borders leave room to simplify.
constexpr std::size_t clusterTriangles = 8192;
constexpr std::size_t fewestWorthSimplifying = 64;

/// Labels each vertex by the connected piece of surface that it belongs to.
std::vector<Index> connectedPieces(const TriangleList& list) {
    std::vector<Index> welded(list.indices.size());
    meshopt_generateShadowIndexBuffer(welded.data(), list.indices.data(), welded.size(), list.positions.data(),
                                      list.positions.size(), sizeof(glm::vec3), sizeof(glm::vec3));
    std::vector<Index> parent(list.positions.size());
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](Index vertex) {
        while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
        return vertex;
    };
    for (std::size_t i = 0; i < welded.size(); ++i) parent[root(list.indices[i])] = root(welded[i - (i % 3)]);
    for (std::size_t i = 0; i < welded.size(); ++i) parent[root(welded[i])] = root(list.indices[i]);
    for (Index vertex = 0; vertex < parent.size(); ++vertex) parent[vertex] = root(vertex);
    return parent;
}

struct SortedTriangle {
    glm::vec3 anchor;
    Index firstIndex;
};

/// A piece that fits one cluster gives all its triangles one anchor, so that no split cuts through it.
std::vector<SortedTriangle> anchorTriangles(const TriangleList& list) {
    const std::vector<Index> piece = connectedPieces(list);
    std::vector<Index> pieceSize(piece.size());
    for (std::size_t i = 0; i < list.indices.size(); i += 3) ++pieceSize[piece[list.indices[i]]];
    std::vector<SortedTriangle> triangles;
    for (Index i = 0; i < list.indices.size(); i += 3) {
        const Index vertex = list.indices[i];
        triangles.push_back({list.positions[pieceSize[piece[vertex]] <= clusterTriangles ? piece[vertex] : vertex], i});
    }
    return triangles;
}

void splitSpatially(std::span<SortedTriangle> triangles, std::vector<std::span<SortedTriangle>>& groups) {
    if (triangles.size() <= clusterTriangles) return groups.push_back(triangles);
    Bounds bounds;
    for (const SortedTriangle& triangle : triangles) bounds.add(Vec3(triangle.anchor));
    int axis = 0;
    while (bounds.size()[axis] < largest(bounds.size())) ++axis;
    const double middle = bounds.centre()[axis];
    auto count =
        static_cast<std::size_t>(std::stable_partition(triangles.begin(), triangles.end(),
                                                       [&](const auto& t) { return t.anchor[axis] < middle; }) -
                                 triangles.begin());
    if (count == 0 || count == triangles.size()) count = triangles.size() / 2;
    splitSpatially(triangles.first(count), groups);
    splitSpatially(triangles.subspan(count), groups);
}

void addSimplifiedLevels(Mesh& mesh, std::vector<Index> indices, bool lockBorder) {
    const float* positions = &mesh.positions[0].x;
    const float scale = meshopt_simplifyScale(positions, mesh.positions.size(), sizeof(glm::vec3));
    float error = 0;
    while (true) {
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), mesh.positions.size());
        mesh.clusters[0].levels.push_back(
            {static_cast<Index>(mesh.indices.size()), static_cast<Index>(indices.size()), error});
        mesh.indices.insert(mesh.indices.end(), indices.begin(), indices.end());
        if (indices.size() < 3 * fewestWorthSimplifying) return;
        std::vector<Index> fewer(indices.size());
        float stepError = 0;
        fewer.resize(meshopt_simplify(fewer.data(), indices.data(), indices.size(), positions, mesh.positions.size(),
                                      sizeof(glm::vec3), indices.size() / 3, 0.05F,
                                      lockBorder ? meshopt_SimplifyLockBorder : 0, &stepError));
        if (fewer.empty() || 4 * fewer.size() > 3 * indices.size()) return;
        // Flat parts simplify for free, yet still lose their normals and UVs, so no level is taken as exact.
        error += std::max(stepError, 1e-4F) * scale;
        indices = std::move(fewer);
    }
}

Mesh buildCluster(const TriangleList& list, std::span<const SortedTriangle> triangles, bool hasNeighbours) {
    std::vector<Index> indices;
    for (const SortedTriangle& triangle : triangles) {
        indices.insert(indices.end(), &list.indices[triangle.firstIndex], &list.indices[triangle.firstIndex] + 3);
    }
    std::vector<Index> used = indices;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (Index& index : indices) index = static_cast<Index>(std::ranges::lower_bound(used, index) - used.begin());
    Mesh mesh;
    for (const Index vertex : used) {
        mesh.positions.push_back(list.positions[vertex]);
        mesh.attributes.push_back(list.attributes[vertex]);
        mesh.bounds.add(Vec3(list.positions[vertex]));
    }
    mesh.clusters.push_back({mesh.bounds, 0, {}});
    addSimplifiedLevels(mesh, std::move(indices), hasNeighbours);
    return mesh;
}

void append(Mesh& whole, const Mesh& part) {
    Cluster cluster = part.clusters.front();
    cluster.firstVertex = static_cast<Index>(whole.positions.size());
    for (DetailLevel& level : cluster.levels) level.firstIndex += static_cast<Index>(whole.indices.size());
    whole.clusters.push_back(cluster);
    whole.bounds.add(part.bounds);
    whole.positions.insert(whole.positions.end(), part.positions.begin(), part.positions.end());
    whole.attributes.insert(whole.attributes.end(), part.attributes.begin(), part.attributes.end());
    whole.indices.insert(whole.indices.end(), part.indices.begin(), part.indices.end());
}

Mesh asOneCluster(const TriangleList& list) {
    Mesh mesh{list.positions, list.attributes, list.indices, {}, {}, list.topology};
    for (const Index vertex : list.indices) mesh.bounds.add(Vec3(list.positions[vertex]));
    mesh.clusters.push_back({mesh.bounds, 0, {{0, static_cast<Index>(list.indices.size()), 0}}});
    return mesh;
}

}  // namespace

std::size_t Mesh::triangleCount() const {
    if (topology != Topology::Triangles) return 0;
    std::size_t count = 0;
    for (const Cluster& cluster : clusters) count += cluster.levels.front().indexCount / 3;
    return count;
}

Mesh buildMesh(const TriangleList& triangles) {
    if (triangles.indices.empty()) return {};
    if (triangles.topology != Topology::Triangles) return asOneCluster(triangles);
    std::vector<SortedTriangle> sorted = anchorTriangles(triangles);
    std::vector<std::span<SortedTriangle>> groups;
    splitSpatially(sorted, groups);
    std::vector<Mesh> parts(groups.size());
    tbb::parallel_for(std::size_t{0}, groups.size(),
                      [&](std::size_t i) { parts[i] = buildCluster(triangles, groups[i], groups.size() > 1); });
    Mesh mesh;
    for (Mesh& part : parts) append(mesh, std::exchange(part, {}));
    return mesh;
}

Mesh buildDeformedMesh(TriangleList triangles) {
    if (triangles.indices.empty()) return {};
    if (triangles.topology != Topology::Triangles) return asOneCluster(triangles);
    Mesh mesh{.positions = std::move(triangles.positions),
              .attributes = std::move(triangles.attributes),
              .indices = std::move(triangles.indices),
              .clusters = {},
              .bounds = {},
              .deformed = true};
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3 * clusterTriangles) {
        const std::size_t count = std::min(3 * clusterTriangles, mesh.indices.size() - first);
        Bounds bounds;
        for (const Index vertex : std::span(mesh.indices).subspan(first, count))
            bounds.add(Vec3(mesh.positions[vertex]));
        mesh.clusters.push_back({bounds, 0, {{static_cast<Index>(first), static_cast<Index>(count), 0}}});
        mesh.bounds.add(bounds);
    }
    return mesh;
}

}  // namespace airlight
