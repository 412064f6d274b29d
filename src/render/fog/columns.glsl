// How far a column of froxels sees, and how far the pixels near it will look.
#ifndef COLUMNS_GLSL
#define COLUMNS_GLSL

#include "render/fog/froxels.glsl"

layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0) uniform sampler2D reach;

struct Column {
    vec2 screen;
    ivec2 pixel;
    Ray ray;
    float end;
    int slices;  // those past the end repeat the last
};

Column columnOf(ivec2 cell) {
    float farthest = 0.0;
    // Filtering reaches one column, and smoothing.comp another.
    const int side = kLampShadows ? 5 : 3;
    [[unroll]] for (int i = 0; i < side * side; ++i) {
        farthest = max(farthest, texelFetch(reach, clamp(cell + ivec2(i % side, i / side) - side / 2, ivec2(0), ivec2(grid.cells) - 1), 0).r);
    }
    vec2 screen = 2.0 * (vec2(cell) + columnShift()) / (grid.cells - 1.0) - 1.0;
    ivec2 pixel = clamp(ivec2((0.5 * screen + 0.5) * view.size), ivec2(0), ivec2(view.size) - 1);
    Ray ray = screenRay(screen);
    // A column stops at its own surface, so that no light leaks from behind it. At a silhouette it goes on, for the far side.
    float own = texelFetch(distances, pixel, 0).r, inCell = texelFetch(reach, cell, 0).r;
    float end = inCell > 1.5 * own ? inCell : own;
    if (kGround && ray.direction.y < 0.0 && ray.origin.y > view.groundY) end = min(end, (view.groundY - ray.origin.y) / ray.direction.y);
    return Column(screen, pixel, ray, end, int(min(floor(sliceOfDistance(farthest)) + 2.0, sliceCount())));
}

// Neighbours sample shadows at staggered depths, which filtering then blends.
float staggerOf(ivec2 cell) { return fract(view.random.z + 0.125 + 0.25 * float((2 * cell.x + 3 * (cell.y & 1)) & 3)); }

// A GPU gives each slab a thread of its own, and a CPU gives one thread the whole column.
int firstOwnSlice() { return slicesPerSlab * int(gl_GlobalInvocationID.z); }
int ownSliceStride() { return slicesPerSlab * int(gl_NumWorkGroups.z); }

bool reaches(Column column, int slice) { return slice < column.slices && (slice == 0 || distanceOfSlice(float(slice)) < column.end); }

// Fog that lets less than this through hides all behind it.
const float leastTransmittance = 1e-6;

#endif
