// Lights the fog, and composes it with the sky and the air over lit surfaces.
#pragma once

#include "render/fog/fog_column.h"

namespace airlight {

class FogPass {
public:
    /// Layers of layers(). The first has depth in alpha; the last is not yet divided by transmittance.
    enum Layer : std::uint8_t { Transmittance, Inscatter, WeightedSurface, LayerCount };

    /// Must come before bindings() is used.
    void recordAmbient(const Frame& frame, const gpu::Bindings& sky);

    /// `inputs` are the sky's bindings, the shadow maps and the distances. `surfaces` is lit radiance.
    void recordVeil(const Frame& frame, const gpu::Bindings& inputs, const gpu::Image& surfaces);

    /// For extinction.glsl and ambient.glsl. They last for the frame.
    gpu::Bindings bindings() const;

    /// Running means over the samples so far.
    const gpu::Image& radiance() const { return radiance_; }
    const gpu::Image& layers() const { return layers_; }

private:
    void recordLight(const Frame& frame, const gpu::Bindings& inputs, const shared::FroxelGridData& grid);

    FogColumn column_;
    gpu::BufferRange fogs_, columnData_;
    gpu::Image ambient_, reach_, froxels_, radiance_, layers_;
};

}  // namespace airlight
