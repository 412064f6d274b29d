#version 450
#include "common.glsl"

layout(location = 0) out vec4 color;

void main() {
    vec3 raised = pow(texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb / 0.18 + 1e-6, vec3(1.5));
    color = vec4(raised / (raised + 4.5), 1);
}
