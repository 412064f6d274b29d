// Sums each column of froxels from the front, as far as it sees, and repeats that as far as any pixel near it will look.
#version 460
#include "render/fog/columns.glsl"
#include "render/fog/fog_table.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32f) uniform image3D lit;
layout(binding = 2, rgba32f) uniform image3D scatterers;  // become those that the camera sees
layout(binding = 3, rgba32f) uniform image3D details;

void store(ivec3 froxel, vec4 light, vec4 scattering, vec4 detail) {
    imageStore(lit, froxel, light);
    if (kLampGlow) imageStore(scatterers, froxel, scattering);
    if (KEEPS_DETAIL) imageStore(details, froxel, detail);
}

void main() {
    ivec3 froxel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(froxel.xy, ivec2(grid.cells)))) return;
    Column column = columnOf(froxel.xy);
    float transmittance = 1.0, lastSlice = sliceOfDistance(column.end);
    vec4 light = vec4(0), detail = vec4(0), scattering;
    do {
        vec4 ownLight = imageLoad(lit, froxel), ownDetail = KEEPS_DETAIL ? imageLoad(details, froxel) : vec4(0);
        scattering = kLampGlow ? imageLoad(scatterers, froxel) * vec4(vec3(transmittance), 1) : vec4(0);
        // A slice that is cut short is stretched to its full length, so that interpolating to the cut gives its sum.
        float stretch = 1.0 / clamp(lastSlice - float(froxel.z), 1e-3, 1.0);
        store(froxel, light + stretch * transmittance * ownLight, scattering, detail + stretch * ownDetail);
        light += transmittance * ownLight;
        detail += ownDetail;
        transmittance *= 1.0 - ownLight.a;
    } while (reaches(column, ++froxel.z) && transmittance > leastTransmittance);

    if (transmittance <= leastTransmittance) scattering.rgb = vec3(0);
    if (froxel.z < column.slices) do store(froxel, light, scattering, detail); while (++froxel.z < column.slices);
}
