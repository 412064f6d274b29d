// Tests every lamp against the four clusters of a tile and a slab.
#version 460
#include "render/fog/froxels.glsl"
#include "render/lights/lamps.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32ui) uniform writeonly uimage2D clusters;

// Each lies within `width` of a stretch of the tile's middle ray.
struct Clusters {
    Ray axis;
    vec4 near, far, width;
};

Ray rayAt(vec2 pixels) { return screenRay(2.0 * pixels / view.size - 1.0); }

Clusters clustersOf(ivec2 tile, int slab) {
    vec2 low = vec2(tile * grid.clusterSide), high = low + float(grid.clusterSide);
    // The outer columns of froxels look past the picture's edges.
    low -= mix(vec2(1), vec2(grid.cellSide), equal(tile, ivec2(0)));
    high += mix(vec2(1), vec2(grid.cellSide), greaterThanEqual(high, view.size));
    Clusters made;
    made.axis = rayAt(0.5 * (low + high));
    vec2 spread = vec2(0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        Ray corner = rayAt(mix(low, high, vec2(i & 1, i >> 1)));
        spread = max(spread, vec2(distance(corner.origin, made.axis.origin), distance(corner.direction, made.axis.direction)));
        made.near[i] = 0.999 * distanceOfSlice(float(slicesPerSlab * slab + i));
        made.far[i] = 1.001 * distanceOfSlice(float(slicesPerSlab * slab + i + 1));
    }
    made.width = spread.x + spread.y * made.far;
    return made;
}

uvec4 reachedBy(PunctualLightData lamp, Clusters them) {
    vec3 offset = lamp.position - them.axis.origin;
    float along = dot(offset, them.axis.direction);
    vec3 across = offset - along * them.axis.direction;
    vec4 beyond = along - clamp(vec4(along), them.near, them.far);
    vec4 gap = max(sqrt(beyond * beyond + dot(across, across)) - them.width, 0.0);
    // The cone is tested against the sphere round each cluster.
    vec4 past = along - 0.5 * (them.near + them.far), radius = 0.5 * (them.far - them.near) + them.width;
    vec4 cone = dot(lamp.coneAxis, across) + past * dot(lamp.coneAxis, them.axis.direction) +
                lamp.coneOffset * sqrt(past * past + dot(across, across)) + (length(lamp.coneAxis) + abs(lamp.coneOffset)) * radius;
    return uvec4(lessThanEqual(gap * gap * lamp.inverseRangeSquared, vec4(1))) & uvec4(greaterThan(cone, vec4(0)));
}

void main() {
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(vec2(tile * grid.clusterSide), view.size))) return;
    int slab = int(gl_GlobalInvocationID.z), count = lampCount(), index = 0;
    Clusters them = clustersOf(tile, slab);
    ivec2 first = ivec2(tile.y * grid.clustersAcross + tile.x, slab * grid.clusterRows);
    uvec4 words = uvec4(0);
    int word = 0;
    do {
        uvec4 lamps = uvec4(0);
        do lamps |= reachedBy(lampNumber(index), them) << (index & 31); while (++index < count && (index & 31) != 0);
        words |= min(lamps, 1u) << word;
        imageStore(clusters, first + ivec2(0, ++word), lamps);
    } while (index < count);
    imageStore(clusters, first, words);
}
