// The upper half of the surround, blurred by GGX lobes of rising roughness. Alpha is the lobe's share in that half.
#version 460
#include "render/shaderlib/constants.h"
#include "render/sky/surround.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DArray surround;
layout(binding = 1, rgba32f) uniform writeonly image3D reflection;

void main() {
    const int samples = kCoarseSky ? 8 : 32;
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    float alpha = square(float(texel.z) / float(reflectionLevels - 1));
    vec3 axis = surroundDirection(texel.xy);
    vec3 side = normalize(vec3(axis.z, 0, -axis.x));
    mat3 frame = mat3(side, cross(axis, side), axis);
    vec4 sum = vec4(0);
    float weights = 0.0;
    for (int i = 0; i < samples; ++i) {
        vec2 disc = vogelDisc(i, samples, 0.0);
        vec3 halfway = frame * normalize(vec3(alpha * disc, sqrt(1.0 - dot(disc, disc))));
        vec3 w = reflect(-axis, halfway);
        float weight = max(dot(w, axis), 0.0);
        float upper = saturate(0.5 + w.y / (0.7 * alpha + 1e-6));
        sum += weight * upper * vec4(textureLod(surround, vec3(surroundUv(vec3(w.x, max(w.y, 1e-3), w.z)), 0), 0.0).rgb, 1);
        weights += weight;
    }
    imageStore(reflection, texel, sum / weights);
}
