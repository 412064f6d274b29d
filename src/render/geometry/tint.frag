// What a blended surface lets through of a light, unless an opaque one has stopped the light before it.
#version 460
#include "render/geometry/texturing.glsl"
#include "render/shaderlib/fresnel.glsl"
#include "render/shaderlib/tints.glsl"

layout(binding = otherDepthSlot) uniform sampler2DArray opaqueDepths;  // at twice this size
layout(location = 0) out vec4 tint;

void main() {
    vec4 color = vertexColor * lookUp(baseColorMap, 0);
    bool parallel = raster.clipFromRelative[3].w == 1.0;
    vec3 perDepth = transpose(mat3(raster.clipFromRelative))[2], travel = normalize(parallel ? perDepth : placedPosition);
    vec3 face = cross(normalize(dFdx(placedPosition)), normalize(dFdy(placedPosition)));
    float reflectance = mix(texturing.reflectance, 1.0, grazingShare(saturate(abs(dot(face, travel)) / (length(face) + 1e-20))));
    vec3 pane = texturing.transmitted * color.rgb * (lookUp(transmissionMap, 6).r * (1.0 - reflectance) / (1.0 + reflectance));
    vec3 left = mix(vec3(1), texturing.refracts != 0 ? sqrt(pane) : pane, coverageOf(color.a));
    vec4 opaque = textureGather(opaqueDepths, vec3(2.0 * gl_FragCoord.xy / vec2(textureSize(opaqueDepths, 0).xy), raster.layer));
    float deepest = max(max(opaque.x, opaque.y), max(opaque.z, opaque.w)), depth = min(gl_FragCoord.z, deepest);
    bool hidden = gl_FragCoord.z > deepest;
    tint = vec4(left, nearnessOf(gl_FragCoord.z));
    if (kTintDepths) {
        // A face adds its distance on the way out, and takes it off on the way in. One behind an opaque surface counts as lying on it.
        float along = dot(placedPosition, travel);
        along = parallel ? along + (depth - gl_FragCoord.z) / length(perDepth) : along * (1.0 - gl_FragCoord.z) / max(1.0 - depth, 1e-7);
        tint.rgb = texturing.absorption * (gl_FrontFacing != parallel ? -along : along) - (hidden ? vec3(0) : log(max(left, 0.003)));
    }
    if (isCutOut(color.a) || (hidden && !kTintDepths) || coverageOf(color.a) < 1e-3) discard;
}
