// The tiles in which the current layer of blended surfaces has pixels.
#ifndef LAYER_TILES_GLSL
#define LAYER_TILES_GLSL

#include "render/context/frame_data.h"
#include "render/shaderlib/material_data.h"

layout(binding = layerTilesSlot) buffer LayerBlock {
    LayerData blended;
    int tileWords[];
};

ivec2 pixelOfLayer() {
    int tile = tileWords[blended.firstTile + int(gl_WorkGroupID.z)];
    return ivec2(tile % blended.tilesAcross, tile / blended.tilesAcross) * blended.tileSide + ivec2(gl_GlobalInvocationID.xy);
}

#endif
