// Takes what is left of the noise out of a finished still's gathered light.
#pragma once

#include "render/context/pass_context.h"

namespace airlight {

class Denoiser {
public:
    /// With too few `samples` to know their variance, it does nothing.
    Denoiser(const PassContext& context, int samples, bool gathers);

    /// For moments.glsl.
    gpu::Args args() const;

    /// After the last sample's shading. `gbuffer` has its distances.
    void addCorrection(const gpu::Args& gbuffer, const gpu::ImageId& surfaces) const;

private:
    const PassContext& context_;
    int lightings_;
    bool works_;
    gpu::ImageId moments_;
};

}  // namespace airlight
