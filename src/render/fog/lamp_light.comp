// Adds the lamps' glow to the froxels, a slab of four slices at a time.
#version 460
#include "render/fog/columns.glsl"
#include "render/fog/lamp_clusters.glsl"
#include "render/fog/lamp_glow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32f) uniform image3D lit;
layout(binding = 2) uniform sampler3D scatterers;
layout(binding = 3) uniform sampler3D extents;

struct Slab {
    vec4 near, far;  // of the slices
    vec4 first, last, depth;  // of the fog in them
    vec4 anisotropy;
};

// What the fog leaves of each stretch's glow, on its way from the lamp and on to the front of its slice. The
// scatterers hold the mean of the second part already.
vec4 survivingOver(int index, PunctualLightData lamp, Ray ray, Slab slab, vec4 t) {
    vec4 depth;
    [[unroll]] for (int i = 0; i < 4; ++i) depth[i] = depthFromLamp(index, lamp, pointOn(ray, t[i]));
    vec4 within = min(slab.depth, 4.0);
    return exp(-depth - within * clamp((t - slab.first) / max(slab.last - slab.first, 1e-20), 0.0, 1.0)) / meanTransmittance(within);
}

// Passing over dark lamps in a loop saves their cost on lavapipe too, where a branch would not.
int nextInSlab(inout LampWalk walk, Ray ray, Slab slab) {
    int index;
    Passage passage;
    do passage = passageOf(lampNumber(max(index = nextLamp(walk), 0)), ray);
    while (index >= 0 && lengthOf(overlap(passage.lit, vec2(slab.near.x, slab.far.w) - passage.nearest)) == 0.0);
    return index;
}

// A column for each slice.
mat4x3 glowOfLamps(LampWalk walk, Ray ray, Slab slab, float stagger) {
    mat4x3 sum = mat4x3(0);
    vec4 crowding = (slab.far - slab.near) / max(slab.last - slab.first, 1e-20);
    int index = nextInSlab(walk, ray, slab);
    if (index >= 0) do {
        PunctualLightData whole = lampNumber(index);
        float points = hasArea(whole) ? float(pointsOnLamp) : 1.0, taken = 0.0;
        do {
            // A lamp with a size glows from a few points, which move from sample to sample.
            PunctualLightData lamp = partOf(whole, fract(view.random.yz + taken * vec2(3.0, 1.0) / points).yx, 0.5);
            Passage passage = passageOf(lamp, ray);
            vec2 lit = vec2(passage.lit.x, max(passage.lit.x, passage.lit.y));
            Stretches part = stretchesOf(passage, clamp(slab.first - passage.nearest, lit.x, lit.y), clamp(slab.last - passage.nearest, lit.x, lit.y));
            vec4 inCore = step(passage.core.x, slab.far) * step(slab.near, vec4(passage.core.y));
            vec4 glow = glowOver(lamp, passage, part, slab.anisotropy) * crowding * mix(vec4(1), vec4(passage.froxelShare), inCore) *
                        survivingOver(index, lamp, ray, slab, passage.nearest + blendOf(part, view.random.wwww));
            sum += unshadowed(mix(vec4(0), glow / points, greaterThan(part.b, part.a)), whole, ray, passage, part, stagger);
            if (!kAreaLamps) break;
        } while (++taken < points);
    } while ((index = nextInSlab(walk, ray, slab)) >= 0);
    return sum;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    Column column = columnOf(cell);
    float stagger = staggerOf(cell);
    int first = firstOwnSlice();
    if (reaches(column, first)) do {
        float start = distanceOfSlice(float(first));
        Slab slab;
        mat4x3 scattering;
        [[unroll]] for (int i = 0; i < slicesPerSlab; ++i) {
            ivec3 froxel = ivec3(cell, min(first + i, column.litSlices - 1));
            vec4 medium = texelFetch(scatterers, froxel, 0), extent = texelFetch(extents, froxel, 0);
            scattering[i] = medium.rgb;
            slab.anisotropy[i] = medium.a;
            slab.near[i] = start;
            slab.far[i] = start = min(distanceOfSlice(float(first + i + 1)), column.end);
            slab.first[i] = clamp(extent.x, slab.near[i], start);
            slab.last[i] = clamp(extent.y, slab.near[i], start);
            slab.depth[i] = extent.z;
        }
        mat4x3 added = matrixCompMult(scattering, glowOfLamps(lampsIn(column.pixel, first / slicesPerSlab, bvec4(true)), column.ray, slab, stagger));
        [[unroll]] for (int i = 0; i < slicesPerSlab; ++i) {
            ivec3 froxel = ivec3(cell, first + i);
            imageStore(lit, froxel, imageLoad(lit, froxel) + vec4(added[i], 0));
        }
    } while (reaches(column, first += ownSliceStride()));
}
