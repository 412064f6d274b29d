// Integrals of density along a ray, in metres of full fog. Heights are signed distances above a fog's face.
#ifndef CLOSED_FORMS_GLSL
#define CLOSED_FORMS_GLSL

#include "render/medium/maths.glsl"

// The share of a ray that lies under the face, from the heights of its ends (Lengyel 2007).
// Only a crossing ray divides, and its ends differ, so level rays need no guard. The face itself is outside.
float submergedShare(float a, float b) {
    float low = min(a, b), high = max(a, b);
    if (low >= 0.0) return 0.0;
    return high <= 0.0 ? 1.0 : low / (low - high);
}

// The mean depth under the face, over the whole ray.
float meanDepth(float a, float b) { return submergedShare(a, b) * -0.5 * (min(a, 0.0) + min(b, 0.0)); }

// Density is 1 under the face and e^-h above it, with h in scale heights. It is formed at the ray's lower end.
float meanExponentialDensity(float a, float b) {
    float low = max(min(a, b), 0.0), high = max(max(a, b), 0.0);
    return mix(exp(-low) * meanTransmittance(high - low), 1.0, submergedShare(a, b));
}

// The stretch of a ray between two heights.
vec2 slabSpan(float start, float slope, float bottom, float top) {
    if (abs(slope) < 1e-20) return start > bottom && start < top ? vec2(-1e30, 1e30) : vec2(1e30, -1e30);
    vec2 crossings = (vec2(bottom, top) - start) / slope;
    return vec2(min(crossings.x, crossings.y), max(crossings.x, crossings.y));
}

vec2 overlap(vec2 a, vec2 b) { return vec2(max(a.x, b.x), min(a.y, b.y)); }
float lengthOf(vec2 span) { return max(span.y - span.x, 0.0); }

vec2 boxSpan(vec3 origin, vec3 direction, vec3 halfSize) {
    return overlap(overlap(slabSpan(origin.x, direction.x, -halfSize.x, halfSize.x),
                           slabSpan(origin.y, direction.y, -halfSize.y, halfSize.y)),
                   slabSpan(origin.z, direction.z, -halfSize.z, halfSize.z));
}

// Found from the nearest approach, which stays exact for a small ellipsoid far away. A miss has no length.
vec2 ellipsoidSpan(vec3 origin, vec3 direction, vec3 radii) {
    vec3 o = origin / radii, d = direction / radii;
    float nearest = -dot(o, d) / dot(d, d);
    vec3 miss = o + nearest * d;
    return nearest + vec2(-1, 1) * sqrt(max(1.0 - dot(miss, miss), 0.0) / dot(d, d));
}

// A layer's density is a trapezoid: two ramps, and a plateau between them. Each is linear, so its middle is its mean.
float layerLength(float start, float slope, vec2 span, float thickness, float softness) {
    float rim = min(softness, 0.5 * thickness);
    vec4 faces = vec4(-thickness, rim - thickness, -rim, 0);
    float total = 0.0;
    for (int i = 0; i < 3; ++i) {
        vec2 part = overlap(span, slabSpan(start, slope, faces[i], faces[i + 1]));
        if (part.y <= part.x) continue;
        float middle = start + slope * 0.5 * (part.x + part.y);
        total += (part.y - part.x) * (softness > 0.0 ? saturate(min(-middle, middle + thickness) / softness) : 1.0);
    }
    // A level ray exactly where two pieces meet lies in neither.
    bool onSeam = abs(slope) < 1e-20 && rim > 0.0 && (start == faces.y || start == faces.z);
    return onSeam ? lengthOf(span) * rim / softness : total;
}

#endif
