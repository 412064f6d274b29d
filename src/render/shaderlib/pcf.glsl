// Percentage-closer filtering. Samplers do it only for depth formats, which the compute rasteriser cannot write.
#ifndef PCF_GLSL
#define PCF_GLSL

#include "render/shaderlib/maths.glsl"

// The share of the four nearest texels that `place` (uv, layer and depth) is not beyond. If `reversed`, nearer is greater.
float shareLit(sampler2DArray depths, vec4 place, bool reversed) {
    vec2 size = vec2(textureSize(depths, 0).xy), at = place.xy * size - 0.5, low = floor(at), within = at - low;
    vec4 casters = textureGather(depths, vec3((low + 1.0) / size, place.z));
    vec4 lit = reversed ? step(casters, place.wwww) : step(place.wwww, casters);
    vec2 columns = mix(lit.wz, lit.xy, within.y);
    return mix(columns.x, columns.y, within.x);
}

#endif
