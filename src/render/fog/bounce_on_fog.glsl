// Adds bounced light to the froxels. Each slab of four slices looks it up once, in the middle of the fog that it shows.
// It is the whole of a shader but for fogLightAt(), which comes from a file that is included before it.
#include "render/fog/columns.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32f) uniform image3D lit;
layout(binding = 2) uniform sampler3D scatterers;
layout(binding = 3) uniform sampler3D extents;
layout(binding = 4) uniform sampler2DArray checks;

// From the checks, over enough of its cells to be smooth.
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

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    Column column = columnOf(cell);
    float share = mix(0.01, 0.99, view.random.w);
    vec3 gain = textureSize(checks, 0).z > 1 ? tracedOverProbed(column.screen) : vec3(1);
    int first = firstOwnSlice();
    if (reaches(column, first)) do {
        float start = distanceOfSlice(float(first)), transmittance = 1.0;
        mat4x3 scattering;
        vec3 means = vec3(0);  // of 1, distance and anisotropy
        [[unroll]] for (int i = 0; i < slicesPerSlab; ++i) {
            ivec3 froxel = ivec3(cell, min(first + i, column.litSlices - 1));
            vec4 medium = texelFetch(scatterers, froxel, 0);
            float end = min(distanceOfSlice(float(first + i + 1)), column.end);
            vec4 extent = texelFetch(extents, froxel, 0);
            scattering[i] = medium.rgb * (end - start) * (1.0 - extent.w);
            means += transmittance * luminanceOf(scattering[i]) * vec3(1, clamp(distanceAtOpacity(extent.xy, extent.z, share), start, end), medium.a);
            transmittance *= exp(-extent.z);
            start = end;
        }
        vec3 p = pointOn(column.ray, means.y / max(means.x, 1e-35));
        float g = means.z / max(means.x, 1e-35);
        vec3 light = gain * fogLightAt(p, column.ray.direction, g);
        [[unroll]] for (int i = 0; i < slicesPerSlab; ++i) {
            ivec3 froxel = ivec3(cell, first + i);
            imageStore(lit, froxel, imageLoad(lit, froxel) + vec4(light * scattering[i], 0));
        }
    } while (reaches(column, first += ownSliceStride()));
}
