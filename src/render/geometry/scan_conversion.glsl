// Fills a triangle's rows of pixels.
#define COMPUTE_RASTER
#include "render/geometry/peel.glsl"

layout(binding = rasterKeysSlot) buffer Keys { uint64_t keys[]; };
layout(binding = rasterBandsSlot) buffer Bands {
    int bandCount;
    uvec2 bands[];  // of large triangles: a number; and a first row, with the count of rows above it
};

// So many threads share a band.
const int lanesPerBand = 8;

struct Outline {
    ivec2 low, high;  // the pixels that it may cover
    float turn;
    vec3 atLow;  // the weights there, and below their steps, all positive inside
    mat2x3 steps;
    vec3 slack;  // more than they may be off
};

void widen(inout vec4 box, vec3 corner) { box = vec4(min(box.xy, corner.xy / corner.z), max(box.zw, corner.xy / corner.z)); }

Outline outlineOf(Triangle triangle) {
    vec3 beyondNear = kRasterPass == shadowPass ? triangle.z : triangle.w - triangle.z;
    mat3 corners = transpose(mat3(triangle.x, triangle.y, triangle.w));
    vec4 box = vec4(1e30, 1e30, -1e30, -1e30);
    bool cut = false;
    [[unroll]] for (int i = 0; i < 3; ++i) {
        int next = (i + 1) % 3;
        if (beyondNear[i] >= 0.0) widen(box, corners[i]);
        if (beyondNear[i] >= 0.0 == beyondNear[next] >= 0.0) continue;
        vec3 crossing = mix(corners[i], corners[next], beyondNear[i] / (beyondNear[i] - beyondNear[next]));
        // On a long edge, rounding may lose the near plane's distance.
        if (crossing.z > 1e-4 * max(abs(corners[i].z), abs(corners[next].z))) widen(box, crossing);
        else box = vec4(-1e30, -1e30, 1e30, 1e30);
        cut = true;
    }
    box += (cut ? 8.0 : 0.01) * vec4(-1, -1, 1, 1);
    Outline outline;
    outline.low = ivec2(clamp(ceil(box.xy - 0.5), vec2(0), vec2(target.size)));
    outline.high = ivec2(clamp(floor(box.zw - 0.5), vec2(-1), vec2(target.size - 1)));
    vec2 point = vec2(outline.low) + 0.5;
    vec3 x = abs(triangle.x - point.x * triangle.w), y = abs(triangle.y - point.y * triangle.w);
    outline.turn = turnOf(triangle, point);
    outline.atLow = outline.turn * weightsAt(triangle, point);
    outline.steps = outline.turn * weightStepsOf(triangle, point);
    outline.slack = 0.05 * (abs(outline.steps[0]) + abs(outline.steps[1])) + 1e-6 * (x.yzx * y.zxy + x.zxy * y.yzx);
    return outline;
}

bool keepsFragment(Triangle triangle, ivec2 pixel, float depth) {
    if (kRasterPass == blendedPass && isPeeled(pixel, depth)) return false;
    bool mayBeCut = kSection && kRasterPass != shadowPass;
    if (kRasterPass != blendedPass && !mayBeCut && (!kCutout || (surfaces[triangle.surface].passesWithHoles & 1 << kRasterPass) == 0)) return true;
    interpolate(triangle, pixel, depth);
    float alpha = vertexColor.a * lookUp(baseColorMap, 0).a;
    return !(mayBeCut && isCutAway(placedPosition)) && (kRasterPass == blendedPass ? isInLayer(alpha) : !isCutOut(alpha));
}

void fillPixel(Triangle triangle, Outline outline, ivec2 pixel) {
    vec3 weights = outline.turn * weightsAt(triangle, vec2(pixel) + 0.5);
    // A pixel right on an edge goes to the triangle that lies to its right, or under it.
    vec3 leaning = mix(outline.steps[0], outline.steps[1], equal(outline.steps[0], vec3(0)));
    if (smallest(mix(weights, leaning, equal(weights, vec3(0)))) <= 0.0) return;
    precise float depth = dot(weights, triangle.z) / dot(weights, triangle.w);
    if (!(depth > 0.0 && depth <= 1.0)) return;
    uint nearness = kRasterPass == shadowPass ? ~floatBitsToUint(depth) : floatBitsToUint(depth);
    uint64_t key = pack64(uvec2(~triangle.number, nearness));
    int index = pixel.y * target.size.x + pixel.x;
    if ((kCutout || kRasterPass == blendedPass) && keys[index] > key) return;
    if (keepsFragment(triangle, pixel, depth)) atomicMax(keys[index], key);
}

void fillRows(Triangle triangle, Outline outline, int row, int lastRow, int lane, int lanes) {
    vec3 perStep = 1.0 / outline.steps[0];
    for (; row <= lastRow; ++row) {
        vec3 crossings = -(outline.atLow + outline.slack + float(row - outline.low.y) * outline.steps[1]) * perStep;
        float width = float(outline.high.x - outline.low.x);
        float left = largest(mix(vec3(0), crossings, greaterThan(outline.steps[0], vec3(0)))), right = smallest(mix(vec3(width), crossings, lessThan(outline.steps[0], vec3(0))));
        int last = outline.low.x + int(floor(clamp(right, -1.0, width)));
        for (int x = outline.low.x + int(ceil(clamp(left, 0.0, width + 1.0))) + lane; x <= last; x += lanes) fillPixel(triangle, outline, ivec2(x, row));
    }
}
