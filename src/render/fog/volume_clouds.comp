// Adds the multiple scattering of volumes that are clouds to the froxels, as the sky's clouds get theirs.
#version 460

#include "optics/cloud_response.h"
#include "render/context/visibility.glsl"
#include "render/fog/ambient.glsl"
#include "render/fog/columns.glsl"
#include "render/fog/light_paths.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 1, rgba32f) uniform image3D lit;
layout(binding = 2) uniform sampler3D scatterers;
layout(binding = 3) uniform sampler3D extents;

void pickCloud(inout vec2 best, FogData fog, int index, Ray ray, vec2 span) {
    float depth = isKind(fog, cloudFog) ? envelopeDepth(fog, ray, vec2(0, unboundedFogRadius), span, 1) : 0.0;
    best = depth > best.y ? vec2(index, depth) : best;
}

// Over shares of the way from range.x cubed to range.y cubed.
float depthAlong(FogData fog, vec3 p, vec3 direction, float metres, vec2 range, int steps) {
    float sum = 0.0, near = metres * range.x * range.x * range.x;
    int taken = 0;
    do {
        float root = mix(range.x, range.y, float(++taken) / float(steps)), far = metres * root * root * root;
        vec3 q = p + mix(near, far, 0.1 + 0.8 * view.random.y) * direction;
        bool inside = all(lessThan(abs(vec4(q, 1) * planesOf(fog)), fog.halfSize));
        sum += inside ? (far - near) * densitiesAt(fog, q, 0.5 * (far - near)).x : 0.0;
        near = far;
    } while (taken < steps);
    return fog.extinction * sum;
}

float distanceOut(FogData fog, vec3 p, vec3 direction) {
    vec3 local = vec4(p, 1) * planesOf(fog), along = vec4(direction, 0) * planesOf(fog);
    return max(smallest((fog.halfSize - sign(along) * local) / (abs(along) + 1e-9)), 0.0);
}

CloudSurroundings surroundingsOf(FogData fog, vec3 p, vec3 direction, vec3 toLight) {
    float width = fog.halfSize.x + fog.halfSize.z, depths[11];
    vec3 up = vec3(0, 1, 0), side = sideOfLight(toLight, direction);
    vec3 ways[8] = vec3[](-toLight, up, -up, direction, side, -side, toLight, toLight);
    for (int i = 0; i < 11; ++i) {
        vec3 from = p + (i == 6 ? 0.6 * distanceOut(fog, p, up) * up : (i == 7 ? 0.25 * width * side : vec3(0))), way = ways[min(i, 7)];
        float metres = min(distanceOut(fog, from, way), i == 0 || i == 3 ? 0.7 * width : (i == 4 || i == 5 ? 0.5 * width : skyDistance));
        depths[i] = depthAlong(fog, from, way, metres, i < 8 ? vec2(0, 1) : vec2(i == 8 ? 0.0 : 0.3 * float(i) - 2.3, 0.3 * float(i) - 2.0), 4);
    }
    float peak = isKind(fog, texturedFog) ? fog.textureGain : 1.0;
    return CloudSurroundings(vec4(depths[8], depths[8] + depths[9], depths[8] + depths[9] + depths[10], 0),
                             vec4(depths[0], depths[1], depths[2], depths[3]), vec4(depths[4], depths[5], depths[6], depths[7]),
                             fog.extinction * peak * width, 0.03);
}

vec3 radianceOf(FogData fog, vec3 p, vec3 direction) {
    Harmonics open = ambientRadiance(p);
    vec3 similarity = sqrt(max(1.0 - fog.albedo, 0.0) / (1.0 - fog.albedo * fog.anisotropy)), sum = vec3(0);
    int beam = 0;
    do {
        vec3 toLight = kBeamCount > 0 ? view.beams[beam].toLight : vec3(0, 1, 0);
        vec3 cosines = vec3(toLight.y, direction.y, dot(toLight, direction));
        CloudSurroundings around = surroundingsOf(fog, p, direction, toLight);
        CloudResponse response = cloudResponseOf(around, cosines, fog.anisotropy, henyeyGreenstein(cosines.z, fog.anisotropy));
        // What absorbs loses more, the farther the light has diffused.
        vec3 surviving = (1.0 - similarity) / (1.0 + similarity);
        if (kBeamCount > 0) {
            PathDepth path = depthToward(beam, p);
            sum += view.beamFogGains[beam] * beamIlluminance(beam, p) * lightVisibility(beam, p) * (exp(path.cloudSpread - path.spread) * response.multiple) *
                   surviving * exp(-sqrt(3.0) * similarity * (1.0 - fog.anisotropy) * around.lightward.z);
        }
        vec3 lean = response.lightward * (open.linear * normalize(vec3(toLight.x + 1e-6, 0, toLight.z)));
        if (beam == 0) sum += surviving * max(mix(blurred(open, vec3(0, -1, 0), 0.55, 0.05), blurred(open, vec3(0, 1, 0), 0.55, 0.05), response.upward) + lean, 0.0);
    } while (++beam < kBeamCount);
    return sum;
}

// Or litSlices, if the rest has none that shows.
int nextCloudySlice(ivec2 cell, Column column, int slice) {
    bool cloudy;
    do cloudy = texelFetch(extents, ivec3(cell, min(++slice, column.litSlices - 1)), 0).w * imageLoad(lit, ivec3(cell, min(slice, column.litSlices - 1))).a > 1e-3;
    while (!cloudy && slice < column.litSlices);
    return slice;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(cell, ivec2(grid.cells)))) return;
    Column column = columnOf(cell);
    float depth = 0.0;
    int slice = nextCloudySlice(cell, column, -1);
    if (reaches(column, slice)) do {
        ivec3 froxel = ivec3(cell, slice);
        vec4 extent = texelFetch(extents, froxel, 0);
        vec2 best = vec2(0);
        for (int index = 0; index < textureSize(fogTable, 0).y && kOtherFogs != 0; ++index) {
            FogData each = listedFog(index);
            each.possibleKinds |= kFirstFog;
            pickCloud(best, each, index, column.ray, extent.xy);
        }
        FogData fog = kOtherFogs != 0 ? listedFog(int(best.x)) : firstFog();
        fog.possibleKinds |= kFirstFog;
        vec3 p = pointOn(column.ray, distanceAtOpacity(extent.xy, extent.z, mix(0.1, 0.9, view.random.w)));
        float metres = min(distanceOfSlice(float(slice + 1)), column.end) - distanceOfSlice(float(slice));
        vec3 light = extent.w * metres * texelFetch(scatterers, froxel, 0).rgb * radianceOf(fog, p, column.ray.direction);
        imageStore(lit, froxel, imageLoad(lit, froxel) + vec4(light, 0));
        depth += extent.z;
    } while (depth < 7.0 && reaches(column, slice = nextCloudySlice(cell, column, slice)));
}
