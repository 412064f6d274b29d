#version 450
#include "common.glsl"

layout(location = 0) out vec4 color;

void main() {
    vec2 offset = gl_FragCoord.xy - draw.place.xy, along = draw.place.zw - draw.place.xy;
    float away = length(offset - along * clamp(dot(offset, along) / max(dot(along, along), 1e-6), 0.0, 1.0));
    color = vec4(draw.color.rgb, draw.color.a * clamp(0.5 * draw.size.x + 0.5 - away, 0.0, 1.0));
}
