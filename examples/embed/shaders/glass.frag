// A transparent surface is drawn after the pass, and fogs itself.
#version 450
#include "common.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

void main() {
    if (dot(normal, frame.eye.xyz - position) < 0.0) discard;
    AirlightFog fog = airlightFogAt(gl_FragCoord.xy / frame.size, distance(position, frame.eye.xyz));
    vec3 lit = draw.color.rgb * airlightAmbient(normal) * frame.eye.w;
    color = vec4(lit * fog.transmittance + fog.inscatter, draw.color.a);
}
