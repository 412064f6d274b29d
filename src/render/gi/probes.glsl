// The light all round a point, from the probes at its cell's corners that can see it.
#ifndef PROBES_GLSL
#define PROBES_GLSL

#include "render/fog/ambient.glsl"
#include "render/gi/tables.glsl"
#include "render/gi/cache_block.glsl"

layout(binding = cellsSlot) uniform usampler2DArray cellTable;
layout(binding = probesSlot) uniform sampler2DArray probeTable;

struct Surroundings {
    Harmonics light;
    vec4 open;      // to first order, the directions in which no mesh lies: linear, then mean
    float spacing;  // of the probes
    float rim;      // the share of the light that is the open's
};

// Toward a wall a probe fades out. Behind one it only counts if no probe is better placed, and then an enclosed
// one comes first: a nook is dark, and the probe under its floor may stand in daylight.
float sightOf(uvec4 corner, vec3 within, float open) {
    vec4 point = vec4(within - 0.5, 1);
    float clearance = min(dot(unpackSnorm4x8(corner.y), point), min(dot(unpackSnorm4x8(corner.z), point), dot(unpackSnorm4x8(corner.w), point)));
    float sight = square(saturate(5.0 * clearance - 0.05)) + 1e-10 / (1e-4 + open) * exp2(16.0 * clamp(clearance, -1.0, 0.0));
    return (corner.x & uint(buriedFlag)) != 0u ? 1e-9 * sight : sight;
}

// `aside` is a way into free space, in cells.
Surroundings surroundingsAt(vec3 p, vec3 aside, Ambient open) {
    vec3 place = (p - cache.corner) / cache.side, within = clamp(place, 0.0, 0.9999999);
    bool outside = any(greaterThan(abs(place - 0.5), vec3(0.5)));
    uvec2 node = texelFetch(cellTable, ivec3(0), 0).xy;
    do {
        // lavapipe goes on working out a loop's values for lanes that have left it, so a leaf must stay as it is.
        vec3 upper = step(0.5, within);
        uvec2 child = texelFetch(cellTable, texelOf(node.x + uint(dot(upper, vec3(1, 2, 4))), 0), 0).xy;
        within = node.x != 0u ? 2.0 * within - upper : within;
        node = node.x != 0u ? child : node;
    } while (node.x != 0u);

    vec4 terms[harmonicCount];
    [[unroll]] for (int i = 0; i < harmonicCount; ++i) terms[i] = vec4(0);
    vec3 sums = vec3(0);  // of weights: plain, on the rim, and times depth
    int n = 0;
    do {
        uvec4 corner = texelFetch(cellTable, texelOf(node.y + uint(n), 0), 0);
        vec3 toCorner = vec3(ivec3(n, n >> 1, n >> 2) & 1) - within, nearness = 1.002 - abs(toCorner);
        bool onRim = outside || (corner.x & uint(rimFlag)) != 0u;
        float openness = onRim ? 1.0 : texelFetch(probeTable, texelOf(corner.x & indexMask, 0), 0).a;
        float weight = nearness.x * nearness.y * nearness.z * sightOf(corner, within + aside, openness);
        sums += weight * vec3(1, onRim, int(corner.x >> depthShift));
        [[unroll]] for (int i = 0; i < harmonicCount; ++i) terms[i] += (onRim ? 0.0 : weight) * texelFetch(probeTable, texelOf(corner.x & indexMask, i), 0);
    } while (++n < 8);

    float scale = 1.0 / sums.x, rim = sums.y * scale;
    Harmonics light = harmonicsOf(open);
    light.mean = rim * light.mean + scale * terms[0].rgb;
    light.linear = rim * light.linear + scale * mat3(terms[1].rgb, terms[2].rgb, terms[3].rgb);
    [[unroll]] for (int i = 0; i < 5; ++i) light.quadratic[i] = rim * light.quadratic[i] + scale * terms[4 + i].rgb;
    return Surroundings(light, scale * vec4(terms[1].a, terms[2].a, terms[3].a, terms[0].a + sums.y), cache.side * exp2(-sums.z * scale), rim);
}

// What fog of albedo 1 scatters back along a view.
vec3 fogLightAt(vec3 p, vec3 direction, float g) { return scattered(surroundingsAt(p, -0.1 * direction, ambientAt(p, true)).light, direction, g); }

#endif
