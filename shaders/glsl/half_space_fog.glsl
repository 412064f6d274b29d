// Fog that fills one side of a plane, after Lengyel 2007, "Unified Distance Formulas for Halfspace Fog".
// Part of Airlight, under the Apache License 2.0. GLSL 3.30 or later; it needs no other file.
//
//     layout(std140) uniform FogBlock { AirlightHalfSpaceFog fog; };
//     color = airlightApplyHalfSpaceFog(fog, color, cameraPosition, worldPosition);
#ifndef AIRLIGHT_HALF_SPACE_FOG_GLSL
#define AIRLIGHT_HALF_SPACE_FOG_GLSL

// 48 bytes, as airlight::dropin::HalfSpaceFog.
struct AirlightHalfSpaceFog {
    vec3 up;           // The plane's unit normal, which points out of the fog.
    float height;      // The plane is where dot(up, position) equals this.
    vec3 color;        // What opaque fog looks like, in the scene's linear units.
    float extinction;  // Per unit of length.
    float ramp;        // With 0, density is 1 throughout. Otherwise it is depth / ramp.
    float padding0, padding1, padding2;
};

// The integral of extinction from `eye` to `target`.
//
// Height above the plane changes linearly along the ray, so the heights of its two ends say everything:
//   low >= 0   None of the ray is in fog. The plane itself is outside.
//   high <= 0  All of it is.
//   otherwise  It crosses, and by similar triangles the share in fog is -low / (high - low).
// Only the last case divides, and there the ends have opposite signs. A level ray therefore needs no epsilon.
float airlightHalfSpaceFogOpticalDepth(AirlightHalfSpaceFog fog, vec3 eye, vec3 target) {
    float eyeHeight = dot(fog.up, eye) - fog.height;
    float targetHeight = dot(fog.up, target) - fog.height;
    float low = min(eyeHeight, targetHeight);
    float high = max(eyeHeight, targetHeight);
    if (low >= 0.0) return 0.0;
    float shareInFog = high <= 0.0 ? 1.0 : -low / (high - low);

    // Depth is linear over the stretch in fog, so its mean is that of the stretch's ends.
    float meanDepth = -0.5 * (low + min(high, 0.0));
    float meanDensity = fog.ramp > 0.0 ? meanDepth / fog.ramp : 1.0;
    return fog.extinction * meanDensity * shareInFog * distance(eye, target);
}

// The share of the light from `target` that reaches `eye`. Additive surfaces need only this.
float airlightHalfSpaceFogTransmittance(AirlightHalfSpaceFog fog, vec3 eye, vec3 target) {
    return exp(-airlightHalfSpaceFogOpticalDepth(fog, eye, target));
}

// Evenly lit fog adds its own colour in the measure that it takes the scene's away.
vec3 airlightApplyHalfSpaceFog(AirlightHalfSpaceFog fog, vec3 sceneColor, vec3 eye, vec3 target) {
    float surviving = airlightHalfSpaceFogTransmittance(fog, eye, target);
    return sceneColor * surviving + fog.color * (1.0 - surviving);
}

#endif
