// Lights each froxel by the sun, the moon and the sky, as if no fog lay in front of it.
#version 460
#include "render/fog/inscatter.glsl"
#include "render/fog/haze.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 1, rgba32f) uniform writeonly image3D lit;
layout(binding = 2, rgba32f) uniform writeonly image3D scatterers;  // per metre; anisotropy
layout(binding = 3, rgba32f) uniform writeonly image3D details;     // Mixture.detail
layout(binding = 4, rgba32f) uniform writeonly image3D extents;     // where a slice's fog starts and ends; its depth; its share of cloud

struct Slice {
    vec4 light;
    vec4 scattering;
    vec2 detail;
    vec4 extent;
};

Slice marchSlice(Column column, int list, vec2 unbounded, vec2 slice, float trace, float stagger) {
    Slice sum = Slice(vec4(0), vec4(0), vec2(0), vec4(slice.yx, 0, 0));
    Steps steps = stepsOver(column.ray, list, unbounded, slice);
    float near = slice.x, taken = 0.0, transmittance = 1.0, share = mix(0.001, 0.999, view.random.w);
    do {
        float far = ++taken < steps.count ? mix(steps.span.x, steps.span.y, taken / steps.count) : slice.y;
        Mixture fog = mixtureOver(column.ray, list, unbounded, vec2(near, far), trace);
        float t = distanceAtOpacity(fog.span, fog.depth, share), weight = transmittance * opacityOf(fog.depth);
        Haze haze = shadedHazeTo(column.screen, t);
        vec3 bank = inscatteredRadiance(column.ray, fog, pointOn(column.ray, t), share, stagger);
        sum.light += weight * vec4(haze.inscatter + haze.transmittance * bank, 1);
        sum.scattering += weight * vec4(haze.transmittance * fog.albedo, fog.anisotropy);
        sum.detail += fog.detail;
        sum.extent = vec4(min(sum.extent.x, fog.span.x), max(sum.extent.y, fog.span.y), sum.extent.zw + vec2(fog.depth, weight * fog.cloudShare));
        transmittance *= exp(-fog.depth);
        near = far;
    } while (ANY_FOG_IS(detailedFog) && taken < steps.count);
    sum.scattering /= vec4(vec3(max(slice.y - slice.x, 1e-20)), max(sum.light.a, 1e-35));
    sum.extent.w /= max(sum.light.a, 1e-35);
    return sum;
}

void store(ivec3 froxel, Slice values) {
    imageStore(lit, froxel, values.light);
    if (kLampGlow || kProbes || ANY_FOG_IS(cloudFog)) imageStore(scatterers, froxel, values.scattering);
    if (kLampGlow || kProbes || ANY_FOG_IS(cloudFog)) imageStore(extents, froxel, values.extent);
    if (KEEPS_DETAIL) imageStore(details, froxel, vec4(values.detail, 0, 0));
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    Column column = columnOf(cell);
    int list = viewList(column.pixel), slice = firstOwnSlice();
    vec2 unbounded = unboundedSpan(column.ray);
    float transmittance = 1.0, stagger = staggerOf(cell);
    if (reaches(column, slice)) do {
        vec2 span = min(vec2(distanceOfSlice(float(slice)), distanceOfSlice(float(slice + 1))), column.end);
        Slice own = marchSlice(column, list, unbounded, span, exp2(60.0 * float(slice) / sliceCount() - 85.0), stagger);
        store(ivec3(cell, slice), own);
        transmittance *= 1.0 - own.light.a;
        slice += (slice + 1 & slicesPerSlab - 1) == 0 ? 1 + ownSliceStride() - slicesPerSlab : 1;
        // Later passes read whole slabs, so one that is begun is finished.
    } while (reaches(column, slice) && (transmittance > 0.5 * leastTransmittance || (slice & slicesPerSlab - 1) != 0));
}
