// Turns a frame's fogs into what the shaders read.
#pragma once

#include "render/context/frame_params.h"
#include "render/fog/fog_data.h"
#include "render/fog/volume_atlas.h"

namespace airlight {

/// Bits of fog_data.h.
int kindOf(const PlacedFog& fog, const FrameParams& params);

/// How many of the first fogs dim lamps exactly. Each costs every lamp at every pixel, and only volumes fit the maps
/// that hold the rest.
int exactLampFogsOf(const FrameParams& params);

/// With positions measured from `origin`.
std::vector<shared::FogData> fogDataOf(const FrameParams& params, const VolumeAtlas& atlas, Vec3 origin);

shared::ClassicFogData classicFogDataOf(const FrameParams& params);

}  // namespace airlight
