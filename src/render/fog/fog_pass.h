// Lights the fog, and composes it with the sky and the air over lit surfaces.
#pragma once

#include "render/fog/fog_medium.h"

namespace airlight {

/// What takes the place of the light of the open, where a frame has a radiance cache.
struct BouncedFogLight {
    const gpu::Shader& onFog;  ///< Adds to the froxels, and is bound as lamp_light.comp is.
    const gpu::Shader& onAir;  ///< Fills the diffuse shares of air_shafts.comp.
    gpu::Args args;
};

struct Froxels {
    gpu::Args args;  ///< For apply_media.glsl.
    gpu::ImageId scatterers;
};

/// `inputs` are the medium's, the shadows and the distances.
Froxels addFogLight(const PassContext& context, const FogMedium& medium, const gpu::Args& inputs,
                    const std::optional<BouncedFogLight>& bounced);

/// Running means over the samples so far.
struct Composed {
    /// Of `layers`. The first has depth in alpha; the last is not yet divided by transmittance.
    enum Layer : std::uint8_t { Transmittance, Inscatter, WeightedSurface, LayerCount };

    gpu::ImageId radiance, layers;
};

/// `inputs` are as above, the transparent layers and the clouds. `surfaces` is lit radiance.
Composed addCompose(const PassContext& context, const FogMedium& medium, const Froxels& froxels,
                    const gpu::Args& inputs, const gpu::ImageId& surfaces);

}  // namespace airlight
