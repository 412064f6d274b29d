// Adds the lamps with a size that each sharp path's segment meets.
#version 460
#include "render/paths/water_light.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
void main() {
    int place = linearThread();
    if (place >= queues[wave.segment].count) return;
    PathData path = paths[place];
    Ray ray = Ray(rays[place].origin, rays[place].direction);
    float end = 1.001 * min(lengthOfSegment(rays[place], hits[place].distance), 0.5 * skyDistance), nearest = end;
    vec3 radiance = vec3(0);
    int index = 0;
    do {
        PunctualLightData lamp = lampNumber(min(index, lampCount() - 1));
        float t = distanceToLamp(lamp, ray);
        radiance = t < nearest ? lamp.intensity / lamp.area : radiance;
        nearest = min(t, nearest);
    } while (++index < lampCount());
    if (nearest == end || (path.flags & meetsLamps) == 0) return;
    bool dimmed = (path.flags & skipsMedium) == 0 || wave.segment > 0;
    if (dimmed) radiance *= isUnderWater(ray.origin) ? waterTransmittance(ray.origin, ray.direction, nearest) : vec3(fogTransmittance(ray.origin, ray.direction, nearest));
    sums[path.index].rgb += path.throughput * radiance;
}
