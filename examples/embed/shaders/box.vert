#version 450
#include "common.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;

void main() {
    int face = gl_VertexIndex / 6, corner = (0x321210 >> 4 * (gl_VertexIndex % 6)) & 3;
    vec3 axis = mat3(1)[face % 3];
    normal = face < 3 ? axis : -axis;
    position = draw.place.xyz + draw.size.xyz * (0.5 * normal + (float(corner & 1) - 0.5) * axis.zxy + (float(corner >> 1) - 0.5) * axis.yzx);
    gl_Position = draw.clipFromWorld * vec4(position, 1);
}
