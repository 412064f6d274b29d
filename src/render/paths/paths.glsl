// The buffers of a wave of paths.
#ifndef PATHS_GLSL
#define PATHS_GLSL

#include "render/context/view.glsl"
#include "render/paths/path_data.h"
#include "render/shaderlib/sampling.glsl"

layout(binding = waveSlot) readonly buffer WaveBlock { WaveData wave; };
layout(binding = queuesSlot) buffer Queues { QueueData queues[]; };
layout(binding = raysSlot) readonly buffer Rays { RayData rays[]; };
layout(binding = pathsSlot) readonly buffer Paths { PathData paths[]; };
layout(binding = hitsSlot) readonly buffer Hits { HitData hits[]; };
layout(binding = nextRaysSlot) writeonly buffer NextRays { RayData nextRays[]; };
layout(binding = nextPathsSlot) writeonly buffer NextPaths { PathData nextPaths[]; };
layout(binding = sumsSlot) buffer Sums { vec4 sums[]; };  // radiance, and how far the first segment went

// Which place a path gets depends on the threads, so nothing else may depend on it.
int enqueue(int queue) {
    int place = atomicAdd(queues[queue].count, 1);
    if ((place & 63) == 0) atomicAdd(queues[queue].groups, 1);
    return place;
}

// Like a culled face, the ground is unseen from below.
float distanceToGround(vec3 origin, vec3 direction) {
    float t = (origin.y - view.groundY) / max(-direction.y, 1e-20);
    return kGround && t > 0.0 && t < view.groundRadius ? t : skyDistance;
}

void sendPath(int queue, PathData path, vec3 origin, vec3 direction, float chance) {
    int place = enqueue(queue);
    nextRays[place] = RayData(origin, min(distanceToGround(origin, direction), distanceToWater(Ray(origin, direction))), direction, chance);
    nextPaths[place] = path;
}

// A face with no area or no normal leaves a path's light without a value, and then it counts as none.
vec3 lightOfPath(int index) { return all(lessThan(abs(sums[index].rgb), vec3(1e24))) ? sums[index].rgb : vec3(0); }

float lengthOfSegment(RayData ray, float hitDistance) { return hitDistance >= 0.0 ? hitDistance : ray.far; }

uint seedOf(PathData path, uint purpose) { return scrambled(uint(path.seed) + 0x9E3779B9u * (4u * uint(wave.segment) + purpose + 1u)); }

// Each block steps evenly through the samples, from a start of its own.
vec3 evenOver(ivec2 block) {
    return fract(vec3(dither(block), dither(block.yx * ivec2(1, 3)), dither(block * ivec2(3, 1))) + float((wave.pattern + 61 * wave.seed) & 1023) * vec3(0.81917251, 0.67104361, 0.54970048));
}

ivec2 blockNumber(int index) { return ivec2(index % wave.blocks.x, index / wave.blocks.x); }

ivec2 pickedPixel(ivec2 block) { return min(block * wave.blockSide + wave.blockPick, ivec2(view.size) - 1); }

#endif
