// The device's side of core/noise.h.
#ifndef NOISE_GLSL
#define NOISE_GLSL

#include "render/shaderlib/maths.glsl"

// The four corners of a simplex are worked on together.
float simplexNoise(vec3 point, uint seed) {
    const float latticePerFeature = 0.7, unitVarianceGain = 103.0;
    const uvec3 spread = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    const vec4 unskew = vec4(0, 1, 2, 3) / 6.0;
    point *= latticePerFeature;
    vec3 cell = floor(point + (point.x + point.y + point.z) * (1.0 / 3.0));
    vec3 first = point - cell + (cell.x + cell.y + cell.z) * (1.0 / 6.0);
    vec3 ahead = vec3(first.x >= first.y, first.y >= first.z, first.z > first.x);
    vec3 second = min(ahead, 1.0 - ahead.zxy), third = max(ahead, 1.0 - ahead.zxy);
    vec4 x = first.x + unskew - vec4(0, second.x, third.x, 1);
    vec4 y = first.y + unskew - vec4(0, second.y, third.y, 1);
    vec4 z = first.z + unskew - vec4(0, second.z, third.z, 1);

    uvec3 base = uvec3(ivec3(cell)) * spread;
    uvec3 toSecond = mix(uvec3(0), spread, greaterThan(second, vec3(0))), toThird = mix(uvec3(0), spread, greaterThan(third, vec3(0)));
    uvec4 hash = base.x + base.y + base.z + seed * 0x9e3779b9u +
                 uvec4(0, toSecond.x + toSecond.y + toSecond.z, toThird.x + toThird.y + toThird.z, spread.x + spread.y + spread.z);
    hash = (hash ^ (hash >> 15)) * 0x2c1b3c6du;
    vec4 along = x * (vec4(ivec4((hash >> 22) & 255u)) - 127.5) + y * (vec4(ivec4((hash >> 14) & 255u)) - 127.5) +
                 z * (vec4(ivec4((hash >> 6) & 255u)) - 127.5);
    vec4 nearness = max(0.5 - x * x - y * y - z * z, 0.0);
    return unitVarianceGain / 127.5 * dot(nearness * nearness * nearness, along);
}

// Octaves that are finer than `footprint` fade out, and cost nothing.
float fractalNoise(vec3 point, int octaves, uint seed, float footprint) {
    const mat3 turnAndDouble = mat3(2, 3, 6, 3, -6, 2, 6, 2, -3) * (2.0 / 7.0);
    const float gain = 0.55;
    float sum = 0.0, amplitude = sqrt((1.0 - gain * gain) / (1.0 - pow(gain * gain, float(octaves))));
    do {
        sum += amplitude * saturate(2.0 - 2.0 * footprint) * simplexNoise(point, seed);
        point = turnAndDouble * point.yzx + 0.37;
        amplitude *= gain;
        footprint *= 2.0;
        seed += 7919u;
    } while (--octaves > 0 && footprint < 1.0);
    return sum;
}

#endif
