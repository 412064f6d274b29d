// Bloom, white balance, exposure, grade, tone map, LUT and dither.
#version 460
#include "render/post/post_data.h"
#include "render/post/tone_maps.glsl"
#include "render/shaderlib/classic.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D radiance;
layout(binding = 1) uniform PostBlock { FIRST_UNIFORM PostData post; };
layout(binding = 2) uniform ExposureBlock { vec4 exposure; };
layout(binding = 3) uniform sampler2D glare;
layout(binding = 4, rgba8) uniform writeonly image2D display;
layout(binding = 5) uniform sampler3D lut;

vec3 lookedUp(vec3 code) {
    vec3 place = code * post.lutScale.xyz + post.lutOffset.xyz;
    if (kLut == 1) code = vec3(textureLod(lut, place.xxx, 0.0).r, textureLod(lut, place.yyy, 0.0).g, textureLod(lut, place.zzz, 0.0).b);
    if (kLut == 3) code = textureLod(lut, place, 0.0).rgb;
    return kLut == 0 ? code : clamp(code, 0.0, 1.0);
}

// Triangular, from -1 to 1, so that the noise is even at every level.
float triangularNoise(ivec2 pixel) {
    uint bits = scrambled(uint(pixel.x) * 0x9E3779B1u + uint(pixel.y) * 0x85EBCA77u);
    return float(int(bits & 0xFFFFu) - int(bits >> 16)) / 65536.0;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(display)))) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(imageSize(display));
    vec3 sharp = texelFetch(radiance, pixel, 0).rgb;
    if (kEnlarged) sharp = textureLod(radiance, uv, 0.0).rgb;
    vec3 light = mix(sharp, textureLod(glare, post.glarePart.xy + uv * post.glarePart.zw, 0.0).rgb / post.bloomLevels, post.bloom);
    vec3 color = clamp(mat3(post.whiteBalance) * light * exposure.x, 0.0, 1e6);
    if (kToneMap == 0) color = seenByRods(color, luminanceOf(light), exposure.y, post.nightVision);
    if (kGraded) color = min(graded(color, post.grade, post.glarePart.xy + uv * post.glarePart.zw), 1e6);
    if (kToneMap == 0) color = filmic(color);
    if (kToneMap == 1) color = neutral(color);
    vec3 code = 255.0 * lookedUp(srgbFromLinear(clamp(color, 0.0, 1.0)));
    // Dither fades out at black and white, where clipping would bias it.
    code += triangularNoise(pixel) * min(min(code, 255.0 - code), 1.0);
    // A GPU may round to either neighbouring code, which would bias the dither.
    imageStore(display, pixel, vec4(round(255.0 * displayedColor(sharp, code / 255.0)) / 255.0, 1));
}
