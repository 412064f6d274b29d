#include "render/overlay/overlay.h"

#include "render/clouds/cloud_pass.h"

namespace airlight {

FogMedium addOverlayMedium(const PassContext& context, const LampMaps& lampMaps) {
    return addFogMedium(context, addSky(context).args, lampMaps);
}

Overlay addOverlay(const PassContext& context, const FogMedium& medium, const OverlayShadows& shadows,
                   const gpu::ImageId& distances, const gpu::ImageId& surfaces,
                   const std::optional<BouncedFogLight>& bounced) {
    using namespace gpu;
    using namespace shared;
    const auto mapsOf = [&](int slot, const std::optional<Binding>& given) {
        return given ? foreign(*given) : texels(slot, context.graph.blank(ImageShape::Array));
    };
    Args inputs = medium.args + Args{uniforms(cascadesSlot, shadows.cascades),
                                     mapsOf(shadowMapSlot, shadows.ofBeams),
                                     mapsOf(lampShadowsSlot, shadows.ofLamps),
                                     texels(distanceSlot, distances),
                                     constant(kReversedCascades, shadows.cascadesReversed),
                                     constant(kReversedLampMaps, shadows.lampsReversed)};
    for (const int slot : {terrainShadowsSlot, beamTintsSlot, lampTintsSlot, transparencySlot})
        inputs.push_back(sampled(slot, context.graph.blank(ImageShape::Array)));
    const Froxels froxels = addFogLight(context, medium, inputs, bounced);
    return {froxels, addCompose(context, medium, froxels, inputs + addCloudPicture(context, inputs), surfaces)};
}

}  // namespace airlight
