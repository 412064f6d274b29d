// Lays classic fog over a finished picture, from its depth buffer.
// Part of Airlight, under the Apache License 2.0. Shader Model 5; it needs no other file.
//
//     AirlightFogVertex (vs_5_0), AirlightFogPixel (ps_5_0)  Draw 3 vertices with no buffers, culling or depth test.
//     AirlightFogCompute (cs_5_0)                            Dispatch one 8x8 group for each 8x8 pixels.
// Colour, depth and the target have one size, and the viewport covers it.
//
// Why one triangle is enough: a ray that is scaled to advance 1 along the camera's axis ends on a plane parallel to the
// picture, so it is a linear function of the place in the picture. Linear functions survive interpolation, and also
// extrapolation to vertices outside the screen. Unit vectors would not. The scaling pays twice, since then
//     position = origin + view depth x ray.
#ifndef AIRLIGHT_FULLSCREEN_FOG_HLSL
#define AIRLIGHT_FULLSCREEN_FOG_HLSL

// An engine that binds by name defines this as nothing first.
#ifndef AIRLIGHT_REGISTER
#define AIRLIGHT_REGISTER(slot) : register(slot)
#endif

// Fourteen registers, as airlight::dropin::FogPass. The members are loose, so that a material can set each by name.
cbuffer AirlightFogPass AIRLIGHT_REGISTER(b0) {
    // Of the view's bottom left, bottom right, top left and top right. The origins differ only if it is orthographic.
    float4 airlightOrigins[4];
    float4 airlightRays[4];

    float airlightFarValue;  // What the depth buffer holds at the far plane: 1, or 0 if it is reversed.
    float airlightDepthScale;
    float airlightDepthBias;
    int airlightOrthographic;

    float3 airlightUp;            // A unit vector. Only the height term uses it.
    float airlightHeight;         // That term counts where dot(up, position) is less than this.
    float3 airlightColor;         // What opaque fog looks like, in the scene's linear units.
    float airlightDensity;        // Of the exponential modes, per unit of length.
    float airlightLinearStart;    // Linear fog begins here,
    float airlightLinearEnd;      // and is opaque from here on.
    float airlightStartDistance;  // Taken off the path, which clears the foreground.
    float airlightHeightDensity;  // The path that a unit of length adds for each unit of depth under the height.
    int airlightMode;             // 0 no fog, 1 linear, 2 exponential, 3 squared exponential
    int airlightMeasure;          // 0 along the ray, 1 view depth, 2 none
    float airlightPadding0;
    float airlightPadding1;

    float airlightSkyDistance;   // Pixels at the far plane are fogged as if this far along their rays. 0 spares them.
    int airlightClipYDown;       // Whether y = 1 in clip space is the bottom of the view: a flipped projection.
    int airlightBottomRowFirst;  // Whether row 0 of the textures is the bottom of the view.
    float airlightPadding2;
};

Texture2D<float4> airlightSceneColor AIRLIGHT_REGISTER(t0);
Texture2D<float> airlightSceneDepth AIRLIGHT_REGISTER(t1);

// `place` runs from (0, 0) at the view's bottom left to (1, 1), and may lie beyond.
float3 AirlightBetweenCorners(float4 corners[4], float2 place) {
    return (corners[0] + place.x * (corners[1] - corners[0]) + place.y * (corners[2] - corners[0])).xyz;
}

// The share of the scene that survives, as in classic_fog.hlsl:
//     path = max(0, distance + height density x (integral of depth under the height) - start distance)
float AirlightPassFactor(float3 origin, float3 ray, float viewDepth) {
    float rayLength = viewDepth * length(ray);
    float originHeight = dot(airlightUp, origin) - airlightHeight;
    float rise = viewDepth * dot(airlightUp, ray);
    float low = originHeight + min(rise, 0.0);
    float high = originHeight + max(rise, 0.0);

    // The share of the ray that is under the plane, times that stretch's mean depth. A level ray skips the quotient.
    float meanDepth = 0.0;
    if (low < 0.0) meanDepth = high <= 0.0 ? -0.5 * (low + high) : 0.5 * low * low / (high - low);

    float path = airlightHeightDensity * meanDepth * rayLength;
    if (airlightMeasure == 0) path += rayLength;
    if (airlightMeasure == 1) path += viewDepth;
    path = max(path - airlightStartDistance, 0.0);

    float fadeLength = max(airlightLinearEnd - airlightLinearStart, 1e-12);
    float thickness = min(airlightDensity * path, 1e3);
    float surviving = 1.0;
    if (airlightMode == 1) surviving = saturate((airlightLinearEnd - path) / fadeLength);
    if (airlightMode == 2) surviving = exp(-thickness);
    if (airlightMode == 3) surviving = exp(-thickness * thickness);
    return surviving;
}

// Stored depth is linear in 1 / view depth, or in view depth itself if the view is orthographic. Counting it from the
// far plane serves both directions, and lets that plane be infinitely far.
float4 AirlightFoggedPixel(int2 texel, float3 origin, float3 ray) {
    float4 scene = airlightSceneColor.Load(int3(texel, 0));
    float nearness = abs(airlightSceneDepth.Load(int3(texel, 0)) - airlightFarValue);
    float decoded = airlightDepthBias + airlightDepthScale * nearness;
    float viewDepth = airlightOrthographic != 0 ? decoded : 1.0 / max(decoded, 1e-12);
    bool isSky = nearness == 0.0;
    if (isSky) viewDepth = airlightSkyDistance / length(ray);

    float surviving = AirlightPassFactor(origin, ray, viewDepth);
    if (isSky && airlightSkyDistance <= 0.0) surviving = 1.0;
    return float4(scene.rgb * surviving + airlightColor * (1.0 - surviving), scene.a);
}

struct AirlightFogVaryings {
    float4 position : SV_Position;
    float3 origin : TEXCOORD0;
    float3 ray : TEXCOORD1;
};

// The vertices are (-1, -1), (-1, 3) and (3, -1): clockwise, which Direct3D's default state does not cull.
// The screen is the square in that triangle's right angle.
AirlightFogVaryings AirlightFogVertex(uint index : SV_VertexID) {
    float2 place = float2(index == 2u ? 2.0 : 0.0, index == 1u ? 2.0 : 0.0);
    AirlightFogVaryings varyings;
    varyings.position = float4(2.0 * place - 1.0, 0.0, 1.0);
    if (airlightClipYDown != 0) place.y = 1.0 - place.y;
    varyings.origin = AirlightBetweenCorners(airlightOrigins, place);
    varyings.ray = AirlightBetweenCorners(airlightRays, place);
    return varyings;
}

float4 AirlightFogPixel(AirlightFogVaryings varyings) : SV_Target {
    return AirlightFoggedPixel(int2(varyings.position.xy), varyings.origin, varyings.ray);
}

RWTexture2D<float4> airlightFogged AIRLIGHT_REGISTER(u0);

[numthreads(8, 8, 1)]
void AirlightFogCompute(uint3 threadId : SV_DispatchThreadID) {
    uint columns, rows;
    airlightFogged.GetDimensions(columns, rows);
    if (threadId.x >= columns || threadId.y >= rows) return;
    float2 place = (float2(threadId.xy) + 0.5) / float2(columns, rows);
    if (airlightBottomRowFirst == 0) place.y = 1.0 - place.y;
    float3 origin = AirlightBetweenCorners(airlightOrigins, place);
    float3 ray = AirlightBetweenCorners(airlightRays, place);
    airlightFogged[threadId.xy] = AirlightFoggedPixel(int2(threadId.xy), origin, ray);
}

#endif
