#include "render/shadows/shadow_maps.h"

namespace airlight {

bool ShadowMaps::ensure(const Frame& frame, int side, int layers) {
    const bool tinted = frame.setting.features.tints != 0;
    const int tintSide = tinted ? std::max(side / 2, 1) : 1;
    const bool newTints =
        frame.recorder.ensure(tints_, {tintSide, tintSide, tinted ? layers : 1, gpu::ImageShape::Array, tintFormat,
                                       VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    return frame.recorder.ensure(depths_, {side, side, layers, gpu::ImageShape::Array, gpu::depthFormat,
                                           VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT}) ||
           newTints;
}

void ShadowMaps::draw(const Frame& frame, const Rasteriser& rasteriser, RasterView view, int layer,
                      bool withTerrain) const {
    frame.recorder.beginRendering({.depth = &depths_, .layer = layer});
    rasteriser.draw(frame, view, rasteriser.select(view));
    if (withTerrain) rasteriser.terrain().draw(frame, view);
    frame.recorder.endRendering();
    if (frame.setting.features.tints == 0) return;
    view.blended = true;
    frame.recorder.beginRendering({.color = &tints_, .layer = layer});
    rasteriser.draw(frame, view, rasteriser.select(view), {&depths_, layer});
    frame.recorder.endRendering();
}

}  // namespace airlight
