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

void LampShadows::record(const Frame& frame, const Rasteriser& rasteriser, const LampMaps& wanted) {
    if (frame.sample > 0) return;
    const int layers = std::max(static_cast<int>(wanted.faces.size()), 1);
    if (maps_.ensure(frame, wanted.side, layers)) drawn_.assign(layers, {});
    for (int layer = 0; layer < std::ssize(wanted.faces); ++layer) {
        if (!drawn_[layer].changedTo({wanted.faces[layer], rasteriser.generation()})) continue;
        maps_.draw(frame, rasteriser, viewOf(wanted.faces[layer], wanted.side), layer,
                   frame.setting.features.terrainShadows != 0);
    }
}

}  // namespace airlight
