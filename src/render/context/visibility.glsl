// lightVisibility(): all that fog and shading know of shadows. Without shadow maps, everything is lit.
#ifndef VISIBILITY_GLSL
#define VISIBILITY_GLSL

#include "render/shaderlib/pcf.glsl"
#include "render/shaderlib/tints.glsl"
#include "render/context/view.glsl"

layout(binding = cascadesSlot) uniform CascadeBlock { FIRST_UNIFORM CascadeData cascades[maxBeams]; };
layout(binding = shadowMapSlot) uniform sampler2DArray shadowMap;
layout(binding = terrainShadowsSlot) uniform sampler2DArray terrainShadows;
layout(binding = beamTintsSlot) uniform sampler2DArray beamTints;

// A receiver past the last caster must still compare as nearer than an empty texel.
const float deepestShadowDepth = 0.99999;

struct ShadowPlace {
    vec2 uv;
    float layer;
    float depth;
    float uvPerMetre;  // 0 outside every map
};

// The finest map that holds the point with `margin` (in uv) to spare.
ShadowPlace shadowPlace(int beam, vec3 p, float margin) {
    vec2 across = vec2(dot(p, cascades[beam].right), dot(p, cascades[beam].up));
    vec4 chosen = vec4(0);
    [[unroll]] for (int i = maxCascades - 1; i >= 0; --i) {
        vec4 map = cascades[beam].maps[i];
        vec2 offCentre = abs(across * map.x + map.yz - 0.5);
        chosen = max(offCentre.x, offCentre.y) < 0.5 - margin ? map : chosen;
    }
    return ShadowPlace(across * chosen.x + chosen.yz, chosen.w, dot(vec4(p, 1), cascades[beam].depthPlane), chosen.x);
}

float shadowTap(ShadowPlace place, vec2 offset, float depth) {
    return shareLit(shadowMap, vec4(place.uv + offset, place.layer, min(depth, deepestShadowDepth)), false);
}

// A surface is lifted onto the height field, since the triangles that stand for it may dip below.
float terrainVisibility(int beam, vec3 p, bool onSurface) {
    if (!kTerrainShadows || cascades[beam].sweepLayer < 0.0) return 1.0;
    vec2 uv = vec4(p, 1) * mat2x4(cascades[beam].sweepU, cascades[beam].sweepV);
    vec3 swept = textureLod(terrainShadows, vec3(uv, cascades[beam].sweepLayer), 0.0).xyz;  // crest, its u, ground
    float up = dot(vec4(p, 1), cascades[beam].sweepUp);
    float penumbra = view.beams[beam].angularRadius * cascades[beam].sweepLength * max(uv.x - swept.y, 2e-3);
    return smoothstep(-penumbra, penumbra, (onSurface ? max(up, swept.z) : up) - swept.x);
}

// The finest of a host's maps that holds the point, or else that lies over or under it.
float hostVisibility(int beam, vec3 p) {
    vec4 chosen = vec4(0);
    float bestFit = 0.0;
    [[unroll]] for (int i = maxCascades - 1; i >= 0; --i) {
        vec3 at = vec4(p, 1) * mat3x4(cascades[beam].hostPlanes[3 * i], cascades[beam].hostPlanes[3 * i + 1], cascades[beam].hostPlanes[3 * i + 2]);
        vec4 region = cascades[beam].hostRegions[i];
        float fit = all(lessThan(vec4(region.xy, at.xy), vec4(at.xy, region.zw))) ? (at.z == saturate(at.z) ? 2.0 : 1.0) : -1.0;
        chosen = fit >= bestFit ? vec4(at.xy, cascades[beam].maps[i].w, clamp(at.z, 1.0 - deepestShadowDepth, deepestShadowDepth)) : chosen;
        bestFit = max(fit, bestFit);
    }
    return bestFit > 0.0 ? shareLit(shadowMap, chosen, kReversedCascades) : 1.0;
}

vec3 lightVisibility(int beam, vec3 p) {
    if (kHostShadows) return vec3(hostVisibility(beam, p));
    ShadowPlace place = shadowPlace(beam, p, cascades[beam].texel);
    vec3 tint = kTints ? tintAt(beamTints, vec4(place.uv, place.layer, place.depth)) : vec3(1);
    return (place.uvPerMetre > 0.0 ? tint * shadowTap(place, vec2(0), place.depth) : vec3(1)) * terrainVisibility(beam, p, false);
}

#endif
