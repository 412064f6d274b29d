// Fills the bands of the large triangles, each with a few threads side by side.
#version 460

#include "render/geometry/scan_conversion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    int teams = 64 * int(gl_NumWorkGroups.x * gl_NumWorkGroups.y) / lanesPerBand, count = min(bandCount, target.mostBands);
    for (int index = linearThread() / lanesPerBand; index < count; index += teams) {
        uvec2 band = bands[index];
        Triangle triangle = triangleNumber(band.x);
        Outline outline = outlineOf(triangle);
        int row = int(band.y & 0xffffu);
        fillRows(triangle, outline, row, min(row + int(band.y >> 16) - 1, outline.high.y), linearThread() % lanesPerBand, lanesPerBand);
    }
}
