// Adds the part of each lamp's glow that is too sharp for froxels, pixel by pixel, in the tiles round the lamps.
#version 460
#include "render/fog/classic_fog.glsl"
#include "render/fog/transparent_layers.glsl"
#include "render/fog/lamp_glow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = 0) uniform sampler3D scatterers;
layout(binding = 2, rgba32f) uniform image2D radiance;
layout(binding = 3, rgba32f) uniform image2DArray layers;
layout(binding = 4) uniform sampler2D cores;  // each tile's corner, and its range of the texels that name lamps

vec4 coreTexel(int at) { return texelFetch(cores, ivec2(at & (listTableWidth - 1), at / listTableWidth), 0); }

vec3 coreOf(int index, vec2 screen, Ray ray, float end, TransparentLayers transparent) {
    PunctualLightData lamp = lampNumber(index);
    Passage passage = passageOf(lamp, ray);
    vec2 slices = vec2(distanceOfSlice(floor(sliceOfDistance(max(passage.core.x, 0.0)))), distanceOfSlice(ceil(sliceOfDistance(passage.core.y))));
    vec2 lit = overlap(passage.lit, vec2(slices.x, min(end, slices.y)) - passage.nearest);
    if (lit.y <= lit.x) return vec3(0);
    // Four equal angles.
    float middle = blendOf(stretchesOf(passage, lit.xxxx, lit.yyyy), vec4(0.5)).x;
    vec2 quarters = blendOf(stretchesOf(passage, vec2(lit.x, middle).xyxy, vec2(middle, lit.y).xyxy), vec4(0.5)).xy;
    Stretches part = stretchesOf(passage, vec4(lit.x, quarters.x, middle, quarters.y), vec4(quarters.x, middle, quarters.y, lit.y));

    vec4 fog = textureLod(scatterers, froxelUvw(screen, passage.nearest + middle) + vec3(0, 0, 0.5 / sliceCount()), 0.0);
    // The fog is taken to be as even round the lamp as it is on the way to the middle.
    vec4 middles = blendOf(part, vec4(0.5));
    float extinction = depthFromLamp(index, lamp, pointOn(ray, passage.nearest + middle)) / length(vec2(middle, passage.h));
    vec4 surviving = exp(-extinction * sqrt(middles * middles + square(passage.h)) - clamp(extinction * (middles - middle), -1.0, 1.0));
    vec3 glow = unshadowed(glowOver(lamp, passage, part, fog.aaaa) * surviving, lamp, ray, passage, part, view.random.z) * vec4(1);
    return fog.rgb * glow * (1.0 - passage.froxelShare) * (kTransparency && transparent.nearest < passage.nearest ? transparent.passing : vec3(1));
}

void main() {
    int tile = int(gl_WorkGroupID.z);
    ivec4 work = ivec4(coreTexel(tile));
    ivec2 pixel = work.xy + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    Ray ray = pixelRay(pixel);
    if (startsInWater(ray)) return;
    float t = texelFetch(distances, pixel, 0).r;
    vec3 sum = vec3(0);
    TransparentLayers transparent = transparentLayersAt(pixel);
    do sum += coreOf(int(coreTexel(work.z).x), screenOf(pixel), ray, t, transparent); while (++work.z < work.w);

    vec4 added = vec4(sum * view.sampleWeight * (kClassicFog ? classicFogFactor(classic, ray, t) : 1.0), 0);
    imageStore(radiance, pixel, imageLoad(radiance, pixel) + added);
    if (kLayers) imageStore(layers, ivec3(pixel, 1), imageLoad(layers, ivec3(pixel, 1)) + added);
}
