// Adds the lamps' glow to the froxels, a slab of four slices at a time.
#version 460
#include "render/fog/columns.glsl"
#include "render/fog/lamp_glow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32f) uniform image3D lit;
layout(binding = 2) uniform sampler3D scatterers;

// A column for each slice.
mat4x3 glowOfLamps(Ray ray, vec4 near, vec4 far, vec4 anisotropy, float stagger) {
    mat4x3 sum = mat4x3(0);
    int index = 0, count = lampCount();
    do {
        LampData lamp;
        Passage passage;
        do passage = passageOf(lamp = lampNumber(index++), ray);
        while (index < count && lengthOf(overlap(passage.lit, vec2(near.x, far.w) - passage.nearest)) == 0.0);
        vec2 lit = vec2(passage.lit.x, max(passage.lit.x, passage.lit.y));
        Stretches part = stretchesOf(passage, clamp(near - passage.nearest, lit.x, lit.y), clamp(far - passage.nearest, lit.x, lit.y));
        vec4 glow = glowOver(lamp, passage, part, anisotropy) *
                    survivingOver(index - 1, lamp, ray, passage, part, clamp(0.0, part.a.x, part.b.w), 0.5 * (near + far) - passage.nearest, stagger);
        sum += outerProduct(lamp.intensity * (lamp.fogGain * passage.froxelShare), mix(vec4(0), glow, greaterThan(part.b, part.a)));
    } while (index < count);
    return sum;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    Column column = columnOf(cell);
    float stagger = staggerOf(cell), lastSlice = sliceOfDistance(column.end), start = 0.0;
    vec3 sum = vec3(0);
    int first = 0;
    do {
        vec4 far, anisotropy;
        mat4x3 scattering;
        [[unroll]] for (int i = 0; i < slicesPerSlab; ++i) {
            vec4 froxel = texelFetch(scatterers, ivec3(cell, min(first + i, column.slices - 1)), 0);
            far[i] = min(distanceOfSlice(float(first + i + 1)), column.end);
            scattering[i] = froxel.rgb;
            anisotropy[i] = froxel.a;
        }
        mat4x3 added = matrixCompMult(scattering, glowOfLamps(column.ray, vec4(start, far.xyz), far, anisotropy, stagger));
        vec4 stretch = stretchOf(float(first) + vec4(0, 1, 2, 3), lastSlice);
        [[unroll]] for (int i = 0; i < slicesPerSlab; ++i) {
            ivec3 froxel = ivec3(cell, first + i);
            imageStore(lit, froxel, imageLoad(lit, froxel) + vec4(sum + stretch[i] * added[i], 0));
            sum += added[i];
        }
        start = far.w;
        first += slicesPerSlab;
    } while (first < column.slices && start < column.end);

    if (first < column.slices) do {
        imageStore(lit, ivec3(cell, first), imageLoad(lit, ivec3(cell, first)) + vec4(sum, 0));
    } while (++first < column.slices);
}
