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

void LampShadows::record(const Frame& frame, const Rasteriser& rasteriser) {
    if (frame.sample > 0) return;
    const auto [side, faces, leftOut] = lampMapsOf(frame.setting);
    const int layers = std::max(static_cast<int>(faces.size()), 1);
    if (frame.recorder.ensure(maps_, {side, side, layers, gpu::ImageShape::Array, gpu::depthFormat,
                                      VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT})) {
        drawn_.assign(layers, {});
    }
    for (int layer = 0; layer < std::ssize(faces); ++layer) {
        if (!drawn_[layer].changedTo({faces[layer], rasteriser.generation()})) continue;
        const RasterView view = viewOf(faces[layer], side);
        frame.recorder.beginRendering({.depth = &maps_, .depthLayer = layer});
        rasteriser.draw(frame, view, rasteriser.select(view));
        if (frame.setting.features.terrainShadows != 0) rasteriser.terrain().draw(frame, view);
        frame.recorder.endRendering();
    }
}

}  // namespace airlight
