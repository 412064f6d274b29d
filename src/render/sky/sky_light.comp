// Reduces the surround to harmonics and irradiances. One group sums a column of texels in each thread.
#version 460
#include "render/shaderlib/constants.h"
#include "render/shaderlib/harmonics.glsl"
#include "render/sky/surround.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2DArray surround;
layout(binding = 1) writeonly buffer Result { vec4 results[]; };

const int termCount = 12;  // the rows of SkyLightData
shared vec3 columns[surroundSize.x][termCount];

void main() {
    int column = int(gl_LocalInvocationIndex);
    vec3 terms[termCount];
    for (int i = 0; i < termCount; ++i) terms[i] = vec3(0);
    for (int row = 0; row < surroundSize.y; ++row) {
        vec3 w = surroundDirection(ivec2(column, row));
        vec3 radiance = texelFetch(surround, ivec3(column, row, 0), 0).rgb;
        vec3 weighted = radiance * surroundShare(w);
        vec3 upper = w.y > 0.0 ? weighted : vec3(0);
        float basis[5] = quadraticBasis(w);
        terms[0] += upper;
        for (int i = 0; i < 3; ++i) terms[1 + i] += upper * linearGain * w[i];
        for (int i = 0; i < 5; ++i) terms[4 + i] += upper * quadraticGains[i] * basis[i];
        terms[9] += weighted * 4.0 * max(w.y, 0.0);
        terms[10] += weighted * 4.0 * max(-w.y, 0.0);
        terms[11] += row == surroundSize.y / 2 + 2 ? radiance / float(surroundSize.x) : vec3(0);
    }
    if (kClouds) {
        // The glare round a veiled sun is too sharp for harmonics, so they are made to light a floor and a ceiling exactly.
        vec3 even = terms[0] + 0.5 * terms[7];
        terms[2] = 0.75 * terms[9];
        terms[7] += terms[9] - 2.0 * even;
    }
    for (int i = 0; i < termCount; ++i) columns[column][i] = terms[i];
    barrier();
    if (column >= termCount) return;
    vec3 sum = vec3(0);
    for (int i = 0; i < surroundSize.x; ++i) sum += columns[i][column];
    results[column] = vec4(sum, 0);
}
