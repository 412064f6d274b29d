// Adds a layer to the map of the clouds' shadows, which has a slice for each beam and level.
#version 460

#include "optics/cloud_probes.h"
#include "render/clouds/cloud_data.h"
#include "render/sky/air.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 1, rgba16f) uniform image3D shadows;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int beam = int(gl_GlobalInvocationID.z), level = int(air.cloudLevelCount) - 1;
    vec2 place = 2.0 * (vec2(texel) + 0.5) / vec2(imageSize(shadows).xy) - 1.0;
    vec2 across = sign(place) * (exp2(abs(place) * cloudShadowOctaves) - 1.0);
    vec3 right = air.cloudShadowPlanes[2 * beam].xyz, up = air.cloudShadowPlanes[2 * beam + 1].xyz;
    Ray ray = Ray(across.x * right / dot(right, right) + across.y * up / dot(up, up), -view.beams[beam].toLight);
    CloudShape shape = layer.shape;
    float transport = 1.0 - dot(shape.lobeWeights, shape.lobes), farthest = 2.0 * shape.reach + length(shape.centre);
    float depth = 0.0, near = max(spanUnder(shape, ray.origin, ray.direction, shape.base + shape.thickness).x, -farthest);
    do {
        float height = clamp(air.cloudHeights[level >> 2][level & 3], shape.base, shape.base + shape.thickness);
        float far = clamp(spanUnder(shape, ray.origin, ray.direction, height).x, near, max(farthest, near));
        float steps = clamp(ceil(6.0 * float(layer.fineness) * (far - near) / min(shape.width, shape.thickness)), 1.0, float(layer.steps));
        float stride = (far - near) / steps, taken = 0.0;
        if (stride > 0.01) do {
            depth += shape.extinction * stride * cloudDensityRound(shape, pointOn(ray, near + (taken + 0.5) * stride), 0.3 * stride, false);
        } while (++taken < steps);
        ivec3 slice = ivec3(texel, beam * int(air.cloudLevelCount) + level);
        vec4 before = kMoreClouds ? imageLoad(shadows, slice) : vec4(1, 1, 0, 0);
        imageStore(shadows, slice, vec4(before.xy * exp(-depth * vec2(1, kIndirect ? transport : 1.0)), min(before.z + depth, 2e3), 0));
        near = far;
    } while (--level >= 0);
}
