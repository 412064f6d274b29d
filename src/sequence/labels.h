// What a picture shows at each pixel, where that moves to, and the camera: labels for training.
#pragma once

#include <airlight/picture.h>
#include "trace/traced_geometry.h"

namespace airlight {

class Labeller {
public:
    /// Of two frozen scenes, a frame apart. It also puts `depth` on blended foliage, which the picture looks through.
    void label(Picture& picture, const Scene& now, const Scene& next, AssetLibrary& library);

private:
    std::unique_ptr<TracedGeometry> geometry_;  ///< Is kept for what the next picture shares with it.
};

}  // namespace airlight
