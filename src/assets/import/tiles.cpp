#include "assets/import/tiles.h"

#include <meshoptimizer.h>

#include <glm/gtc/packing.hpp>

#include "assets/import/normals.h"
#include "core/color.h"

namespace airlight::imported {
namespace {

constexpr int mostSplits = 8;

/// Replaces `values` with the distinct ones, and returns where each went.
template <class Value>
std::vector<std::uint32_t> weld(std::vector<Value>& values) {
    std::vector<std::uint32_t> places(values.size());
    std::vector<Value> distinct(meshopt_generateVertexRemap(places.data(), nullptr, values.size(), values.data(),
                                                            values.size(), sizeof(Value)));
    for (std::size_t i = 0; i < values.size(); ++i) distinct[places[i]] = values[i];
    values = std::move(distinct);
    return places;
}

glm::vec3 givenNormal(const Corner& corner, const VertexPool& pool) {
    if (corner.normal == absent) return glm::vec3(0);
    const float length = glm::length(pool.normals[corner.normal]);
    return length > 0 && std::isfinite(length) ? pool.normals[corner.normal] / length : glm::vec3(0);
}

glm::vec4 linearColor(std::uint32_t packed) {
    if (packed == absent) return glm::vec4(1);
    const glm::vec4 code = glm::unpackUnorm4x8(packed);
    return {linearFromSrgb(code.r), linearFromSrgb(code.g), linearFromSrgb(code.b), 1};
}

/// The back of a face is lit by its reversed normals, so a face that is wound against them would be dark.
void windWithNormals(TriangleList& list) {
    for (std::size_t i = 0; i < list.indices.size(); i += 3) {
        const std::uint32_t a = list.indices[i], b = list.indices[i + 1], c = list.indices[i + 2];
        const glm::vec3 face = glm::cross(list.positions[b] - list.positions[a], list.positions[c] - list.positions[a]);
        if (glm::dot(face, list.attributes[a].normal + list.attributes[b].normal + list.attributes[c].normal) < 0)
            std::swap(list.indices[i + 1], list.indices[i + 2]);
    }
}

TriangleList listOf(const Patch& patch, const VertexPool& pool, Vec3 origin) {
    const std::size_t count = patch.corners.size();
    std::vector<glm::vec3> points(count), normals(count);
    for (std::size_t i = 0; i < count; ++i) {
        // Adding zero makes -0 and 0 the same bits.
        points[i] = glm::vec3(pool.positions[patch.corners[i].position] - origin) + 0.0F;
        normals[i] = givenNormal(patch.corners[i], pool);
    }
    const std::vector<std::uint32_t> pointOf = weld(points);
    if (patch.topology == Topology::Triangles) fillNormals(points, pointOf, patch.smoothing, normals);

    struct Vertex {
        std::uint32_t point, color;
        glm::vec3 normal;
        glm::vec4 uv;
    };
    std::vector<Vertex> vertices(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Corner& corner = patch.corners[i];
        const glm::vec4 uv = corner.uv == absent ? glm::vec4(0) : pool.uvs[corner.uv];
        const bool finite = std::isfinite(uv.x + uv.y + uv.z + uv.w);
        vertices[i] = {pointOf[i], corner.color, normals[i] + 0.0F, finite ? uv : glm::vec4(0)};
    }
    TriangleList list{.indices = weld(vertices), .topology = patch.topology};
    list.attributes.reserve(vertices.size());
    for (const Vertex& vertex : vertices) {
        list.positions.push_back(points[vertex.point]);
        list.attributes.push_back({.normal = vertex.normal,
                                   .uv = {vertex.uv.x, 1 - vertex.uv.y, vertex.uv.z, 1 - vertex.uv.w},
                                   .color = linearColor(vertex.color)});
    }
    if (patch.topology == Topology::Triangles) windWithNormals(list);
    return list;
}

std::array<Patch, 2> halve(const Patch& patch, const VertexPool& pool, const Bounds& bounds) {
    int axis = 0;
    while (bounds.size()[axis] < largest(bounds.size())) ++axis;
    std::array halves{Patch{patch.topology}, Patch{patch.topology}};
    const std::size_t step = patch.cornersPerElement();
    for (std::size_t i = 0; i < patch.corners.size(); i += step) {
        Patch& half = halves.at(pool.positions[patch.corners[i].position][axis] < bounds.centre()[axis] ? 0 : 1);
        half.corners.insert(half.corners.end(), &patch.corners[i], &patch.corners[i] + step);
        if (!patch.smoothing.empty()) half.smoothing.push_back(patch.smoothing[i / step]);
    }
    return halves;
}

void addTiles(const Patch& patch, const VertexPool& pool, int splits, std::vector<Tile>& tiles) {
    Bounds bounds;
    for (const Corner& corner : patch.corners) bounds.add(pool.positions[corner.position]);
    // Patches near the origin share it, so that their common edges round alike.
    const bool far = glm::length(bounds.centre()) > glm::clamp(64 * bounds.radius(), 64.0, 2048.0);
    Tile tile{.origin = far ? glm::round(bounds.centre()) : Vec3(0)};
    for (const Corner& corner : patch.corners) {
        const Vec3 offset = pool.positions[corner.position] - tile.origin;
        tile.rounding = glm::max(tile.rounding, largest(glm::abs(Vec3(glm::vec3(offset)) - offset)));
    }
    if (tile.rounding > tolerance && splits < mostSplits && bounds.farthestFrom(Vec3(0)) > 5e5) {
        const std::array<Patch, 2> halves = halve(patch, pool, bounds);
        if (!halves[0].corners.empty() && !halves[1].corners.empty()) {
            for (const Patch& half : halves) addTiles(half, pool, splits + 1, tiles);
            return;
        }
    }
    const TriangleList list = listOf(patch, pool, tile.origin);
    tile.mesh = std::make_shared<Mesh>(buildMesh(list));
    tiles.push_back(std::move(tile));
}

}  // namespace

std::vector<Tile> tilesOf(const Patch& patch, const VertexPool& pool) {
    std::vector<Tile> tiles;
    addTiles(patch, pool, 0, tiles);
    return tiles;
}

}  // namespace airlight::imported
