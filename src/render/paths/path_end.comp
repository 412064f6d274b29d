// Adds the radiance cache's light to the paths that end in it.
#version 460
#include "render/gi/probes.glsl"
#include "render/paths/paths.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = endsSlot) readonly buffer Ends { PathEndData ends[]; };

void main() {
    if (linearThread() >= queues[firstEndQueue + wave.segment].count) return;
    PathEndData end = ends[linearThread()];
    Harmonics light = surroundingsAt(end.position, 0.15 * end.normal, ambientAt(end.position, false)).light;
    sums[end.index].rgb += end.weight * max(diffuseFrom(light, end.normal), 0.02 * light.mean);
}
