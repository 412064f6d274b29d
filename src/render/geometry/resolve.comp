// Turns depth into distance along each pixel's ray, gathers a panorama from its cube faces, and adds the ground.
#version 460
#include "render/geometry/gbuffer.glsl"
#include "render/geometry/geometry_data.h"
#include "render/context/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) uniform sampler2D depths;
layout(binding = 1) uniform usampler2D faces;
layout(binding = 2, rgba32ui) uniform writeonly uimage2D gbuffer;
layout(binding = 3, r32f) uniform writeonly image2D distances;
layout(binding = 5) uniform usampler2D faceIds;
layout(binding = 6, r32ui) uniform writeonly uimage2D instanceIds;
layout(binding = 4) uniform FaceBlock { FIRST_UNIFORM mat4 faceBases[6]; };  // [3].x is the tangent of the half-angle

// The faces lie in a 3 x 2 grid: +X, +Y, +Z over -X, -Y, -Z. A tile may have one alone.
float gatherFromCube(ivec2 pixel, vec3 direction) {
    vec3 size = abs(direction);
    bool alone = textureSize(depths, 0).x == textureSize(depths, 0).y;
    int axis = alone || size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    int row = !alone && direction[axis] < 0.0 ? 1 : 0;
    float reach = faceBases[0][3].x;
    mat3 basis = mat3(faceBases[3 * row + axis]);
    vec3 local = direction * basis;
    int side = textureSize(depths, 0).y >> (alone ? 0 : 1);
    ivec2 texel = clamp(ivec2((0.5 + 0.5 * vec2(local.x, -local.y) / (-local.z * reach)) * float(side)), 0, side - 1);
    float depth = texelFetch(depths, texel + side * ivec2(axis, row), 0).r;
    uvec4 code = texelFetch(faces, texel + side * ivec2(axis, row), 0);
    imageStore(gbuffer, pixel, code);
    imageStore(instanceIds, pixel, texelFetch(faceIds, texel + side * ivec2(axis, row), 0));
    if (depth == 0.0) return skyDistance;

    // The texel's ray is not quite this one, so follow the face's plane across to it.
    vec2 screen = reach * (2.0 * (vec2(texel) + 0.5) / float(side) - 1.0);
    vec3 hit = basis * vec3(screen.x, -screen.y, -1) * (view.near / depth);
    vec3 normal = faceNormalOf(code);
    return clamp(dot(hit, normal) / min(dot(direction, normal), -1e-6), 0.9 * length(hit), 1.1 * length(hit));
}

float geometryDistance(ivec2 pixel, Ray ray) {
    if (EQUIRECT) return gatherFromCube(pixel, ray.direction);
    float depth = texelFetch(depths, pixel, 0).r;
    if (depth == 0.0) return skyDistance;
    return ORTHOGRAPHIC ? mix(view.far, view.near, depth) : view.near / (depth * axialShare(ray));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(view.size)))) return;
    Ray ray = pixelRay(pixel);
    float t = geometryDistance(pixel, ray);
    float above = ray.origin.y - view.groundY;
    float toGround = above / max(-ray.direction.y, 1e-9);
    // Like a culled face, the ground is unseen from below. It ends far out, so that a high camera sees the planet.
    bool meetsGround = above > 0.0 && ray.direction.y < 0.0 && distance(pointOn(ray, toGround).xz, view.sceneCentre.xz) < view.groundRadius;
    if (kGround && meetsGround && toGround < t * (1.0 - 1e-5)) {
        t = toGround;
        imageStore(gbuffer, pixel, packTexel(plainTexel(vec3(0, 1, 0), groundMaterial), false));
    }
    if (t == skyDistance || (kGround && t == toGround)) imageStore(instanceIds, pixel, uvec4(noInstance));
    imageStore(distances, pixel, vec4(t));
}
