// Adds bounced light to the froxels. Each slab of four slices looks it up once, in the middle of the fog that it shows.
#version 460
#include "render/fog/columns.glsl"
#include "render/indirect/probes.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32f) uniform image3D lit;
layout(binding = 2) uniform sampler3D scatterers;
layout(binding = 3) uniform sampler3D extents;
layout(binding = 4) uniform sampler2DArray checks;

// From fog_check.comp, over enough of its cells to be smooth.
vec3 tracedOverProbed(vec2 screen) {
    const int side = 6;
    ivec2 size = textureSize(checks, 0).xy;
    vec2 place = (0.5 * screen + 0.5) * vec2(size) - 0.5;
    vec3 traced = vec3(1e-30), probed = vec3(1e-30);
    int i = 0;
    do {
        ivec2 cell = ivec2(floor(place)) + ivec2(i % side, i / side) - (side / 2 - 1), inside = clamp(cell, ivec2(0), size - 1);
        float weight = 1.0 - smoothstep(0.0, 0.5 * float(side), distance(vec2(cell), place));
        traced += weight * texelFetch(checks, ivec3(inside, 0), 0).rgb;
        probed += weight * texelFetch(checks, ivec3(inside, 1), 0).rgb;
    } while (++i < side * side);
    return min(traced / probed, 16.0);
}

// Where `share` of a slice's opacity has been passed.
float distanceInto(vec3 extent, float share) {
    float depth = max(extent.z, 0.01);
    return mix(extent.x, extent.y, saturate(-log(1.0 - share * opacityOf(depth)) / depth));
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    Column column = columnOf(cell);
    float lastSlice = sliceOfDistance(column.end), start = 0.0, share = mix(0.01, 0.99, view.random.w);
    vec3 sum = vec3(0), gain = kMarchesPixels ? tracedOverProbed(column.screen) : vec3(1);
    int first = 0;
    do {
        mat4x3 scattering;
        vec3 means = vec3(0);  // of 1, distance and anisotropy
        [[unroll]] for (int i = 0; i < slicesPerSlab; ++i) {
            ivec3 froxel = ivec3(cell, min(first + i, column.slices - 1));
            vec4 medium = texelFetch(scatterers, froxel, 0);
            float end = min(distanceOfSlice(float(first + i + 1)), column.end);
            scattering[i] = medium.rgb * (end - start);
            means += luminanceOf(scattering[i]) * vec3(1, clamp(distanceInto(texelFetch(extents, froxel, 0).xyz, share), start, end), medium.a);
            start = end;
        }
        vec3 p = pointOn(column.ray, means.y / max(means.x, 1e-35));
        float g = means.z / max(means.x, 1e-35);
        vec3 light = gain * fogLightAt(p, column.ray.direction, g);
        vec4 stretch = stretchOf(float(first) + vec4(0, 1, 2, 3), lastSlice);
        [[unroll]] for (int i = 0; i < slicesPerSlab; ++i) {
            ivec3 froxel = ivec3(cell, first + i);
            imageStore(lit, froxel, imageLoad(lit, froxel) + vec4(sum + stretch[i] * light * scattering[i], 0));
            sum += light * scattering[i];
        }
        first += slicesPerSlab;
    } while (first < column.slices && start < column.end);

    if (first < column.slices) do {
        imageStore(lit, ivec3(cell, first), imageLoad(lit, ivec3(cell, first)) + vec4(sum, 0));
    } while (++first < column.slices);
}
