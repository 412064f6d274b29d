// The scene's fogs and lamps on the device, and the fog's diffuse light. Surfaces need them too, to be lit through fog.
#pragma once

#include "render/fog/fog_data.h"
#include "render/lights/lamps.h"

namespace airlight {

/// As many lamps as one dispatch may walk. A pass that adds up lamps runs once for each group.
struct LampGroup {
    std::span<const Light> lamps;
    gpu::Args args;      ///< For lamps.glsl, lamp_clusters.glsl and lamp_paths.glsl.
    gpu::Args anchored;  ///< The view and all that lamp_paths.glsl needs, measured from FrameParams::anchor().
};

struct FogMedium {
    gpu::Args args;  ///< For light_paths.glsl, ambient.glsl and froxels.glsl, with the sky's and the first group's.
    std::vector<LampGroup> lampGroups;  ///< At least one, which may be empty.
    shared::FroxelGridData grid;
    bool threadPerSlab;
    bool hasDetail;  ///< Noise or a texture.
    bool hasClouds;  ///< Volumes that are lit as clouds.
    bool lampsGlow, lampsCastShadows;
};

FogMedium addFogMedium(const PassContext& context, const gpu::Args& sky, const LampMaps& lampMaps);

}  // namespace airlight
