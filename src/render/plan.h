// A scene, worked out into what the passes take.
#pragma once

#include <airlight/picture.h>

#include "render/shading/shading_pass.h"

namespace airlight {

struct Plan {
    std::shared_ptr<const Stage> stage;
    Setting setting;
    std::vector<shared::MaterialData> materials;
};

/// A device without a GPU draws `draft` at a reduced size.
Plan planFrame(const Scene& scene, const std::shared_ptr<const Stage>& stage, AssetLibrary& library,
               PictureContent content, bool withoutGpu);

/// What the scene asks for that the picture will not show.
Warnings shortfallsOf(const Scene& scene, const Plan& plan);

int samplesFor(const RenderSettings& settings);

}  // namespace airlight
