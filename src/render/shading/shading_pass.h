// Lights the surfaces in the G-buffer.
#pragma once

#include "assets/stage.h"
#include "render/medium/setting.h"
#include "render/shading/material_data.h"

namespace airlight {

/// In the order of the G-buffer's material numbers.
std::vector<shared::MaterialData> materialDataOf(const Scene& scene, const Stage& stage);

class ShadingPass {
public:
    /// Layers of layers().
    enum Layer : std::uint8_t { Normal, Albedo, LayerCount };

    /// `inputs` are the bindings of the G-buffer, occlusion, lamps, shadows, sky and fog.
    void record(const Frame& frame, const gpu::Bindings& inputs, const std::vector<shared::MaterialData>& materials);

    const gpu::Image& surfaces() const { return surfaces_; }
    const gpu::Image& layers() const { return layers_; }

private:
    gpu::Image albedoTable_, surfaces_, layers_;
    gpu::Buffer materials_;
};

}  // namespace airlight
