// What a blended surface lets through of a light, unless an opaque one has stopped the light before it.
#version 460
#include "render/geometry/texturing.glsl"
#include "render/shaderlib/tints.glsl"

layout(binding = otherDepthSlot) uniform sampler2DArray opaqueDepths;  // at twice this size
layout(location = 0) out vec4 tint;

void main() {
    vec4 color = vertexColor * lookUp(baseColorMap, 0);
    vec3 transmitted = texturing.transmitted * color.rgb * lookUp(transmissionMap, 6).r;
    tint = vec4(mix(vec3(1), transmitted, coverageOf(color.a)), nearnessOf(gl_FragCoord.z));
    vec4 opaque = textureGather(opaqueDepths, vec3(2.0 * gl_FragCoord.xy / vec2(textureSize(opaqueDepths, 0).xy), raster.layer));
    if (isCutOut(color.a) || all(greaterThan(vec4(gl_FragCoord.z), opaque)) || coverageOf(color.a) < 1e-3) discard;
}
