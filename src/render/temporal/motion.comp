// How many pixels away each pixel's surface was in the frame before, and how far from the camera.
#version 460
#include "render/context/view.glsl"
#include "render/temporal/temporal_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = instanceIdsSlot) uniform usampler2D instanceIds;
layout(binding = 0) uniform MotionBlock { FIRST_UNIFORM MotionData before; };
layout(binding = 1) uniform sampler2D moves;  // three rows of a matrix for each id, 256 ids to a line
layout(binding = 2, rgba32f) uniform writeonly image2D motions;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    float t = texelFetch(distances, pixel, 0).r;
    vec4 p = vec4(pointOn(pixelRay(pixel), min(t, 1e12)), 1);
    if (kMoves) {
        int row = int(texelFetch(instanceIds, pixel, 0).r) - before.firstMoved;
        ivec2 first = row >= 0 && row >> 8 < textureSize(moves, 0).y ? ivec2(3 * (row & 255), row >> 8) : ivec2(0);
        p.xyz = p * mat3x4(texelFetch(moves, first, 0), texelFetch(moves, first + ivec2(1, 0), 0), texelFetch(moves, first + ivec2(2, 0), 0));
    }
    p.xyz += before.eyeShift;
    vec3 seen = p * mat3x4(before.toScreen[0], before.toScreen[1], before.toScreen[2]);
    vec2 screen = seen.z > 0.0 ? clamp(seen.xy / seen.z, -9.0, 9.0) : vec2(9);
    imageStore(motions, pixel, vec4(0.5 * (screen - screenOf(pixel)) * view.size, length(p.xyz), 0));
}
