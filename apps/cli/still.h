// A finished picture in any quality, from the device or from the path tracer.
#pragma once

#include <airlight/renderer.h>

namespace airlight::cli {

struct Still {
    Picture picture;
    int samples = 0;
    std::string device;
    std::optional<double> noise;
    bool finished = true;  ///< A reference that is stopped gives what it has.
};

Still renderStill(const Scene& scene, const Assets& assets, const DeviceOptions& device, PictureContent content,
                  const Renderer::Progress& progress);

}  // namespace airlight::cli
