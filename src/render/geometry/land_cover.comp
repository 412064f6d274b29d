// Gives the terrain's pixels their colour and their bumps. A fragment shader would do so several times for each.
#version 460

#include "render/context/view.glsl"
#include "render/geometry/gbuffer.glsl"
#include "render/geometry/geometry_data.h"
#include "render/geometry/land_cover.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba32ui) uniform uimage2D gbuffer;
layout(binding = 1) readonly buffer LandBlock { LandCoverData land; };
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = instanceIdsSlot) uniform usampler2D instanceIds;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size))) || texelFetch(instanceIds, pixel, 0).r != uint(land.instance + 1)) return;
    Texel texel = unpackTexel(imageLoad(gbuffer, pixel), false);
    if (texel.occlusion > 0.0) return;
    Ray ray = pixelRay(pixel);
    float t = texelFetch(distances, pixel, 0).r, facing = max(abs(dot(ray.direction, texel.faceNormal)), 0.01);
    // A pixel's extent on the face, across the view and along it.
    float shortest = pixelWidthAt(t) * (ORTHOGRAPHIC ? 1.0 : axialShare(ray)), footprint = shortest * inversesqrt(facing);

    mat3 turn = mat3(land.xAxis.x, 0, land.xAxis.y, 0, 1, 0, -land.xAxis.y, 0, land.xAxis.x);
    vec3 point = pointOn(ray, t) * turn - land.corner + vec3(0, land.lowest, 0), normal = texel.normal;
    float steepness = length(normal.xz) / max(normal.y, 1e-3), bump;
    texel.color *= landCover(point, steepness, footprint, bump);

    // Up close, and at a grazing angle, the change across a pixel is mostly rounding and aliasing.
    float metres = 3.2 * min(steepness, 1.0) * smoothstep(0.05, 0.4, shortest) * smoothstep(0.05, 0.2, facing);
    vec3 across = normalize(cross(normal, ray.direction) + 1e-9), along = cross(normal, across);
    vec2 strides = shortest * vec2(1, 1.0 / max(facing, 0.05));
    vec2 rises = vec2(bumpAt(point + strides.x * across * turn, footprint), bumpAt(point + strides.y * along * turn, footprint)) - bump;
    texel.normal = normalize(normal - metres * (mat2x3(across, along) * (rises / strides)));
    texel.occlusion = 1.0;
    imageStore(gbuffer, pixel, packTexel(texel, false));
}
