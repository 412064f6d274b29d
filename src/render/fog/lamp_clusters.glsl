// The lamps that can reach a cluster, which is a tile of the picture by a slice of the froxels. Surfaces and fog
// both walk these.
//
// A column of the table is a tile, and a texel holds the four slices of a slab. A slab has a row whose bits say which of the
// next 32 rows have any lamps, and those have a bit for each lamp of one group.
#ifndef LAMP_CLUSTERS_GLSL
#define LAMP_CLUSTERS_GLSL

#include "render/fog/froxels.glsl"
#include "render/lights/lamps.glsl"

layout(binding = lampClustersSlot) uniform usampler2D lampClusters;

struct LampWalk {
    ivec2 start;
    uvec4 slices;  // all ones for those of the slab that count
    int word;
    uint words, lamps;  // those still to come
};

uint clusterBits(LampWalk walk, int row) {
    uvec4 bits = texelFetch(lampClusters, walk.start + ivec2(0, row), 0) & walk.slices;
    return bits.x | bits.y | bits.z | bits.w;
}

LampWalk lampsIn(ivec2 pixel, int slab, bvec4 slices) {
    ivec2 tile = ivec2((vec2(pixel) + 0.5) / float(grid.clusterSide));
    LampWalk walk = LampWalk(ivec2(tile.y * grid.clustersAcross + tile.x, slab * grid.clusterRows), uvec4(-ivec4(slices)), 0, 0u, 0u);
    if (kLamps == 1) walk.lamps = clusterBits(walk, 1);
    else walk.words = clusterBits(walk, 0);
    return walk;
}

LampWalk lampsRound(ivec2 pixel, float t) {
    int slice = int(min(sliceOfDistance(t), sliceCount() - 1.0));
    return lampsIn(pixel, slice >> 2, equal(ivec4(slice & 3), ivec4(0, 1, 2, 3)));
}

bool needsNextRow(LampWalk walk) { return walk.lamps == 0u && walk.words != 0u; }

// Negative at the end.
int nextLamp(inout LampWalk walk) {
    if (kLamps > 1 && needsNextRow(walk)) do {
        walk.word = findLSB(walk.words);
        walk.lamps = clusterBits(walk, 1 + walk.word);
        walk.words &= walk.words - 1u;
    } while (needsNextRow(walk));
    int bit = findLSB(walk.lamps);
    walk.lamps &= walk.lamps - 1u;
    return bit < 0 || kLamps == 1 ? bit : walk.word * lampsPerWord + bit;
}

#endif
