// Sends a ray from each surfel toward each beam that casts shadows and that it faces.
#version 460

#include "render/context/view.glsl"
#include "render/rays/ray_data.h"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer Surfels { vec4 places[]; };  // a position, and then a normal
layout(binding = 1) writeonly buffer Rays { RayData rays[]; };
layout(binding = 2) readonly buffer Queues { QueueData queue; };

void main() {
    int surfel = linearThread();
    if (surfel >= queue.count) return;
    FOR_EACH_BEAM(beam) {
        vec3 toLight = view.beams[beam].toLight;
        bool traced = view.beamShadows[beam] != 0.0 && dot(places[2 * surfel + 1].xyz, toLight) >= 0.0;
        rays[kBeamCount * surfel + beam] = RayData(places[2 * surfel].xyz, traced ? skyDistance : 0.0, toLight, 0.0);
    }
}
