// All the blended surfaces in front of a pixel's opaque one. The picture is added + passing x (the picture without them).
#ifndef FILM_GLSL
#define FILM_GLSL

#include "render/medium/view.glsl"

layout(binding = filmSlot) uniform sampler2DArray filmLayers;

struct Film {
    vec3 added;
    float nearest;
    vec3 passing;
};

Film filmAt(ivec2 pixel) {
    if (!kFilm) return Film(vec3(0), skyDistance, vec3(1));
    vec4 first = texelFetch(filmLayers, ivec3(pixel, 0), 0);
    return Film(first.rgb, first.a, texelFetch(filmLayers, ivec3(pixel, 1), 0).rgb);
}

#endif
