// Noise and textures. Marches find the ratio of the fog to its envelope, and the envelope's exact depth multiplies it.
#ifndef DETAIL_GLSL
#define DETAIL_GLSL

#include "render/fog/extinction.glsl"
#include "render/shaderlib/noise.glsl"

layout(binding = volumeAtlasSlot) uniform sampler3D volumeAtlas;

// Stacked planes take their noise only where a pixel's ray crosses them.
bool hasDetail(FogData fog) { return isKind(fog, detailedFog) && !isKind(fog, sheetedFog); }

float textureAt(FogData fog, vec3 local) {
    vec3 reach = max(fog.halfSize * fog.atlasPerMetre - 0.5 / vec3(textureSize(volumeAtlas, 0)), 0.0);
    return fog.textureGain * textureLod(volumeAtlas, fog.atlasCentre + clamp(local * fog.atlasPerMetre, -reach, reach), 0.0).r;
}

// The fog's density and its envelope's, as shares of fog.extinction.
vec2 densitiesAt(FogData fog, vec3 p, float footprint) {
    vec3 local = vec4(p, 1) * planesOf(fog);
    float envelope = envelopeDensity(fog, local), density = envelope;
    if (isKind(fog, noisyFog)) {
        float noise = fractalNoise(p * fog.noiseFrequency + fog.noiseOrigin, fog.octaves, uint(fog.seed), footprint * fog.noiseFrequency);
        float sunk = fog.halfSize.y * (1.0 - clamp(0.5 * noise, -1.0, 1.0));
        if (isKind(fog, layerFog)) density = layerDensity(local.x + sunk, fog.halfSize.x - sunk, vec2(fog.falloff));
        density *= 1.0 + fog.noiseStrength * (2.0 * smoothstep(-1.25, 1.25, noise) - 1.0);
    }
    if (isKind(fog, texturedFog)) density *= textureAt(fog, local);
    return vec2(density, envelope);
}

// `marched` is the depth of both as far as a march went. Whatever is left of the envelope counts as it is.
float depthFromMarch(float envelope, vec2 marched, bool finished) {
    marched += finished ? 0.0 : max(envelope - marched.y, 0.0);
    return marched.y > 0.0 ? envelope * marched.x / marched.y : envelope;
}

// A few steps, for light on its way to a point. They crowd at a point inside the fog, and noise averages out beyond them.
float roughDepth(FogData fog, Ray ray, vec2 span, float envelope, int steps) {
    float whole = lengthOf(span), reach = isKind(fog, texturedFog) ? whole : min(whole, 6.0 / fog.noiseFrequency);
    steps *= isKind(fog, texturedFog) ? 2 : 1;
    vec2 marched = vec2(0);
    float near = 0.0;
    int i = 0;
    do {
        float progress = float(++i) / float(steps), far = reach * progress * (span.x > 0.0 ? 1.0 : progress);
        marched += (far - near) * densitiesAt(fog, pointOn(ray, span.x + mix(near, far, view.random.y)), 0.5 * (far - near));
        near = far;
    } while (i < steps && envelope > 0.0);
    return depthFromMarch(envelope, fog.extinction * marched, reach == whole);
}

// For a pixel. The samples of a picture shift the steps, and so fill in between them.
float fineDepth(FogData fog, Ray ray, vec2 span, float envelope) {
    const float opaque = 9.0, growth = 1.0 / 64.0;
    float stride = min(fog.stride, lengthOf(span) / 12.0), near = span.x;
    if (isKind(fog, texturedFog)) stride = max(stride, 1.01 * lengthOf(span) / float(grid.mostPixelSteps));
    int steps = 0;
    vec2 marched = vec2(0);
    do {
        float footprint = pixelWidthAt(near);
        float length = max(stride, isKind(fog, texturedFog) ? 0.0 : growth * (near - span.x));
        float far = min(near + max(length, max(footprint, 1e-6 * near)), span.y);
        marched += fog.extinction * (far - near) * densitiesAt(fog, pointOn(ray, mix(near, far, view.random.z)), 0.5 * footprint);
        near = far;
    } while (near < span.y && marched.x < opaque && ++steps < grid.mostPixelSteps);
    return depthFromMarch(envelope, marched, near >= span.y);
}

// Each plane stands for a slab of the layer. It fades out within half a slab of the camera and of geometry.
float sheetedDepth(FogData fog, Ray ray, vec2 unbounded, float end) {
    float start = dot(fog.planes[0], vec4(ray.origin, 1)), slope = ray.direction.y;
    vec2 span = overlap(vec2(0, end), unbounded), ends = start + slope * span;
    float spacing = fog.halfSize.x / float(fog.sheets), low = min(ends.x, ends.y), high = max(ends.x, ends.y);
    float sheet = max(ceil(-high / spacing - 0.5), 0.0), last = min(floor(-low / spacing - 0.5), float(fog.sheets - 1));
    float sum = 0.0, stride = ceil((last - sheet + 1.0) / float(grid.mostPixelSteps));
    if (sheet > last || abs(slope) < 1e-20 || span.y <= span.x) return 0.0;
    do {
        float height = -(sheet + 0.5) * spacing, t = (height - start) / slope;
        float fade = saturate(2.0 * min(height - low, high - height) / spacing);
        sum += fade * densitiesAt(fog, pointOn(ray, t), pixelWidthAt(t) * inversesqrt(abs(slope))).x;
    } while ((sheet += stride) <= last);
    return fog.extinction * sum * stride * spacing / abs(slope);
}

#endif
