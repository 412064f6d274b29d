// One level of an a-trous filter that blurs only what noise can explain (Schied et al. 2017). Two pixels weigh each other
// alike, so a bright path is spread and not lost. The last level corrects this sample, so that the mean comes out denoised.
#version 460
#include "render/context/view.glsl"
#include "render/denoise/denoise_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer DenoiseBlock { DenoiseData denoise; };
layout(binding = 1, rgba32f) uniform writeonly image2D filtered;
layout(binding = 2) uniform sampler2D light;
layout(binding = 3, rgba32f) uniform image2D surfaces;
layout(binding = momentsSlot) uniform sampler2DArray moments;
layout(binding = distanceSlot) uniform sampler2D distances;

struct Tap {
    vec4 light;
    vec3 p, normal;
};

Tap tapAt(ivec2 pixel) {
    vec4 guide = texelFetch(moments, ivec3(pixel, normalMoment), 0);
    Ray ray = screenRay((2.0 * vec2(pixel) + 1.0 - view.size) / view.size);
    return Tap(texelFetch(light, pixel, 0), pointOn(ray, 1.0 / max(guide.w, 1e-12)), guide.xyz * inversesqrt(dot(guide.xyz, guide.xyz) + 1e-9));
}

float likeness(Tap own, Tap other) {
    vec3 apart = other.p - own.p;
    float off = abs(dot(apart, own.normal + other.normal)) / (length(apart) + 1e-20);
    float unexplained = square(min(abs(luminanceOf(other.light.rgb - own.light.rgb)), 1e15)) / (own.light.a + other.light.a + 1e-30);
    return exp(-0.06 * unexplained) * smoothstep(0.6, 1.0, dot(own.normal, other.normal)) * saturate(1.5 - 2.5 * off);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), last = ivec2(view.size) - 1;
    if (any(greaterThan(pixel, last))) return;
    Tap own = tapAt(pixel);
    vec4 change = vec4(0);
    float total = 0.25, squares = square(0.25);
    [[unroll]] for (int i = 0; i < 9; ++i) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1, at = pixel + denoise.stride * offset, inside = clamp(at, ivec2(0), last);
        if (i == 4) continue;
        Tap other = tapAt(inside);
        float weight = at == inside ? likeness(own, other) * (offset.x * offset.y != 0 ? 0.0625 : 0.125) : 0.0;
        change += weight * (other.light - own.light);
        total += weight;
        squares += square(weight);
    }
    vec4 result = own.light + change / total;
    // Neighbours share their paths, so the noise falls less than for separate draws.
    result.a *= sqrt(sqrt(squares) / total);
    if (!kLastLevel) {
        imageStore(filtered, pixel, result);
        return;
    }
    // On a silhouette, this sample's fog is not that of the others.
    float t = texelFetch(distances, pixel, 0).r;
    if (t >= skyDistance || abs(t * texelFetch(moments, ivec3(pixel, normalMoment), 0).w - 1.0) > 0.3) return;
    vec3 correction = result.rgb * texelFetch(moments, ivec3(pixel, albedoMoment), 0).rgb - texelFetch(moments, ivec3(pixel, reflectedMoment), 0).rgb;
    vec4 surface = imageLoad(surfaces, pixel);
    // A shadow catcher holds a share, and no light.
    if (surface.a >= 0.0) imageStore(surfaces, pixel, surface + vec4(correction / view.sampleWeight, 0));
}
