// Lays their textures on the ground and the terrain, from above.
#version 460
#include "render/geometry/weathering.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32ui) uniform uimage2D gbuffer;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = firstProjectedSlot) uniform sampler2D groundColor;
layout(binding = firstProjectedSlot + 1) uniform sampler2D groundEmission;
layout(binding = firstProjectedSlot + 2) uniform sampler2D groundMetalRough;
layout(binding = firstProjectedSlot + 3) uniform sampler2D groundNormal;
layout(binding = firstProjectedSlot + 4) uniform sampler2D terrainColor;
layout(binding = firstProjectedSlot + 5) uniform sampler2D terrainEmission;
layout(binding = firstProjectedSlot + 6) uniform sampler2D terrainMetalRough;
layout(binding = firstProjectedSlot + 7) uniform sampler2D terrainNormal;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    float t = texelFetch(distances, pixel, 0).r;
    Texel texel = unpackTexel(imageLoad(gbuffer, pixel), false);
    int material = int(texel.material);
    if (t >= skyDistance || (material != groundMaterial && material != weathering.terrainMaterial)) return;
    Ray ray = pixelRay(pixel);
    vec3 p = pointOn(ray, t);
    float footprint = footprintAt(t, ray.direction, texel.faceNormal);
    vec3 metalRough = projected(groundMetalRough, terrainMetalRough, 2, material, p, footprint);
    vec3 bump = 2.0 * projected(groundNormal, terrainNormal, 3, material, p, footprint) - 1.0;
    texel.color *= projected(groundColor, terrainColor, 0, material, p, footprint);
    texel.emission = projected(groundEmission, terrainEmission, 1, material, p, footprint);
    texel.roughness = metalRough.g;
    texel.metallic = metalRough.b;
    texel.normal = normalize(texel.normal + vec3(bump.x, 0, -bump.y) / max(bump.z, 0.1));
    imageStore(gbuffer, pixel, packTexel(texel, hasKind(materialNumber(material).kind, mappedMetal)));
}
