// Brings the passes' results back as a Picture.
#pragma once

#include "host/host.h"
#include "render/frame.h"

namespace airlight {

/// Layers that were drawn smaller than the display are enlarged to it, without filtering.
Picture readPicture(gpu::Host& host, const Passes& passes, PictureContent content);

/// Fills the depth, transmittance, inscatter and surface of a picture that has its size.
void readVeil(gpu::Host& host, const FogPass& fog, Picture& picture);

}  // namespace airlight
