#include "render/geometry/mesh_programs.h"

#include <array>

#include "render/geometry/geometry_data.h"
#include "shaders/cutout_frag.h"
#include "shaders/depth_vert.h"
#include "shaders/layers_frag.h"
#include "shaders/peel_frag.h"
#include "shaders/surface_frag.h"
#include "shaders/surface_vert.h"
#include "shaders/tint_frag.h"

namespace airlight {
namespace {

constexpr auto styleCount = static_cast<std::size_t>(MeshStyle::Count);

gpu::RasterProgram programOf(MeshTarget target, MeshStyle style) {
    constexpr VkFormat three = VK_FORMAT_R32G32B32_SFLOAT;
    constexpr VkFormat four = VK_FORMAT_R32G32B32A32_SFLOAT;
    const std::array<const gpu::Shader*, 7> fragments{nullptr,
                                                      &shaders::cutout_frag,
                                                      &shaders::tint_frag,
                                                      &shaders::tint_frag,
                                                      &shaders::surface_frag,
                                                      &shaders::peel_frag,
                                                      &shaders::layers_frag};
    gpu::RasterProgram program{
        .vertex = target == MeshTarget::Depth ? &shaders::depth_vert : &shaders::surface_vert,
        .fragment = fragments.at(static_cast<std::size_t>(target)),
        .streams = {{0, sizeof(glm::vec3), VK_VERTEX_INPUT_RATE_VERTEX},
                    {1, sizeof(shared::InstanceData), VK_VERTEX_INPUT_RATE_INSTANCE}},
        .attributes = {{0, 0, three, 0}, {1, 1, four, 0}, {2, 1, four, 16}, {3, 1, four, 32}, {4, 1, three, 48}},
        .edges = style >= MeshStyle::Wireframe,
        .writesDepth = style != MeshStyle::EdgesOverFaces,
        .filters = target == MeshTarget::Tint || target == MeshTarget::OpticalDepth,
        .sums = target == MeshTarget::OpticalDepth};
    if (style == MeshStyle::Lines) program.topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
    if (style == MeshStyle::Points) program.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    if (target == MeshTarget::Depth) return program;
    program.streams.push_back({2, sizeof(VertexAttributes), VK_VERTEX_INPUT_RATE_VERTEX});
    program.attributes.insert(program.attributes.end(),
                              {{9, 1, VK_FORMAT_R32_UINT, offsetof(shared::InstanceData, material)},
                               {5, 2, three, offsetof(VertexAttributes, normal)},
                               {6, 2, four, offsetof(VertexAttributes, tangent)},
                               {7, 2, four, offsetof(VertexAttributes, uv)},
                               {8, 2, four, offsetof(VertexAttributes, color)}});
    if (program.filters) program.colorFormats = {program.sums ? opticalDepthFormat : tintFormat};
    if (target >= MeshTarget::Gbuffer) {
        program.colorFormats = {gbufferFormat, instanceIdFormat};
        program.depthTest = VK_COMPARE_OP_GREATER;
    }
    return program;
}

}  // namespace

const gpu::RasterProgram& meshProgram(MeshTarget target, MeshStyle style) {
    static const std::vector<gpu::RasterProgram> programs = [] {
        std::vector<gpu::RasterProgram> all;
        for (std::size_t i = 0; i < styleCount * static_cast<std::size_t>(MeshTarget::Count); ++i)
            all.push_back(programOf(static_cast<MeshTarget>(i / styleCount), static_cast<MeshStyle>(i % styleCount)));
        return all;
    }();
    return programs.at((static_cast<std::size_t>(target) * styleCount) + static_cast<std::size_t>(style));
}

}  // namespace airlight
