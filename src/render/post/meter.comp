// Automatic exposure, from a histogram of the picture. Counts are integers, so the order of threads cannot matter.
#version 460
#include "render/shaderlib/maths.glsl"
#include "render/post/post_data.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform PostBlock { FIRST_UNIFORM PostData post; };
layout(binding = 2) writeonly buffer Result { vec4 exposure; };  // the factor, and its EV100

const int binCount = 512, gridSide = 64;
const float lowestStop = -24.0, binsPerStop = 8.0;
shared uint bins[binCount];
shared int firstBin, lastBin;  // that hold anything

// Mean log2 luminance of the pixels between two ranks.
float meanBetween(vec2 ranks) {
    float passed = 0.0, sum = 0.0;
    for (int i = firstBin; i <= lastBin; ++i) {
        float next = passed + float(bins[i]);
        sum += max(min(next, ranks.y) - max(passed, ranks.x), 0.0) * (lowestStop + float(i) / binsPerStop);
        passed = next;
    }
    return sum / (ranks.y - ranks.x);
}

float meteredEv100() {
    float count = 0.0;
    for (int i = firstBin; i <= lastBin; ++i) count += float(bins[i]);
    if (count == 0.0) return 0.0;
    // A photographer weighs the midtones against the highlights, which keeps fog bright and a sunset from burning out.
    float highlights = meanBetween(count * vec2(0.88, 0.98));
    // What is far darker than the highlights, such as space round a planet, is as good as black.
    float dark = 0.0;
    for (int i = firstBin; i <= lastBin; ++i) dark += float(bins[i]) * saturate((highlights - 7.0 - lowestStop - float(i) / binsPerStop) / 2.0);
    float midtones = max(meanBetween(mix(vec2(dark), vec2(count), vec2(0.15, 0.85))), highlights - 4.0);
    float white = mix(midtones - log2(0.2), highlights - log2(0.8), 0.5);
    float ev100 = white - log2(1.2);
    // Dusk and night should look darker than day, and nothing dimmer than moonlight is brought up.
    return max(ev100 + clamp(0.15 * (7.0 - ev100), 0.0, 2.0), -8.0);
}

void main() {
    int thread = int(gl_LocalInvocationIndex);
    for (int i = thread; i < binCount; i += 64) bins[i] = 0u;
    if (thread == 0) {
        firstBin = binCount;
        lastBin = 0;
    }
    barrier();
    ivec2 used = ivec2(binCount, 0);
    for (int row = 0; row < gridSide; ++row) {
        float luminance = luminanceOf(textureLod(picture, (vec2(thread, row) + 0.5) / float(gridSide), 0.0).rgb);
        // A black surround says nothing about the subject.
        if (luminance <= 0.0) continue;
        // Sharing a pixel between two bins keeps the exposure from stepping.
        float place = clamp((log2(luminance) - lowestStop) * binsPerStop, 0.0, float(binCount - 2));
        uint upper = uint(fract(place) * 256.0);
        atomicAdd(bins[int(place)], 256u - upper);
        atomicAdd(bins[int(place) + 1], upper);
        used = ivec2(min(used.x, int(place)), max(used.y, int(place) + 1));
    }
    atomicMin(firstBin, used.x);
    atomicMax(lastBin, used.y);
    barrier();
    if (thread != 0) return;
    float ev100 = (post.automatic != 0.0 ? meteredEv100() : post.ev100) - post.compensation;
    exposure = vec4(1.0 / (1.2 * exp2(ev100)), ev100, 0, 0);
}
