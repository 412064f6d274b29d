// A lamp's light, scattered once along a ray. Distances s run from the ray's nearest approach to the lamp, at h.
//
// The inverse square integrates exactly, to the angle that a stretch subtends over h. The phase function, the cone and
// the range are averaged over that angle by three-point Gauss quadrature. Four stretches are worked on together.
#ifndef LAMP_GLOW_GLSL
#define LAMP_GLOW_GLSL

#include "render/fog/froxels.glsl"
#include "render/fog/lamp_paths.glsl"
#include "render/lights/lamps.glsl"

struct Passage {
    float nearest;  // along the ray
    float h;
    vec3 outward, along;  // from the lamp, a point lies at outward + s x along
    vec2 cone;  // the cone is (x - y s) / r + lamp.coneOffset
    vec2 lit;   // the stretch of s within the cone and the range
    vec2 core;  // along the ray. In the slices that touch it, the froxels take only their share, and the pixels the rest.
    float froxelShare;
};

// A cone of at most 90 degrees holds one arc of the angles from which the lamp sees the ray.
vec2 coneSpan(Passage passage, float coneOffset) {
    vec2 middle = vec2(passage.cone.x / passage.h, -passage.cone.y);
    float cosine = -coneOffset, sine = sqrt(max(dot(middle, middle) - cosine * cosine, 0.0));
    vec2 cosines = middle.x * cosine + vec2(1, -1) * middle.y * sine, sines = middle.y * cosine + vec2(-1, 1) * middle.x * sine;
    vec2 span = mix(vec2(-1e30, 1e30), passage.h * sines / cosines, greaterThan(cosines, vec2(0)));
    return coneOffset == 1.0 ? vec2(-1e30, 1e30) : (sine > 0.0 && max(max(cosines.x, cosines.y), middle.x - cosine) > 0.0 ? span : vec2(0));
}

Passage passageOf(PunctualLightData lamp, Ray ray) {
    vec3 offset = lamp.position - ray.origin;
    Passage passage;
    passage.nearest = dot(offset, ray.direction);
    vec3 across = offset - passage.nearest * ray.direction;
    passage.outward = -across;
    passage.along = ray.direction;
    float miss = length(across), distance = ORTHOGRAPHIC ? abs(passage.nearest) : length(offset);
    // Through a bulb the light levels off, which this h matches. No bulb is smaller than a pixel.
    float bulb = max(lamp.radius, (hasArea(lamp) ? 0.3 * cellWidthAt(distance) : 0.5 * pixelWidthAt(distance)) + 1e-6);
    passage.h = miss < bulb ? bulb * mix(0.25 * pi, 1.0, square(miss / bulb)) : miss;
    passage.cone = vec2(dot(lamp.coneAxis, across), dot(lamp.coneAxis, ray.direction));
    float inRange = sqrt(max(1.0 / max(lamp.inverseRangeSquared, 1e-30) - square(passage.h), 0.0));
    passage.lit = overlap(coneSpan(passage, lamp.coneOffset), vec2(-inRange, inRange));
    float coreRadius = grid.coreCells * cellWidthAt(distance) + 1e-9;
    passage.core = distance + vec2(-2, 2) * coreRadius;
    passage.froxelShare = hasArea(lamp) ? 1.0 : smoothstep(0.0, coreRadius, passage.nearest > 0.0 ? miss : length(offset));
    return passage;
}

struct Stretches {
    vec4 a, b;
    vec4 rangeA, rangeB;
};

Stretches stretchesOf(Passage passage, vec4 a, vec4 b) {
    return Stretches(a, b, sqrt(a * a + square(passage.h)), sqrt(b * b + square(passage.h)));
}

// The points whose directions from the lamp are a blend of the ends'. One half bisects the angle.
vec4 blendOf(Stretches part, vec4 share) {
    vec4 towardB = part.rangeA * share;
    return part.a + (part.b - part.a) * towardB / (towardB + part.rangeB * (1.0 - share));
}

// The integral of phase function x cone x window / r^2.
vec4 glowOver(PunctualLightData lamp, Passage passage, Stretches part, vec4 anisotropy) {
    float hSquared = square(passage.h);
    vec4 ranges = part.rangeA * part.rangeB, lengths = part.b - part.a;
    vec4 d = max(ranges + part.a * part.b + hSquared, 1e-30);  // the half-angle's tangent is h x length / d
    // Shafer's approximation of the arctangent, and one of the blends that fall at Gauss's angles.
    vec4 angleOverH = 16.0 * lengths / (3.0 * d + sqrt(25.0 * d * d + 25.94 * hSquared * lengths * lengths));
    vec4 cosine = sqrt(0.5 * d / ranges), spread = 0.5345 * cosine / (cosine + 0.38);
    // A profile has lobes that three fixed angles would miss, so the angles then move from sample to sample.
    const bool lobed = kProfiles || kClassicLights;
    vec4 mean = vec4(0), from = atan(part.a / passage.h), to = atan(part.b / passage.h);
    [[unroll]] for (int node = -1; node <= 1; ++node) {
        vec4 s = lobed ? clamp(passage.h * tan(mix(from, to, (float(node + 1) + view.random.w) / 3.0)), part.a, part.b) : blendOf(part, 0.5 + float(node) * spread);
        vec4 rangeSquared = s * s + hSquared, inverseRange = inversesqrt(rangeSquared);
        vec4 sent = coneOf(lamp, (passage.cone.x - passage.cone.y * s) * inverseRange + lamp.coneOffset) * falloffOf(lamp, rangeSquared);
        [[unroll]] for (int i = 0; i < 4; ++i) sent[i] *= profileOf(lamp, passage.outward + s[i] * passage.along);
        mean += (lobed ? 6.0 : (node == 0 ? 8.0 : 5.0)) / 18.0 * sent * henyeyGreenstein(-s * inverseRange, anisotropy);
    }
    return mean * angleOverH;
}

// Each stretch's `glow`, in the lamp's colour, less what shadows take of it.
mat4x3 unshadowed(vec4 glow, PunctualLightData lamp, Ray ray, Passage passage, Stretches part, float stagger) {
    vec4 taps = passage.nearest + blendOf(part, vec4(stagger));
    mat4x3 light;
    [[unroll]] for (int i = 0; i < 4; ++i) light[i] = lamp.intensity * lamp.fogGain * (glow[i] * lampVisibility(lamp, pointOn(ray, taps[i])));
    return light;
}

// Only `final` follows the noise between a lamp and the fog that it lights.
float depthFromLamp(int index, PunctualLightData lamp, vec3 p) {
    vec3 toLamp = lamp.position - p + 1e-9;
    return depthToLamp(index, Ray(p, normalize(toLamp)), length(toLamp), kMarchesPixels ? 2 : 0);
}

#endif
