// The sky and fog passes over surfaces that something else has lit: a host engine's, or a photograph's.
#pragma once

#include "render/fog/fog_pass.h"
#include "render/lights/lamps.h"
#include "render/sky/sky_pass.h"

namespace airlight {

class Overlay {
public:
    /// Without their images, beams and lamps cast no shadows.
    struct Shadows {
        std::array<shared::CascadeData, shared::maxBeams> cascades{};
        std::optional<gpu::Binding> ofBeams, ofLamps;
    };

    /// All that needs no surfaces.
    void prepare(const Frame& frame, const LampMaps& lampMaps);

    /// `distances` run along each pixel's ray.
    void compose(const Frame& frame, const Shadows& shadows, const gpu::Image& distances, const gpu::Image& surfaces);

    /// Of the sky and the medium, once prepared. They last for the frame.
    gpu::Bindings bindings() const { return sky_.bindings() + medium_.bindings(); }

    const shared::FroxelGridData& grid() const { return medium_.grid(); }
    const FogPass& fog() const { return fog_; }

private:
    SkyPass sky_;
    LampTable lamps_;
    FogMedium medium_;
    FogPass fog_;
    gpu::Image blankDepths_, blank_;
};

}  // namespace airlight
