// How much ambient light nearby geometry hides, at half size. Each texel marches one slice of the hemisphere and marks
// the sectors that it finds blocked (Therrien, Levesque and Gilet 2023), so light still passes behind thin things.
#version 460
#include "render/geometry/gbuffer.glsl"
#include "render/gi/cache_block.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = distanceSlot) uniform sampler2D distances;
layout(binding = gbufferSlot) uniform usampler2D gbuffer;
layout(binding = lookupsSlot) uniform usampler2DArray lookups;
layout(binding = 0, rgba32f) uniform writeonly image2D hidden;  // the share, and the texel's distance

const int stepsEachWay = 4;
const float reachInPictureHeights = 0.3, reachInSpacings = 0.5;

float roughAcos(float x) {
    float angle = sqrt(1.0 - min(abs(x), 1.0)) * (pi / 2.0 - 0.1653 * abs(x));
    return x < 0.0 ? pi - angle : angle;
}

// Cosine-weighted solid angle from the view direction to a direction in the slice (Jimenez et al. 2016).
// Both it and the normal are (cosine, sine) of their angles from the view direction.
float sweptTo(vec2 direction, vec2 normal) {
    float sine = direction.y;
    float swept = normal.x * sine * sine + normal.y * (sign(sine) * roughAcos(direction.x) - sine * direction.x);
    return 0.5 * sign(sine) * swept;
}

uint sectorsBelow(float share) { return share >= 0.985 ? ~0u : (1u << uint(max(share, 0.0) * 32.0 + 0.5)) - 1u; }

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(hidden)))) return;
    ivec2 pixel = 2 * texel;
    float t = texelFetch(distances, pixel, 0).r;
    Ray ray = pixelRay(pixel);
    vec3 p = pointOn(ray, min(t, 1e12));
    vec3 faceNormal = faceNormalOf(texelFetch(gbuffer, pixel, 0));

    // Every 4 x 4 block holds 16 slices and 16 offsets. Over the samples, each texel takes its turn at all of them.
    int cell = (texel.x & 3) + 4 * (texel.y & 3);
    float angle = pi * fract(float(4 * ((texel.x + 2 * texel.y) & 3) + (texel.y & 3)) / 16.0 + view.random.y);
    float offset = fract(float((cell * 7) & 15) / 16.0 + view.random.w);
    vec2 heading = vec2(cos(angle), sin(angle));

    vec3 toEye = -ray.direction;
    vec3 tangent = pointOn(screenRay(screenOf(pixel) + 0.02 * heading * view.size.y / view.size), min(t, 1e12)) - p;
    tangent = normalize(tangent - toEye * dot(tangent, toEye));
    vec2 normal = vec2(max(dot(faceNormal, toEye), 1e-3), dot(faceNormal, tangent));
    vec2 edge = normalize(vec2(-normal.y, normal.x));
    float first = sweptTo(-edge, normal), whole = sweptTo(edge, normal) - first;

    // The probes know of all that lies farther than they are apart.
    float spacing = kProbes ? uintBitsToFloat(texelFetch(lookups, ivec3((vec2(pixel) + 0.5) / float(blocks.side), 1), 0).w) : skyDistance;
    float reach = min(reachInPictureHeights * view.size.y, reachInSpacings * spacing / pixelWidthAt(t));
    uint blocked = 0u;
    [[unroll]] for (int i = 0; i < 2 * stepsEachWay; ++i) {
        float side = (i & 1) == 0 ? 1.0 : -1.0;
        float progress = (float(i / 2) + offset) / float(stepsEachWay);
        float away = 1.5 + reach * progress * progress;
        ivec2 other = pixel + ivec2(round(side * away * heading));
        ivec2 inPicture = clamp(other, ivec2(0), ivec2(view.size) - 1);
        Ray otherRay = pixelRay(other);
        float otherT = texelFetch(distances, inPicture, 0).r;
        vec3 front = pointOn(otherRay, min(otherT, 1e12)) - p;
        // Nothing says how thick a thing is. Take it to be about as thick as it is far aside.
        vec3 back = front + otherRay.direction * (2.0 * away * pixelWidthAt(t));
        vec2 near = normalize(vec2(dot(front, toEye), dot(front, tangent)));
        vec2 far = normalize(vec2(dot(back, toEye), dot(back, tangent)));
        bool standsAbove = other == inPicture && otherT < skyDistance && dot(front, faceNormal) > 0.04 * length(front) &&
                           length(front) < 2.0 * reachInSpacings * spacing;
        float nearShare = (sweptTo(near, normal) - first) / whole;
        float farShare = dot(far, normal) > 0.0 ? (sweptTo(far, normal) - first) / whole : 0.5 + side;
        blocked |= standsAbove ? sectorsBelow(nearShare) ^ sectorsBelow(farShare) : 0u;
    }
    imageStore(hidden, texel, vec4(t < skyDistance ? whole * float(bitCount(blocked)) / 32.0 : 0.0, t, 0, 0));
}
