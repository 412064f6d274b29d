#include "render/shadows/lamp_shadows.h"

namespace airlight {
namespace {

/// Depth is 0 at the near plane, and 1 at infinity.
RasterView viewOf(const LampFace& face, int side) {
    const glm::dmat4 rows(glm::dvec4(face.zoom * face.right, 0),
                          glm::dvec4(face.zoom * glm::cross(face.forward, face.right), 0),
                          glm::dvec4(face.forward, -face.near), glm::dvec4(face.forward, 0));
    return {face.position, glm::transpose(rows), 0, 0.5 / (face.zoom * side), true};
}

}  // namespace

gpu::Args addLampShadows(const PassContext& context, const Casters& casters, const LampMaps& wanted) {
    const ShadowMaps maps(context, casters, "lamp", wanted.side, static_cast<int>(wanted.faces.size()),
                          casters.terrain);
    for (int layer = 0; layer < std::ssize(wanted.faces); ++layer)
        maps.add(viewOf(wanted.faces[layer], wanted.side), layer);
    return maps.args(shared::lampShadowsSlot, shared::lampTintsSlot);
}

}  // namespace airlight
