// Brings the passes' results back as a Picture.
#pragma once

#include "host/host.h"
#include "render/frame.h"

namespace airlight {

/// Layers that were drawn smaller than the display are enlarged to it, without filtering.
Picture readPicture(gpu::Host& host, const Passes& passes, PictureContent content);

}  // namespace airlight
