// Lights the fog, and composes it with the sky and the air over lit surfaces.
#pragma once

#include "render/fog/fog_lists.h"
#include "render/fog/fog_medium.h"

namespace airlight {

class FogPass {
public:
    /// Layers of layers(). The first has depth in alpha; the last is not yet divided by transmittance.
    enum Layer : std::uint8_t { Transmittance, Inscatter, WeightedSurface, LayerCount };

    /// What takes the place of the light of the open, with the feature `probes`.
    struct Bounced {
        const gpu::Shader& onFog;  ///< Adds to the froxels, and is bound as lamp_light.comp is.
        const gpu::Shader& onAir;  ///< Fills the diffuse shares of air_shafts.comp.
        gpu::Bindings inputs;
    };

    /// `inputs` are the bindings of the sky, the medium, the lamps, the shadows and the distances.
    void light(const Frame& frame, const FogMedium& medium, const gpu::Bindings& inputs,
               const std::optional<Bounced>& bounced);

    /// For veil.glsl, once the fog is lit. They last for the frame.
    gpu::Bindings bindings() const;

    /// `inputs` are as above, and the film. `surfaces` is lit radiance.
    void compose(const Frame& frame, const FogMedium& medium, const gpu::Bindings& inputs, const gpu::Image& surfaces);

    /// Running means over the samples so far.
    const gpu::Image& radiance() const { return radiance_; }
    const gpu::Image& layers() const { return layers_; }

private:
    LampCores cores_;
    gpu::Image reach_, columns_, airShafts_, diffuseShares_, froxels_, scatterers_, extents_, details_, coreTable_,
        radiance_, layers_;
};

}  // namespace airlight
