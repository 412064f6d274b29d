// Integrals of density along a ray, in metres of full fog. Heights are signed distances above a fog's face.
#ifndef CLOSED_FORMS_GLSL
#define CLOSED_FORMS_GLSL

#include "render/shaderlib/maths.glsl"

// The share of a ray that lies under the face, from the heights of its ends (Lengyel 2007).
// Only a crossing ray uses the quotient, and its ends differ, so level rays need no guard. The face itself is outside.
float submergedShare(float a, float b) {
    float low = min(a, b), high = max(a, b);
    float crossing = low / (low - high), under = high <= 0.0 ? 1.0 : crossing;
    return low >= 0.0 ? 0.0 : under;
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
    vec2 crossings = (vec2(bottom, top) - start) / slope, level = start > bottom && start < top ? vec2(-1e30, 1e30) : vec2(1e30, -1e30);
    return mix(vec2(min(crossings.x, crossings.y), max(crossings.x, crossings.y)), level, bvec2(abs(slope) < 1e-20));
}

vec2 overlap(vec2 a, vec2 b) { return vec2(max(a.x, b.x), min(a.y, b.y)); }
float lengthOf(vec2 span) { return max(span.y - span.x, 0.0); }

// A ray along a face misses, as its stretch between that pair of faces ends where it starts.
vec2 boxSpan(vec3 origin, vec3 direction, vec3 halfSize) {
    vec3 perMetre = 1.0 / max(abs(direction), 1e-20), ahead = mix(-origin, origin, lessThan(direction, vec3(0)));
    ahead = mix(ahead, -abs(origin), equal(direction, vec3(0)));
    return vec2(largest((ahead - halfSize) * perMetre), smallest((ahead + halfSize) * perMetre));
}

// Found from the nearest approach, which stays exact for a small ellipsoid far away. A miss has no length.
vec2 ellipsoidSpan(vec3 origin, vec3 direction, vec3 radii) {
    vec3 o = origin / radii, d = direction / radii;
    float nearest = -dot(o, d) / dot(d, d);
    vec3 miss = o + nearest * d;
    return nearest + vec2(-1, 1) * sqrt(max(1.0 - dot(miss, miss), 0.0) / dot(d, d));
}

// `softness` is of a layer's lower and upper face.
float layerDensity(float height, float thickness, vec2 softness) {
    vec2 inside = vec2(height + thickness, -height) / max(softness, 1e-10);
    return saturate(min(inside.x, inside.y));
}

// A layer's density is a trapezoid: two ramps, and a plateau between them. Each is linear, so its middle is its mean.
float layerLength(float start, float slope, vec2 span, float thickness, vec2 softness) {
    slope = abs(slope) < 1e-20 ? 1e-20 : slope;
    vec2 rims = softness * min(thickness / max(softness.x + softness.y, 1e-10), 1.0);
    vec4 faces = clamp((vec4(-thickness, rims.x - thickness, -rims.y, 0) - start) / slope, span.x, max(span.x, span.y));
    vec3 lengths = abs(faces.yzw - faces.xyz), middles = start + slope * 0.5 * (faces.yzw + faces.xyz);
    return lengths.y + lengths.x * layerDensity(middles.x, thickness, softness) +
           lengths.z * layerDensity(middles.z, thickness, softness);
}

#endif
