// How much all the fogs dim a lamp: the widest exactly, and the other volumes through its map.
#ifndef LAMP_PATHS_GLSL
#define LAMP_PATHS_GLSL

#include "render/fog/light_paths.glsl"

layout(binding = lampFogMapsSlot) uniform sampler2D lampFogMaps;

// The volumes in a direction from the lamp count as one even slab, of the same depth, mean distance and spread.
float mappedDepthToLamp(int lamp, vec3 fromLamp, float distance) {
    float row = floor((float(lamp) + 0.5) / float(lists.lampMapsAcross));
    vec2 tile = vec2(float(lamp) - row * float(lists.lampMapsAcross), row);
    vec2 uv = tile + tableUv(0.5 + 0.5 * octahedralOf(fromLamp), vec2(lists.lampMapSide));
    vec3 moments = textureLod(lampFogMaps, uv / float(lists.lampMapsAcross), 0.0).xyz;
    vec2 means = moments.yz / max(moments.x, 1e-20);
    float thickness = sqrt(max(12.0 * (means.y - square(means.x)), 1e-12));
    vec2 slab = vec2(max(means.x - 0.5 * thickness, 0.0), means.x + 0.5 * thickness);
    return distance < skyDistance ? moments.x * saturate((distance - slab.x) / max(slab.y - slab.x, 1e-6)) : 0.0;
}

float depthToLamp(int lamp, Ray toLamp, float distance, int steps) {
    float depth = lampDepthThrough(firstFog(), toLamp, distance, steps);
    int index = 0;
    if (kExactLampFogs > 0) do depth += lampDepthThrough(listedFog(++index), toLamp, distance, steps); while (index < kExactLampFogs);
    return kLampFogMaps ? depth + mappedDepthToLamp(lamp, -toLamp.direction, distance) : depth;
}

#endif
