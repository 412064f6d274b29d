// A scene and its World, worked out into what the passes take.
#pragma once

#include <airlight/picture.h>

#include "render/geometry/gbuffer_pass.h"
#include "render/lights/lamp_maps.h"
#include "render/shading/materials.h"
#include "render/tiled_render.h"

namespace airlight {

/// The lights that are drawn together.
struct LightBatch {
    FrameParams params;
    LampMaps lampMaps;
};

struct PictureParams {
    MaterialTable materials;
    Visible visible;
    bool decodesSrgb = true;
    std::vector<LightBatch> batches;  ///< One, unless there are more lights than can be shadowed at once.
    int samplesPerBatch = 1;

    int samples() const { return samplesPerBatch * static_cast<int>(batches.size()); }
};

/// Before settleMedium().
FrameParams frameParamsOf(const Scene& scene, const World& world, DeviceClass device);

PictureParams pictureParamsOf(const Scene& scene, const World& world, PictureContent content, DeviceClass device,
                              const std::optional<Tile>& tile = {});

}  // namespace airlight
