// Small pure functions that several passes use.
#ifndef MATHS_GLSL
#define MATHS_GLSL

#extension GL_EXT_control_flow_attributes : require

const float pi = 3.14159265;
const float goldenAngle = 2.39996323;
const vec3 luma = vec3(0.2126, 0.7152, 0.0722);

float square(float x) { return x * x; }
float saturate(float x) { return clamp(x, 0.0, 1.0); }
float luminanceOf(vec3 rgb) { return dot(rgb, luma); }
float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }
float smallest(vec3 v) { return min(v.x, min(v.y, v.z)); }
float signedRoot(float x) { return sign(x) * sqrt(abs(x)); }

// (1 - e^-x) / x for x >= 0: the mean transmittance over a path of optical depth x. A series spares the cancellation.
float meanTransmittance(float x) { return x < 0.03 ? 1.0 - x * (0.5 - x / 6.0) : (1.0 - exp(-x)) / max(x, 0.03); }
vec4 meanTransmittance(vec4 x) {
    return mix((1.0 - exp(-x)) / max(x, 0.03), 1.0 - x * (0.5 - x / 6.0), lessThan(x, vec4(0.03)));
}

float opacityOf(float opticalDepth) { return opticalDepth * meanTransmittance(opticalDepth); }

// Where `share` of the opacity of an even medium over `span` has been passed. In thick fog that is near its front.
float distanceAtOpacity(vec2 span, float opticalDepth, float share) {
    float depth = max(opticalDepth, 0.01);
    return mix(span.x, span.y, saturate(-log(1.0 - share * opacityOf(depth)) / depth));
}

// m is the cosine between the view ray and the direction to the light.
float henyeyGreenstein(float m, float g) {
    float spread = inversesqrt(max(1.0 + g * g - 2.0 * g * m, 1e-5));
    return (1.0 - g * g) / (4.0 * pi) * spread * spread * spread;
}

vec4 henyeyGreenstein(vec4 m, vec4 g) {
    vec4 spread = inversesqrt(max(1.0 + g * (g - 2.0 * m), 1e-5));
    return (1.0 - g * g) / (4.0 * pi) * spread * spread * spread;
}

// Unfolds the lower half of an octahedron.
vec2 foldedOver(vec2 v) { return (1.0 - abs(v.yx)) * mix(vec2(1), vec2(-1), lessThan(v, vec2(0))); }

// From -1 to 1.
vec2 octahedralOf(vec3 v) {
    v /= abs(v.x) + abs(v.y) + abs(v.z);
    return v.y < 0.0 ? foldedOver(v.xz) : v.xz;
}

vec3 directionOfOctahedral(vec2 v) {
    float y = 1.0 - abs(v.x) - abs(v.y);
    v = y < 0.0 ? foldedOver(v) : v;
    return normalize(vec3(v.x, y, v.y));
}

uint scrambled(uint bits) {
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
    return bits ^ (bits >> 16);
}

// From 0 to 1, and even over any small patch of pixels (Roberts 2018).
float dither(ivec2 pixel) { return float((uint(pixel.x) * 3242174889u + uint(pixel.y) * 2447445414u) >> 8) / 16777216.0; }

// Tables put 0 and 1 at the centres of their outer texels.
vec2 tableUv(vec2 unit, vec2 size) { return (unit * (size - 1.0) + 0.5) / size; }

vec2 vogelDisc(int index, int count, float turn) {
    float angle = float(index) * goldenAngle + 2.0 * pi * turn;
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

#endif
