// The fog over a scene, taken as horizontal layers, and how it answers each source of light.
#pragma once

#include "render/context/frame_params.h"
#include "render/fog/fog_data.h"

namespace airlight {

struct FogColumn {
    double bottom = 0, height = 1, exponent = 1;
    std::vector<shared::ColumnLevelData> levels;
};

FogColumn solveFogColumn(const FrameParams& params);

/// The share of a fog's extinction that scatters so far forward as to stay with its beam (delta-Eddington).
double forwardShare(const PlacedFog& fog, const FrameParams& params);

/// The part of a thick volume that the column leaves out.
double cloudShare(const PlacedFog& fog, const FrameParams& params);

/// What the floor reflects if there is no ground.
Vec3 planetAlbedo(const FrameParams& params);

}  // namespace airlight
