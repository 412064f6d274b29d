// What the oversized triangle replaces: a strip of four vertices, each of which carries one corner's ray as it is.
#ifdef HLSL

#include "hlsl/fullscreen_fog.hlsl"

AirlightFogVaryings main(uint corner : SV_VertexID) {
    float2 clip = float2(corner % 2u, corner / 2u) * 2.0 - 1.0;
    AirlightFogVaryings varyings;
    varyings.position = float4(clip.x, airlightClipYDown != 0 ? -clip.y : clip.y, 0.0, 1.0);
    varyings.origin = airlightOrigins[corner].xyz;
    varyings.ray = airlightRays[corner].xyz;
    return varyings;
}

#else

#include "glsl/fullscreen_fog.glsl"

layout(location = 0) out vec3 origin;
layout(location = 1) out vec3 ray;

void main() {
    vec2 clip = vec2(gl_VertexIndex % 2, gl_VertexIndex / 2) * 2.0 - 1.0;
    gl_Position = vec4(clip.x, airlightPass.clipYDown != 0 ? -clip.y : clip.y, 0.0, 1.0);
    origin = airlightPass.origins[gl_VertexIndex].xyz;
    ray = airlightPass.rays[gl_VertexIndex].xyz;
}

#endif
