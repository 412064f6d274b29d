// A rectangle round one of the gizmo's lines.
#version 450
#include "common.glsl"

void main() {
    int corner = (0x321210 >> 4 * gl_VertexIndex) & 3;
    vec2 low = min(draw.place.xy, draw.place.zw) - draw.size.x - 1.0, high = max(draw.place.xy, draw.place.zw) + draw.size.x + 1.0;
    gl_Position = vec4(2.0 * mix(low, high, vec2(corner & 1, corner >> 1)) / frame.size - 1.0, 0, 1);
}
