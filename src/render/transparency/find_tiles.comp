// Drops the pixels of a layer that cannot be seen, and lists the tiles that hold the rest. The first clears the sum of the layers.
#version 460
#include "render/context/view.glsl"
#include "render/shading/layer_tiles.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D opaqueDistances;
layout(binding = 0, r32f) uniform image2D distances;
layout(binding = 1, rgba32f) uniform image2DArray transparent;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    float t = imageLoad(distances, pixel).r;
    // A pane that lies right on a wall is in front of it.
    bool seen = t < skyDistance && t <= texelFetch(opaqueDistances, pixel, 0).r * 1.00002;
    if (blended.layer == 0) {
        imageStore(transparent, ivec3(pixel, 0), vec4(0, 0, 0, t));
        imageStore(transparent, ivec3(pixel, 1), vec4(1));
    } else if (seen) {
        seen = largest(imageLoad(transparent, ivec3(pixel, 1)).rgb) > 1e-6;
    }
    if (!seen && t < skyDistance) imageStore(distances, pixel, vec4(skyDistance));
    if (!seen) return;
    int tile = pixel.y / blended.tileSide * blended.tilesAcross + pixel.x / blended.tileSide;
    if (tileWords[tile] == 0 && atomicExchange(tileWords[tile], 1) == 0) tileWords[blended.firstTile + atomicAdd(blended.tileCount, 1)] = tile;
}
