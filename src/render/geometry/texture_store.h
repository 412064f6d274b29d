// The textures of a stage, on the device.
#pragma once

#include "gpu/recorder.h"
#include "render/geometry/draw_list.h"

namespace airlight {

class TextureStore {
public:
    /// Uploads what is new, and frees what the stage no longer uses.
    void update(gpu::Recorder& recorder, const Stage& stage);

    /// For texturing.glsl.
    gpu::Bindings bindings(gpu::Recorder& recorder, const Surface& surface, const RasterView& view) const;

private:
    using Key = std::pair<std::shared_ptr<const Bitmap>, VkFormat>;

    VkFormat formatOf(int slot) const;

    bool decodesSrgb_ = true;
    std::map<Key, gpu::Image> images_;
    gpu::Image blank_;
};

/// The bits of Features::textures.
int textureBitsOf(const Surface& surface);

}  // namespace airlight
