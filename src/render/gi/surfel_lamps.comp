// The light that each surfel has from lamps and emitters, which a moving sun leaves as it is.
#version 460
#include "render/fog/lamp_paths.glsl"
#include "render/gi/surfels.glsl"
#include "render/lights/lamps.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32ui) uniform writeonly uimage2DArray radiances;
layout(binding = 2) uniform usampler2DArray fromEarlierLamps;

// Passing over dark lamps in a loop saves their cost on lavapipe too, where a branch would not.
int nextInRange(int index, vec3 p) {
    vec4 place;
    do place = texelFetch(lampTable, ivec2(0, min(++index, lampCount() - 1)), 0);
    while (index < lampCount() && dot(place.xyz - p, place.xyz - p) * place.w > 1.0);
    return index;
}

// The mean of the inverse square over a ball of radius 1, at a distance x from its middle.
float overBall(float x) {
    x = clamp(x, 1e-3, 1e18);
    return x > 6.0 ? 1.0 / (x * x) : 1.5 * (1.0 + (1.0 - x * x) / (2.0 * x) * log((1.0 + x) / max(abs(1.0 - x), 1e-6)));
}

void addLamp(inout SurfelRadiance leaving, Surfel surfel, vec3 middle, int index) {
    PunctualLightData lamp = lampNumber(index);
    Incoming light = lampAt(lamp, surfel.p);
    bool parallel = lamp.inverseRangeSquared < 0.0;
    float lift = parallel ? 0.0 : 6.0 * light.distance / float(textureSize(lampShadows, 0).x);
    vec3 lux = light.illuminance * lampVisibility(lamp, surfel.p + lift * surfel.normal);
    if (HAS_FOG) lux *= exp(-depthToLamp(index, Ray(surfel.p, light.toLight), light.distance, 2));

    // Beside a lamp, one point would say little of the rest that a surfel stands for.
    float radius = 0.62 * surfel.width;
    if (!parallel && radius > 0.0 && !(hasArea(lamp) && lamp.radius > 0.5 * radius)) {
        vec3 apart = (lamp.position - middle) / radius;
        float nearness = square(max(light.distance, lamp.radius) / radius);
        lux *= inFog(surfel) ? nearness * overBall(length(apart)) : min(4.0 * nearness, 1.0);
        light.toLight = inFog(surfel) ? apart * inversesqrt(dot(apart, apart) + 0.6) : light.toLight;
    }
    scatter(leaving, surfel, lux, light.toLight, lamp.diffuse.rgb, parallel ? 1.0 : lamp.fogGain);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (texel.y >= imageSize(radiances).y) return;
    Surfel surfel = surfelAt(texel);
    SurfelRadiance leaving = SurfelRadiance(texelFetch(surfelTable, ivec3(texel, surfelEmission), 0).rgb, vec4(0));
    if (kMoreLamps) leaving = unpackRadiance(texelFetch(fromEarlierLamps, ivec3(texel, 0), 0));
    if (kLamps != 0) {
        vec3 middle = cache.corner + texelFetch(surfelTable, ivec3(texel, surfelMiddle), 0).xyz;
        int index = nextInRange(-1, surfel.p);
        if (index < lampCount()) do addLamp(leaving, surfel, middle, index); while ((index = nextInRange(index, surfel.p)) < lampCount());
    }
    imageStore(radiances, ivec3(texel, 0), packRadiance(leaving));
}
