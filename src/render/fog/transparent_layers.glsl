// All the blended surfaces in front of a pixel's opaque one. The picture is added + passing x (the picture without them).
#ifndef TRANSPARENT_LAYERS_GLSL
#define TRANSPARENT_LAYERS_GLSL

#include "render/context/view.glsl"

layout(binding = transparencySlot) uniform sampler2DArray transparency;

struct TransparentLayers {
    vec3 added;
    float nearest;
    vec3 passing;
};

TransparentLayers transparentLayersAt(ivec2 pixel) {
    if (!kTransparency) return TransparentLayers(vec3(0), skyDistance, vec3(1));
    vec4 first = texelFetch(transparency, ivec3(pixel, 0), 0);
    return TransparentLayers(first.rgb, first.a, texelFetch(transparency, ivec3(pixel, 1), 0).rgb);
}

#endif
