// Settles how far each column of froxels sees. Passes that worked this out for themselves would round it differently.
#version 460
#include "render/fog/froxels.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0) uniform sampler2D reach;
layout(binding = 1, rgba32ui) uniform writeonly uimage2D columns;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    float farthest = 0.0;
    // Filtering reaches one column, and smoothing.comp another.
    const int side = kLampShadows ? 5 : 3;
    [[unroll]] for (int i = 0; i < side * side; ++i) {
        farthest = max(farthest, texelFetch(reach, clamp(cell + ivec2(i % side, i / side) - side / 2, ivec2(0), ivec2(grid.cells) - 1), 0).r);
    }
    vec2 screen = screenOfColumn(cell);
    ivec2 pixel = clamp(ivec2((0.5 * screen + 0.5) * view.size), ivec2(0), ivec2(view.size) - 1);
    Ray ray = screenRay(screen);
    // A column stops at its own surface, so that no light leaks from behind it. At a silhouette it goes on, for the far side.
    float own = texelFetch(distances, pixel, 0).r, inCell = texelFetch(reach, cell, 0).r;
    float end = inCell > 1.5 * own ? inCell : own;
    if (kGround && ray.direction.y < 0.0 && ray.origin.y > view.groundY) end = min(end, (view.groundY - ray.origin.y) / ray.direction.y);
    float slices = min(floor(sliceOfDistance(farthest)) + 2.0, sliceCount());
    float litSlices = clamp(ceil(sliceOfDistance(end) - 1e-4), 1.0, slices);
    imageStore(columns, cell, uvec4(pixel.x | (pixel.y << 16), floatBitsToUint(end), litSlices, slices));
}
