// Adds to the G-buffer what has no mesh: the water, and the faces of lamps with a size.
#version 460
#include "render/geometry/gbuffer.glsl"
#include "render/geometry/water.glsl"
#include "render/lights/lamps.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32ui) uniform writeonly uimage2D gbuffer;
layout(binding = 1, r32f) uniform image2D distances;
layout(binding = 2, r32ui) uniform writeonly uimage2D instanceIds;
layout(binding = 3) readonly buffer MaterialBlock { int waterMaterial, firstLampMaterial; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    Ray ray = pixelRay(pixel);
    float drawn = imageLoad(distances, pixel).r, t = drawn, near = view.near / axialShare(ray), toWater = distanceToWater(ray);
    Texel texel = plainTexel(vec3(0, ray.direction.y < 0.0 ? 1 : -1, 0), uint(waterMaterial));
    if (kWater && toWater > near && toWater < t) {
        t = toWater;
        Facets facets = wavesAt(pointOn(ray, t), ray.direction, pixelWidthAt(t));
        texel.normal = facets.normal;
        texel.roughness = facets.roughness;
    }
    int index = 0, nearest = -1;
    if (kAreaLamps) do {
        // A lamp that lies right on a ceiling is in front of it.
        float toLamp = 0.9995 * distanceToLamp(lampNumber(min(index, lampCount() - 1)), ray);
        bool shows = toLamp > near && toLamp < min(t, 0.5 * skyDistance);
        nearest = shows ? index : nearest;
        t = shows ? toLamp : t;
    } while (++index < lampCount());
    if (nearest >= 0) {
        PunctualLightData lamp = lampNumber(nearest);
        vec3 offset = pointOn(ray, t) - lamp.position, axis = normalize(lamp.halfHeight);
        texel = plainTexel(lamp.shape == tubeShape ? normalize(offset - axis * dot(offset, axis)) : -lamp.coneAxis, uint(firstLampMaterial + nearest));
    }
    if (t == drawn) return;
    imageStore(gbuffer, pixel, packTexel(texel, false));
    imageStore(distances, pixel, vec4(t));
    imageStore(instanceIds, pixel, uvec4(noInstance));
}
