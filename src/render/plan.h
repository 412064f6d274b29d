// A scene, worked out into what the passes take.
#pragma once

#include <airlight/picture.h>

#include "render/lights/lamp_maps.h"
#include "render/mosaic.h"
#include "render/shading/materials.h"

namespace airlight {

/// The lights that are drawn together.
struct Batch {
    Setting setting;
    LampMaps lampMaps;
};

struct Plan {
    std::shared_ptr<const Stage> stage;
    std::vector<shared::MaterialData> materials;
    std::vector<Batch> batches;  ///< One, unless `final` has more lights than it can shadow at once.
    int samplesPerBatch = 1;

    int samples() const { return samplesPerBatch * static_cast<int>(batches.size()); }
};

/// Without its features.
Setting settingOf(const Scene& scene, const Stage& stage, AssetLibrary& library, bool withoutGpu);

/// A device without a GPU draws `draft` at a reduced size.
Plan planFrame(const Scene& scene, const std::shared_ptr<const Stage>& stage, AssetLibrary& library,
               PictureContent content, bool withoutGpu, const std::optional<Tile>& tile = {});

}  // namespace airlight
