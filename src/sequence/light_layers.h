// Splits a picture among its groups of lights.
#pragma once

#include <airlight/picture.h>
#include <airlight/scene.h>
#include <functional>

namespace airlight {

/// `render` draws one more picture for each group, and one for the rest.
void addLightLayers(Picture& picture, const Scene& scene,
                    const std::function<Picture(const Scene&, int index)>& render);

}  // namespace airlight
