// Fills a level of a host's cube map with the light round the camera, blurred by a GGX lobe (Karis 2013).
#version 460

#include "atmosphere/host_block.glsl"
#include "render/fog/ambient.glsl"
#include "render/shaderlib/sampling.glsl"
#include "render/sky/dome.glsl"
#include "render/sky/sky_view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer LevelBlock { SkyCubeData level; };
layout(binding = 1) uniform writeonly image2DArray faces;
layout(binding = cloudDomeSlot) uniform sampler2D cloudDome;

// Vulkan's order of the faces, and its turn of each.
vec3 directionOnFace(int face, vec2 at) {
    return vec3[](vec3(1, -at.y, -at.x), vec3(-1, -at.y, at.x), vec3(at.x, 1, at.y), vec3(at.x, -1, -at.y), vec3(at.x, -at.y, 1), vec3(-at.x, -at.y, -1))[face];
}

vec3 radianceToward(Ambient ambient, vec3 direction) {
    vec3 sky = kClouds ? domeToward(cloudDome, direction) : clearSkyToward(direction);
    return direction.y < 0.0 ? ambient.below : ambient.sky * sky + ambient.above;
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(texel.xy, ivec2(level.side)))) return;
    vec3 axis = normalize(mat3(host.axes) * directionOnFace(texel.z, 2.0 * (vec2(texel.xy) + 0.5) / float(level.side) - 1.0));
    mat3 frame = basisRound(axis);
    Ambient ambient = ambientAt(vec3(0), false);
    int samples = level.roughness > 0.0 ? 256 : 1, taken = 0;
    vec4 sum = vec4(0);
    do {
        vec2 disc = vogelDisc(taken, samples, 0.0);
        vec3 direction = reflect(-axis, frame * normalize(vec3(square(level.roughness) * disc, sqrt(1.0 - dot(disc, disc)))));
        sum += max(dot(direction, axis), 0.0) * vec4(radianceToward(ambient, direction), 1);
    } while (++taken < samples);
    imageStore(faces, texel, vec4(preExposed(sum.rgb / sum.a), 1));
}
