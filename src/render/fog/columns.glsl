// How far a column of froxels sees, and how far the pixels near it will look.
#ifndef COLUMNS_GLSL
#define COLUMNS_GLSL

#include "render/fog/froxels.glsl"

layout(binding = 0) uniform usampler2D columns;

struct Column {
    vec2 screen;
    ivec2 pixel;
    Ray ray;
    float end;
    int litSlices;  // as far as the end
    int slices;     // the rest repeat the last of those
};

Column columnOf(ivec2 cell) {
    uvec4 stored = texelFetch(columns, cell, 0);
    vec2 screen = screenOfColumn(cell);
    return Column(screen, ivec2(stored.x & 0xffffu, stored.x >> 16), screenRay(screen), uintBitsToFloat(stored.y), int(stored.z), int(stored.w));
}

// Neighbours sample shadows at staggered depths, which filtering then blends.
float staggerOf(ivec2 cell) { return fract(view.random.z + 0.125 + 0.25 * float((2 * cell.x + 3 * (cell.y & 1)) & 3)); }

// A GPU gives each slab a thread of its own, and a CPU gives one thread the whole column if its loops allow.
int firstOwnSlice() { return slicesPerSlab * int(gl_GlobalInvocationID.z); }
int ownSliceStride() { return slicesPerSlab * int(gl_NumWorkGroups.z); }

bool reaches(Column column, int slice) { return slice < column.litSlices; }

// Fog that lets less than this through hides all behind it.
const float leastTransmittance = 1e-6;

#endif
