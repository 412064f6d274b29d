// The textures of a flat scene, on the device.
#pragma once

#include "assets/flat_scene.h"
#include "gpu/graph.h"
#include "render/geometry/geometry_data.h"
#include "render/geometry/raster_view.h"

namespace airlight {

/// Past `bytes`, the largest textures shrink.
struct TextureBudget {
    std::size_t bytes = 0;
    std::function<void(const Diagnostic&)> onWarning{};
};

class TextureStore {
public:
    explicit TextureStore(TextureBudget budget) : budget_(std::move(budget)) {}

    /// Uploads what is new, and frees what the flat scene no longer uses.
    void update(gpu::Graph& graph, const FlatScene& flatScene, bool decodesSrgb);

    /// For texturing.glsl.
    gpu::Args argsFor(const Surface& surface, const RasterView& view) const;

    /// The surface must have a texture in that slot.
    const gpu::ImageId& imageOf(const Surface& surface, int slot) const { return images_.at(keyOf(surface, slot)); }

    bool decodesSrgb() const { return decodesSrgb_; }

private:
    struct Key {
        std::shared_ptr<const Bitmap> bitmap;
        VkFormat format;
        int cutoff;  ///< If not 0, the smaller levels hold the share of texels whose alpha is this high.

        auto operator<=>(const Key&) const = default;
    };

    Key keyOf(const Surface& surface, int slot) const;

    /// Binds the maps of `count` slots from `first` on, and returns a bit for each that is there.
    int bind(gpu::Args& args, const Surface& surface, int first, int count, int firstBinding, int wanted) const;

    int longestSideAfforded() const;

    TextureBudget budget_;
    bool decodesSrgb_ = true;
    int longestSide_ = 0;
    std::map<Key, gpu::ImageId> images_;
    gpu::ImageId blank_;
};

shared::TexturingData texturingOf(const Surface& surface, const RasterView& view);
gpu::Sampling samplingOf(const TextureSampling& sampling);

/// Uploads a texture with all its levels. `cutoff` is as above.
gpu::ImageId addTexture(gpu::Graph& graph, const std::shared_ptr<const Bitmap>& bitmap, VkFormat format,
                        int longestSide = 1 << 30, int cutoff = 0);

}  // namespace airlight
