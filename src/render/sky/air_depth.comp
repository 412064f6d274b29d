// Optical depth from a point to space.
#version 460
#include "render/sky/air.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2D table;

void main() {
    const int steps = 64;
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    vec2 ray = airDepthAltitudeAndMu(vec2(texel) / vec2(airDepthSize - 1));
    AirPath path = airPath(ray.x, ray.y, 0.0, max(shellCrossings(ray.x, ray.y, airHeight).y, 0.0));
    vec4 depth = vec4(0);
    float near = 0.0;
    for (int i = 1; i <= steps; ++i) {
        float far = distanceAlong(path, float(i) / float(steps));
        depth += airAt(altitudeAlong(ray.x, ray.y, 0.5 * (near + far))).extinction * (far - near);
        near = far;
    }
    imageStore(table, texel, max(depth, 0.0));
}
