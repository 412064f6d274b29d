// Fog that is even up to a height, and thins exponentially above it.
// Part of Airlight, under the Apache License 2.0. GLSL 3.30 or later; it needs no other file.
//
//     layout(std140) uniform FogBlock { AirlightHeightFog fog; };
//     color = airlightApplyHeightFog(fog, color, cameraPosition, worldPosition);
#ifndef AIRLIGHT_HEIGHT_FOG_GLSL
#define AIRLIGHT_HEIGHT_FOG_GLSL

// 48 bytes, as airlight::dropin::HeightFog.
struct AirlightHeightFog {
    vec3 up;            // A unit vector.
    float height;       // The base: fog starts to thin where dot(up, position) passes this.
    vec3 color;         // What opaque fog looks like, in the scene's linear units.
    float extinction;   // Per unit of length, at the base and under it.
    float scaleHeight;  // Density falls by a factor of e over this rise. With 0, fog ends at the base.
    float padding0, padding1, padding2;
};

// The mean of e^-u for u from 0 to x, which is (1 - e^-x) / x.
// For a level ray or a huge scale height that is 0 / 0, and just beside it the subtraction leaves only rounding.
// The Taylor series takes over there; at the seam its first missing term is 1e-8.
float airlightMeanDecay(float x) {
    if (x < 0.1) return 1.0 - x / 2.0 * (1.0 - x / 3.0 * (1.0 - x / 4.0 * (1.0 - x / 5.0)));
    return (1.0 - exp(-x)) / x;
}

// The integral of extinction from `eye` to `target`.
//
// The base cuts the ray in two. Under it, density is 1. Above it, the ray climbs from `bottom` to `top`, and
//     mean of e^(-h / H) = e^(-bottom / H) x airlightMeanDecay((top - bottom) / H).
// Starting from the lower end keeps both factors within 0 and 1. Starting from a camera far overhead would multiply a
// density that has underflowed by a growth that has overflowed.
float airlightHeightFogOpticalDepth(AirlightHeightFog fog, vec3 eye, vec3 target) {
    float eyeHeight = dot(fog.up, eye) - fog.height;
    float targetHeight = dot(fog.up, target) - fog.height;
    float low = min(eyeHeight, targetHeight);
    float high = max(eyeHeight, targetHeight);
    float shareUnder = 0.0;
    if (low < 0.0) shareUnder = high <= 0.0 ? 1.0 : -low / (high - low);

    float meanAbove = 0.0;
    if (fog.scaleHeight > 0.0) {
        float bottom = max(low, 0.0);
        float top = max(high, 0.0);
        meanAbove = exp(-bottom / fog.scaleHeight) * airlightMeanDecay((top - bottom) / fog.scaleHeight);
    }
    return fog.extinction * (shareUnder + (1.0 - shareUnder) * meanAbove) * distance(eye, target);
}

// The share of the light from `target` that reaches `eye`. Additive surfaces need only this.
float airlightHeightFogTransmittance(AirlightHeightFog fog, vec3 eye, vec3 target) {
    return exp(-airlightHeightFogOpticalDepth(fog, eye, target));
}

// Evenly lit fog adds its own colour in the measure that it takes the scene's away.
vec3 airlightApplyHeightFog(AirlightHeightFog fog, vec3 sceneColor, vec3 eye, vec3 target) {
    float surviving = airlightHeightFogTransmittance(fog, eye, target);
    return sceneColor * surviving + fog.color * (1.0 - surviving);
}

#endif
