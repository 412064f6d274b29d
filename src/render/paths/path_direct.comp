// Adds the light that each vertex's shadow rays found a way for.
#version 460
#include "render/paths/paths.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = unshadowedSlot) readonly buffer Unshadowed { vec4 unshadowed[]; };
layout(binding = visibilitiesSlot) readonly buffer Visibilities { vec4 visibilities[]; };

void main() {
    if (linearThread() >= queues[wave.segment].count) return;
    int first = shadowRaysPerPath * linearThread();
    vec4 ofBeam = unshadowed[first];
    sums[int(ofBeam.w)].rgb += min(ofBeam.rgb * visibilities[first].rgb + unshadowed[first + 1].rgb * visibilities[first + 1].rgb, 1e25);
}
