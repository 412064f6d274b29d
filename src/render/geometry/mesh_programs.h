// The ways in which a mesh can be drawn.
#pragma once

#include "assets/mesh.h"
#include "gpu/pipelines.h"

namespace airlight {

constexpr VkFormat gbufferFormat = VK_FORMAT_R32G32B32A32_UINT;
constexpr VkFormat instanceIdFormat = VK_FORMAT_R32_UINT;
constexpr VkFormat tintFormat = VK_FORMAT_R16G16B16A16_UNORM;
constexpr VkFormat opticalDepthFormat = VK_FORMAT_R32G32B32A32_SFLOAT;

enum class MeshTarget : std::uint8_t { Depth, MaskedDepth, Tint, OpticalDepth, Gbuffer, BlendedLayer, Layers, Count };
enum class MeshStyle : std::uint8_t { Faces, Lines, Points, Wireframe, EdgesOverFaces, Count };

/// Its streams are positions, shared::InstanceData and VertexAttributes.
const gpu::RasterProgram& meshProgram(MeshTarget target, MeshStyle style);

}  // namespace airlight
