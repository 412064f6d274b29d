// The ways in which a mesh can be drawn.
#pragma once

#include "assets/mesh.h"
#include "gpu/pipelines.h"

namespace airlight {

constexpr VkFormat gbufferFormat = VK_FORMAT_R32G32B32A32_UINT;
constexpr VkFormat tintFormat = VK_FORMAT_R16G16B16A16_UNORM;

enum class MeshTarget : std::uint8_t { Depth, MaskedDepth, Tint, Gbuffer, BlendedLayer, Count };
enum class MeshStyle : std::uint8_t { Faces, Lines, Points, Wireframe, EdgesOverFaces, Count };

/// Streams are positions, these, and VertexAttributes.
struct InstanceRecord {
    glm::mat3x4 placementRows;
    std::uint32_t material;
};

const gpu::RasterProgram& meshProgram(MeshTarget target, MeshStyle style);

}  // namespace airlight
