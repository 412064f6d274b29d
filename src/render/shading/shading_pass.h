// Lights the surfaces in the G-buffer.
#pragma once

#include "render/fog/fog_medium.h"
#include "render/shading/materials.h"

namespace airlight {

/// For bsdf.glsl and material_table.glsl.
gpu::Args addMaterials(gpu::Graph& graph, const MaterialTable& materials);

struct Shaded {
    enum Layer : std::uint8_t { Normal, Albedo, LayerCount };

    gpu::ImageId surfaces, layers;
};

/// `inputs` are the G-buffer, the materials, the bounced light, the shadows and the medium's.
Shaded addShading(const PassContext& context, const FogMedium& medium, const gpu::Args& inputs);

/// Lights a layer of blended surfaces in the listed tiles. `inputs` have that layer's G-buffer.
void addLayerShading(const PassContext& context, const FogMedium& medium, const gpu::Args& inputs,
                     const gpu::BufferId& tiles, const gpu::ImageId& light, const gpu::ImageId& passing);

}  // namespace airlight
