// What both kinds of batch share. An invocation is launched for each ray that the buffer has room for.
#include "render/rays/mesh_point.glsl"
#include "render/rays/ray_data.h"

layout(binding = rayBatchSlot) uniform BatchBlock { FIRST_UNIFORM RayBatchData batch; };
layout(binding = batchRaysSlot) readonly buffer RayBlock { RayData rays[]; };
layout(binding = batchQueuesSlot) readonly buffer QueueBlock { QueueData queues[]; };
layout(binding = topLevelSlot) uniform accelerationStructureEXT topLevel;
layout(location = 0) rayPayloadEXT Intersection found;

bool isInBatch(int index) { return index < batch.raysPerItem * queues[batch.queue].count; }

// Vulkan leaves rays undefined that are not finite.
bool isTraced(RayData ray) {
    float sum = dot(ray.origin, ray.origin) + dot(ray.direction, ray.direction);
    return !isnan(sum) && !isnan(ray.far) && sum < 1e30 && ray.far > 0.0 && dot(ray.direction, ray.direction) > 0.5;
}

// Without a closest-hit shader, a hit has the distance 0.
Intersection intersect(RayData ray, uint flags, int mask, float near, float far) {
    far = min(far, 1e30);
    found = Intersection(-1.0, 0, 0, 0, vec2(0));
    if ((batch.masks & mask) == 0 || near >= far) return found;
    found.distance = 0.0;
    precise vec3 origin = batch.eye.high.xyz + (batch.eye.low.xyz + ray.origin);
    traceRayEXT(topLevel, flags, uint(mask), 0, 0, 0, origin, near, ray.direction, far, 0);
    return found;
}

float nextAfter(Intersection hit) { return hit.distance * 1.00001 + 1e-20; }
