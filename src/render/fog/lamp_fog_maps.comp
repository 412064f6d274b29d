// Sums the volumes that each lamp sees in each direction: their optical depth, and its first two moments in distance.
#version 460
#include "render/fog/light_paths.glsl"
#include "render/lights/lamps.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2D maps;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), tile = texel / lists.lampMapSide;
    if (any(greaterThanEqual(texel, imageSize(maps)))) return;
    int lamp = min(tile.y * lists.lampMapsAcross + tile.x, lampCount() - 1);
    vec2 place = 2.0 * vec2(texel % lists.lampMapSide) / float(lists.lampMapSide - 1) - 1.0;
    Ray ray = Ray(lampNumber(lamp).position, directionOfOctahedral(place));
    vec3 moments = vec3(0);
    for (int index = kExactLampFogs + 1; index < textureSize(fogTable, 0).y; ++index) {
        FogData fog = listedFog(index);
        vec2 span = vec2(0, skyDistance);
        if (envelopeDepth(fog, ray, vec2(0), span, 1) <= 0.0) continue;
        float middle = 0.5 * (span.x + span.y);
        moments += lampDepthThrough(fog, ray, skyDistance, lists.lightSteps) * vec3(1, middle, square(middle) + square(lengthOf(span)) / 12.0);
    }
    imageStore(maps, texel, vec4(moments, 0));
}
