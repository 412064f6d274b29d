// Shades a segment of each path, in a scene with no medium. It is a shader of its own because lavapipe is slow to read
// even the code that constants take out.
#version 460

#include "render/paths/path_shade.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    int place = linearThread();
    if (place < queues[wave.segment].count) shadeVertex(place, rays[place], paths[place], hits[place], vec3(0));
}
