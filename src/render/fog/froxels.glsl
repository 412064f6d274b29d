// Froxels carry the fog's light; each pixel works out its own extinction.
//
// Every bit of fog opacity acts as a surface, with the haze of the air in front of it. A froxel holds the sum of
// those surfaces from the camera to its far face, and their opacity. Their ratio F is smooth, and then, exactly,
//     inscatter = haze x T + F x (1 - T),    with T the pixel's transmittance through fog.
#ifndef FROXELS_GLSL
#define FROXELS_GLSL

#include "render/fog/fog_block.glsl"
#include "render/context/view.glsl"

float sliceCount() { return grid.nearSlices + grid.farSlices; }

float distanceOfSlice(float slice) {
    float growth = slice * grid.nearGrowth + square(max(slice - grid.nearSlices, 0.0)) * grid.farGrowth;
    return grid.scale * (exp2(growth) - 1.0);
}

float sliceOfDistance(float t) {
    float growth = log2(1.0 + min(t, 1e12) / grid.scale), split = grid.nearSlices * grid.nearGrowth;
    float beyond = max(growth - split, 0.0);
    float far = 2.0 * beyond / (grid.nearGrowth + sqrt(square(grid.nearGrowth) + 4.0 * grid.farGrowth * beyond));
    return min(min(growth, split) / grid.nearGrowth + far, sliceCount());
}

// The outer columns lie on the picture's edges. All shift from sample to sample, so that accumulation sees between them.
vec2 screenOfColumn(ivec2 cell) { return 2.0 * (vec2(cell) + view.columnShift) / (grid.cells - 1.0) - 1.0; }

// For a volume whose froxels hold their sums at their far faces.
vec3 froxelUvw(vec2 screen, float t) {
    return vec3(((0.5 * screen + 0.5) * (grid.cells - 1.0) + 0.5 - view.columnShift) / grid.cells, (sliceOfDistance(t) - 0.5) / sliceCount());
}

float cellWidthAt(float t) { return grid.cellSide * pixelWidthAt(t); }

#endif
