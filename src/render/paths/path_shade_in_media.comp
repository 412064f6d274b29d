// Shades a segment of each path: the media along it, and then its end.
#version 460

#include "render/paths/path_media.glsl"
#include "render/paths/path_shade.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    int place = linearThread();
    if (place >= queues[wave.segment].count) return;
    RayData ray = rays[place];
    PathData path = paths[place];
    HitData hit = hits[place];
    vec3 onTheWay = mediaAlong(ray, hit.distance, path);
    shadeVertex(place, ray, path, hit, onTheWay);
}
