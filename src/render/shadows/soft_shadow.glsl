// Shadows on surfaces, which soften with the distance to their caster as a disc's do (Fernando 2005).
// The taps turn from sample to sample but not from pixel to pixel, so a single frame has no noise to crawl.
#ifndef SOFT_SHADOW_GLSL
#define SOFT_SHADOW_GLSL

#include "render/lights/lamps.glsl"
#include "render/context/visibility.glsl"

const int searchTaps = 4, filterTaps = 6;
const float narrowestTexels = 1.2, widestTexels = 12.0;

// The camera's level of a mesh can lie inside the one that cast the shadows. This is how far toward the light that
// surface may be. Unlike a lift along the normal, it moves no shadow's edge.
float slackToward(vec3 toLight, vec3 p, vec3 normal) {
    return 2.0 * view.meshError * pixelWidthAt(length(p)) / max(dot(normal, toLight), 0.04);
}

mat2 turnOfTaps() {
    float cosine = cos(2.0 * pi * view.random.x), sine = sin(2.0 * pi * view.random.x);
    return mat2(cosine, sine, -sine, cosine);
}

vec3 meshVisibility(int beam, vec3 p, vec3 normal, vec3 faceNormal) {
    float texel = cascades[beam].texel;
    DirectionalLightData light = view.beams[beam];
    // A margin that varies from sample to sample blends one cascade into the next.
    ShadowPlace place = shadowPlace(beam, p, (widestTexels + 3.0) * texel + 0.04 * abs(view.random.z - 0.5));
    bool mapped = place.uvPerMetre > 0.0;
    place.uvPerMetre = mapped ? place.uvPerMetre : 1.0;

    // Lift the point off its surface by a texel, and tilt the taps to follow its plane.
    float texelMetres = texel / place.uvPerMetre;
    vec3 lift = (faceNormal + 0.5 * normal) * texelMetres;
    mat2x3 across = mat2x3(cascades[beam].right, cascades[beam].up);
    place.uv += lift * across * place.uvPerMetre;
    place.depth += dot(lift, cascades[beam].depthPlane.xyz) - slackToward(light.toLight, p, faceNormal) / cascades[beam].depthRange - 4e-7;
    float depthPerUv = 1.0 / (place.uvPerMetre * cascades[beam].depthRange);
    vec2 slope = faceNormal * across / max(dot(faceNormal, light.toLight), 0.05) * depthPerUv;
    // The face normal has 8 bits, so the plane is trusted less the farther it is followed.
    float doubt = (0.02 + 0.05 * length(slope) / depthPerUv) * depthPerUv;

    float uvPerDepth = light.angularRadius / depthPerUv;
    float search = clamp(place.depth * uvPerDepth, narrowestTexels * texel, widestTexels * texel);
    mat2 turn = turnOfTaps();
    vec2 blockers = vec2(0);
    [[unroll]] for (int i = 0; i < searchTaps; ++i) {
        // With a tap in the middle, lit points would get the narrower filter, and foliage would shade too little.
        vec2 offset = turn * vogelDisc(i, searchTaps, 0.0) * search;
        float receiver = place.depth + dot(slope, offset) - doubt * search;
        float caster = textureLod(shadowMap, vec3(place.uv + offset, place.layer), 0.0).r;
        blockers += caster < min(receiver, deepestShadowDepth) ? vec2(receiver - caster, 1) : vec2(0);
    }
    float radius = clamp(blockers.x / max(blockers.y, 1.0) * uvPerDepth, narrowestTexels * texel, search);

    float lit = 0.0;
    [[unroll]] for (int i = 0; i < filterTaps; ++i) {
        vec2 offset = turn * vogelDisc(i, filterTaps, 0.0) * radius;
        lit += shadowTap(place, offset, place.depth + dot(slope, offset) - doubt * radius);
    }
    // A tint's texels are twice as wide, and four of them must lie behind a pane that is lit.
    vec2 nudge = 2.0 * texel * (view.random.yz - 0.5);
    float tintDepth = place.depth + dot(slope, nudge) - 3.0 * texel * (length(slope) + depthPerUv);
    vec3 tint = kTints ? tintAt(beamTints, vec4(place.uv + nudge, place.layer, tintDepth)) : vec3(1);
    return mapped ? tint * (lit / float(filterTaps)) : vec3(1);
}

vec3 surfaceVisibility(int beam, vec3 p, vec3 normal, vec3 faceNormal) {
    return meshVisibility(beam, p, normal, faceNormal) * terrainVisibility(beam, p, true);
}

// The taps lie on the surface's own plane, and each finds its own face of the cube.
float bulbVisibility(PunctualLightData lamp, vec3 p, vec3 faceNormal, float narrowest) {
    vec3 toLight = normalize(lamp.position - p);
    vec3 side = normalize(abs(toLight.y) < 0.9 ? vec3(toLight.z, 0, -toLight.x) : vec3(0, toLight.z, -toLight.y));
    mat2x3 across = mat2x3(side, cross(toLight, side)) * turnOfTaps();
    across -= outerProduct(toLight, faceNormal * across / max(dot(faceNormal, toLight), 0.2));
    // The face normal has 8 bits, so the plane is trusted less the farther it is followed.
    vec3 doubt = 0.04 * faceNormal;

    float search = max(min(3.0 * lamp.radius, 0.3 * distance(lamp.position, p)), narrowest);
    vec2 blockers = vec2(0);
    int tap = 0;
    do {
        // Most taps stay near the middle, where small casters are.
        vec2 offset = vogelDisc(tap, filterTaps, 0.0) * (float(tap) + (tap > 0 ? view.random.y : 0.0)) / float(filterTaps);
        vec4 place = lampMapPlace(lamp, p + search * (across * offset + doubt * length(offset)));
        float caster = textureLod(lampShadows, place.xyz, 0.0).r;
        blockers += caster < place.w ? vec2((place.w - caster) / (1.0 - place.w), 1) : vec2(0);
    } while (++tap < filterTaps);
    float radius = clamp(lamp.radius * blockers.x / max(blockers.y, 1.0), narrowest, search);

    float lit = 0.0;
    tap = 0;
    do {
        vec2 offset = normalize(vogelDisc(tap, filterTaps, 0.0)) * sqrt((float(tap) + view.random.z) / float(filterTaps));
        lit += shareLit(lampShadows, lampMapPlace(lamp, p + radius * (across * offset + doubt)), false);
    } while (++tap < filterTaps);
    return lit / float(filterTaps);
}

// The point is lifted off its surface by as much as the taps spread.
vec3 surfaceVisibility(PunctualLightData lamp, vec3 p, vec3 faceNormal, bool soft) {
    if (!kLampShadows || lamp.shadowLayer < 0.0) return vec3(1);
    float texel = 1.0 / float(textureSize(lampShadows, 0).x);
    vec3 offset = lamp.position - p;
    p += offset * min(slackToward(normalize(offset), p, faceNormal) / length(offset), 0.2);
    vec3 axis = mapAxisOf(lamp, -offset);
    vec3 lift = faceNormal * (4.5 * texel * abs(dot(offset, axis)) * (length(cross(axis, faceNormal)) + 0.1) / lamp.shadowZoom);
    vec3 tint = kTints ? tintAt(lampTints, lampMapPlace(lamp, p + 1.7 * lift)) : vec3(1);
    if (soft) return tint * bulbVisibility(lamp, p + lift, faceNormal, 2.0 * texel * length(offset) / lamp.shadowZoom);
    vec4 place = lampMapPlace(lamp, p + lift);
    vec2 spoke = 0.85 * texel * vec2(cos(0.5 * pi * view.random.x), sin(0.5 * pi * view.random.x));
    float lit = 0.0;
    [[unroll]] for (int i = 0; i < 4; ++i, spoke = vec2(-spoke.y, spoke.x)) lit += shareLit(lampShadows, place + vec4(spoke, 0, 0), false);
    return tint * (0.25 * lit);
}

#endif
