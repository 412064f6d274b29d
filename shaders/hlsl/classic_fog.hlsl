// The linear, exponential and squared exponential fog of game engines, with a term for depth under a height.
// Part of Airlight, under the Apache License 2.0. Shader Model 5; it needs no other file.
//
//     cbuffer FogBlock : register(b1) { AirlightClassicFog fog; };
//     color = AirlightApplyClassicFog(fog, color, cameraPosition, worldPosition, viewDepth);
#ifndef AIRLIGHT_CLASSIC_FOG_HLSL
#define AIRLIGHT_CLASSIC_FOG_HLSL

// Modes. 0 is no fog.
#define AIRLIGHT_FOG_LINEAR 1
#define AIRLIGHT_FOG_EXP 2
#define AIRLIGHT_FOG_EXP2 3

// Measures of distance. View depth makes fog thinner at the picture's edges, so it shifts as the camera turns.
#define AIRLIGHT_MEASURE_RADIAL 0
#define AIRLIGHT_MEASURE_VIEW_DEPTH 1
#define AIRLIGHT_MEASURE_NONE 2

// Four registers, as airlight::dropin::ClassicFog.
struct AirlightClassicFog {
    float3 up;            // A unit vector. Only the height term uses it.
    float height;         // That term counts where dot(up, position) is less than this.
    float3 color;         // What opaque fog looks like, in the scene's linear units.
    float density;        // Of the exponential modes, per unit of length.
    float linearStart;    // Linear fog begins here,
    float linearEnd;      // and is opaque from here on.
    float startDistance;  // Taken off the path, which clears the foreground.
    float heightDensity;  // The path that a unit of length adds for each unit of depth under `height`.
    int mode;
    int measure;
    float padding0, padding1;
};

// The mean depth under a plane along a whole ray, from the heights of its ends above that plane.
// It is the share of the ray that is under, times the mean of the depths at the ends of that stretch. Only a ray that
// crosses needs the quotient, and its ends have opposite signs, so a level ray is safe.
float AirlightMeanDepthUnder(float firstHeight, float secondHeight) {
    float low = min(firstHeight, secondHeight);
    float high = max(firstHeight, secondHeight);
    float meanDepth = 0.0;
    if (low < 0.0) meanDepth = high <= 0.0 ? -0.5 * (low + high) : 0.5 * low * low / (high - low);
    return meanDepth;
}

// The share of the scene that survives. `viewDepth` is the target's positive distance along the camera's axis.
//     path = max(0, distance + heightDensity x (integral of depth along the ray) - startDistance)
float AirlightClassicFogFactor(AirlightClassicFog fog, float3 eye, float3 target, float viewDepth) {
    float rayLength = distance(eye, target);
    float meanDepth = AirlightMeanDepthUnder(dot(fog.up, eye) - fog.height, dot(fog.up, target) - fog.height);
    float path = fog.heightDensity * meanDepth * rayLength;
    if (fog.measure == AIRLIGHT_MEASURE_RADIAL) path += rayLength;
    if (fog.measure == AIRLIGHT_MEASURE_VIEW_DEPTH) path += viewDepth;
    path = max(path - fog.startDistance, 0.0);

    float fadeLength = max(fog.linearEnd - fog.linearStart, 1e-12);  // Equal ends give a wall of fog.
    float thickness = min(fog.density * path, 1e3);                  // Its square must stay finite.
    float surviving = 1.0;
    if (fog.mode == AIRLIGHT_FOG_LINEAR) surviving = saturate((fog.linearEnd - path) / fadeLength);
    if (fog.mode == AIRLIGHT_FOG_EXP) surviving = exp(-thickness);
    if (fog.mode == AIRLIGHT_FOG_EXP2) surviving = exp(-thickness * thickness);
    return surviving;
}

float3 AirlightApplyClassicFog(AirlightClassicFog fog, float3 sceneColor, float3 eye, float3 target, float viewDepth) {
    float surviving = AirlightClassicFogFactor(fog, eye, target, viewDepth);
    return sceneColor * surviving + fog.color * (1.0 - surviving);
}

#endif
