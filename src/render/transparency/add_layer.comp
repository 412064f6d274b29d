// Fogs a lit layer at its own distance, and puts it behind the nearer ones.
#version 460
#include "render/fog/apply_media.glsl"
#include "render/shaderlib/classic.glsl"
#include "render/shading/layer_tiles.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0) uniform sampler2D light;
layout(binding = 1) uniform sampler2DArray passing;
layout(binding = 2, rgba32f) uniform image2DArray transparent;

void main() {
    ivec2 pixel = pixelOfLayer();
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    float t = texelFetch(distances, pixel, 0).r;
    if (t >= skyDistance) return;
    Haze haze = shadedHazeTo(screenOf(pixel), min(t, grid.range));
    Backdrop seen = Backdrop(texelFetch(light, pixel, 0).rgb, haze.transmittance, haze.inscatter);
    applyFog(seen, pixel, pixelRay(pixel), t);

    // All the haze in front of the layer must show, though the layer will dim that part of what lies behind.
    vec3 through = texelFetch(passing, ivec3(pixel, 0), 0).rgb, before = imageLoad(transparent, ivec3(pixel, 1)).rgb;
    vec3 own = seen.surface * seen.transmittance + (1.0 - through) * seen.inscatter;
    vec3 added = before * (through != vec3(1) ? clampedForBlending(own, 1.0 - through) : own);
    imageStore(transparent, ivec3(pixel, 0), imageLoad(transparent, ivec3(pixel, 0)) + vec4(added, 0));
    imageStore(transparent, ivec3(pixel, 1), vec4(before * through, 0));
}
