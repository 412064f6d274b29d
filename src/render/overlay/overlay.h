// The sky and fog passes over surfaces that something else has lit: a host engine's, or a photograph's.
#pragma once

#include "render/fog/fog_pass.h"

namespace airlight {

/// Without their images, beams and lamps cast no shadows.
struct OverlayShadows {
    std::array<shared::CascadeData, shared::maxBeams> cascades{};
    std::optional<gpu::Binding> ofBeams, ofLamps;
    bool cascadesReversed = false, lampsReversed = false;  ///< Nearer is greater.
};

struct Overlay {
    Froxels froxels;
    Composed composed;
};

/// All that needs no surfaces.
FogMedium addOverlayMedium(const PassContext& context, const LampMaps& lampMaps);

/// `distances` run along each pixel's ray.
Overlay addOverlay(const PassContext& context, const FogMedium& medium, const OverlayShadows& shadows,
                   const gpu::ImageId& distances, const gpu::ImageId& surfaces,
                   const std::optional<BouncedFogLight>& bounced = {});

}  // namespace airlight
