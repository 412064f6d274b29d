// Every pass of the renderer, and their order.
#pragma once

#include "render/blending/blending_pass.h"
#include "render/firmament/firmament_pass.h"
#include "render/fog/fog_pass.h"
#include "render/indirect/bounce_pass.h"
#include "render/indirect/occlusion_pass.h"
#include "render/lights/lamps.h"
#include "render/plan.h"
#include "render/post/post_pass.h"
#include "render/shadows/shadow_pass.h"
#include "render/sky/sky_pass.h"

namespace airlight {

struct Passes {
    /// Adds one sample to the radiance. Sample 0 starts afresh; later ones must have the same plan.
    void recordSample(gpu::Recorder& recorder, const Plan& plan, int sample);

    Rasteriser rasteriser;
    GbufferPass gbuffer;
    ShadowPass shadows;
    SkyPass sky;
    FirmamentPass firmament;
    BouncePass bounce;
    OcclusionPass occlusion;
    ShadingPass shading;
    LampTable lamps;
    FogMedium medium;
    FogPass fog;
    BlendingPass blending;
    PostPass post;
    Memo<std::shared_ptr<const Stage>> stage;
};

}  // namespace airlight
