// Brings finished images back from the device.
#pragma once

#include "host/host.h"
#include "render/frame.h"
#include "render/post/post_pass.h"

namespace airlight {

/// The four layers that say what air and fog did. `picture.size` must be set.
void readFogLayers(gpu::Host& host, const Composed& composed, Picture& picture);

Picture readPicture(gpu::Host& host, const FrameImages& images, const gpu::ImageId& display, const Metered& metered,
                    PictureContent content);

}  // namespace airlight
