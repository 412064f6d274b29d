// Gives each triangle a thread, which fills it if it is small, and else cuts it into bands.
#version 460

#include "render/geometry/scan_conversion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 1) readonly buffer Runs { uint firstNumbers[]; };

// About how many pixels one thread is to test.
const float pixelsPerThread = 48.0;

void main() {
    if (linearThread() / trianglesPerRun >= target.runCount) return;
    uint number = firstNumbers[linearThread() / trianglesPerRun] + gl_LocalInvocationIndex;
    DrawCommand command = commands[number >> triangleBits];
    if (3 * int(number & (1u << triangleBits) - 1u) >= command.indexCount || (surfaces[surfaceOf(command.firstInstance)].passes & 1 << kRasterPass) == 0) return;
    Triangle triangle = triangleNumber(number);
    Outline outline = outlineOf(triangle);
    if (any(greaterThan(outline.low, outline.high)) || !(abs(outline.turn) == 1.0)) return;
    if (kRasterPass != shadowPass && surfaces[triangle.surface].culledSide == (showsFront(triangle, outline.turn) ? 1 : -1)) return;

    ivec2 size = outline.high - outline.low + 1;
    float area = smallest(triangle.w) > 0.0 ? 0.5 * abs(dot(outline.atLow, triangle.w)) / (triangle.w.x * triangle.w.y * triangle.w.z) : 1e30;
    float width = min(area / float(size.y), float(size.x));
    int row = outline.low.y;
    if (float(size.y) * (1.0 + width) > pixelsPerThread) {
        int rows = int(ceil(0.5 * pixelsPerThread / (1.0 + width / float(lanesPerBand)))), count = (size.y + rows - 1) / rows;
        // What the list has no room for is left to this thread.
        int band = bandCount < target.mostBands ? atomicAdd(bandCount, count) : target.mostBands;
        for (; row <= outline.high.y && band < target.mostBands; row += rows) bands[band++] = uvec2(number, row | rows << 16);
    }
    fillRows(triangle, outline, row, outline.high.y, 0, 1);
}
