// Lights the surfaces in the G-buffer.
#pragma once

#include "render/medium/setting.h"
#include "render/shading/material_data.h"

namespace airlight {

class ShadingPass {
public:
    /// Layers of layers().
    enum Layer : std::uint8_t { Normal, Albedo, LayerCount };

    /// `inputs` are the bindings of the G-buffer, occlusion, lamps, shadows, sky and fog.
    void record(const Frame& frame, const gpu::Bindings& inputs, const std::vector<shared::MaterialData>& materials);

    /// Lights a layer of blended surfaces in the listed tiles, after record(). `inputs` have that layer's G-buffer.
    void recordLayer(const Frame& frame, const gpu::Bindings& inputs, gpu::BufferRange tiles, const gpu::Image& light,
                     const gpu::Image& passing) const;

    const gpu::Image& surfaces() const { return surfaces_; }
    const gpu::Image& layers() const { return layers_; }

private:
    gpu::Bindings tables(gpu::BufferRange tiles) const;

    gpu::Image albedoTable_, surfaces_, layers_, materials_;
};

}  // namespace airlight
