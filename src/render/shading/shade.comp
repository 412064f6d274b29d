// Lights the G-buffer.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#include "render/fog/ambient.glsl"
#include "render/fog/lamp_paths.glsl"
#include "render/indirect/occlusion.glsl"
#include "render/lights/lamps.glsl"
#include "render/shading/reflection.glsl"
#include "render/shadows/soft_shadow.glsl"
#include "render/sky/air.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;
layout(binding = materialsSlot) readonly buffer MaterialBlock { MaterialData materials[]; };
layout(binding = 0, rgba32f) uniform writeonly image2D surfaces;
layout(binding = 1, rgba32f) uniform image2DArray layers;  // normal, albedo

vec3 fromBeams(Reflector surface, vec3 p, vec3 faceNormal, float open) {
    vec3 sum = vec3(0);
    FOR_EACH_BEAM(beam) {
        BeamData light = view.beams[beam];
        vec3 lux = beamIlluminance(beam, p);
        vec2 arriving = arrivingThrough(depthToward(beam, p, 1.0));
        float visibility = surfaceVisibility(beam, p, surface.normal, faceNormal);
        sum += lux * (arriving.x * visibility) * reflected(surface, light.toLight, light.angularRadius);
        if (!HAS_FOG) continue;
        float halo = arriving.y * haloVisibility(visibility, arriving) * open * saturate(dot(surface.normal, light.toLight));
        sum += lux * (halo / pi) * (surface.diffuseAlbedo + surface.specularAlbedo);
    }
    return sum;
}

vec3 fromLamp(int index, Reflector surface, vec3 p, vec3 faceNormal) {
    LampData lamp = lampNumber(index);
    Incoming light = lampAt(lamp, p);
    float reaching = surfaceVisibility(lamp, p, faceNormal);
    if (HAS_FOG) reaching *= exp(-depthToLamp(index, Ray(p, light.toLight), light.distance, kMarchesPixels ? 4 : 2));
    return light.illuminance * reaching * reflected(surface, light.toLight, light.angularRadius);
}

// Each pixel of a subgroup tests one lamp against them all, and then all take those that passed.
vec3 fromLamps(Reflector surface, vec3 p, vec3 faceNormal) {
    vec3 sum = vec3(0);
    if (!kLamps) return sum;
    int rank = subgroupExclusiveAdd(1), pixels = subgroupAdd(1), batch = min(pixels, 32), count = lampCount(), tested = 0;
    vec3 centre = subgroupAdd(p) / float(pixels);
    float radius = subgroupMax(distance(p, centre));
    do {
        bool passes = rank < batch && tested + rank < count && mayReach(lampNumber(min(tested + rank, count - 1)), centre, radius);
        // With none, the first is shaded to no effect, since lavapipe would run the loop once anyway.
        uint passed = max(subgroupOr(passes ? 1u << rank : 0u), 1u);
        do sum += fromLamp(tested + findLSB(passed), surface, p, faceNormal); while ((passed &= passed - 1u) != 0u);
    } while ((tested += batch) < count);
    return sum;
}

vec3 fromAmbient(Reflector surface, vec3 p, float open) {
    Ambient ambient = ambientAt(p, false);
    // What hides the sky also bounces light, and is taken to be of this surface's own colour.
    vec3 albedo = min(surface.diffuseAlbedo + surface.specularAlbedo, 1.0);
    vec3 reaching = kIndirect ? open / max(1.0 - albedo * (1.0 - open), 1e-4) : vec3(open);
    vec3 sum = surface.diffuseAlbedo * diffuseFrom(harmonicsOf(ambient), surface.normal);
    if (kSpecular) sum += surface.specularAlbedo * glossyFrom(ambient, lobeAxis(surface), surface.roughness);
    return sum * reaching;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    float t = texelFetch(distances, pixel, 0).r;
    vec3 normal = vec3(0), base = vec3(0);
    if (t < skyDistance) {
        Ray ray = pixelRay(pixel);
        vec3 p = pointOn(ray, t);
        Texel texel = unpackTexel(texelFetch(gbuffer, pixel, 0));
        MaterialData material = materials[texel.material];
        normal = texel.normal;
        base = material.baseColor * texel.color;
        float roughness = material.roughness < 0.0 ? -1.0 : material.roughness * texel.roughness;
        Reflector surface = reflectorOf(base, material.metallic * texel.metallic, roughness, normal, -ray.direction);
        float open = min(texel.occlusion, ambientVisibility(pixel, t, ray.direction, texel.faceNormal));
        vec3 radiance = material.emission * texel.emission + fromBeams(surface, p, texel.faceNormal, open) +
                        fromLamps(surface, p, texel.faceNormal) + fromAmbient(surface, p, open);
        imageStore(surfaces, pixel, vec4(min(radiance, 1e25), 1));
    }
    if (!kLayers) return;
    ACCUMULATE(layers, ivec3(pixel, 0), vec4(normal, 0));
    ACCUMULATE(layers, ivec3(pixel, 1), vec4(base, 0));
}
