// The meshes of the scene's shapes, for any use.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/scene.h>

#include <cstdint>
#include <glm/vec4.hpp>

namespace airlight {

struct ShapeVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec4 tangent{0};  ///< Along u. As in glTF, cross(normal, tangent) x w points up the texture.
    glm::vec2 uv{0};       ///< From a texture's top left.
};

/// Triangles whose corners run anticlockwise as seen from outside.
struct ShapeMesh {
    std::vector<ShapeVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// A shape about the origin. `size` and `segments` are the keys of a [[shape]], and are refused as they would be there.
Result<ShapeMesh> makeShape(ShapeKind kind, Vec3 size = Vec3(1), std::optional<Size> segments = {});

/// The segments that a shape has unless it is given some.
Size smoothSegments(ShapeKind kind);

}  // namespace airlight
