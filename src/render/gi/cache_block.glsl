// Where the cache lies in this frame, and the blocks of pixels.
#ifndef CACHE_BLOCK_GLSL
#define CACHE_BLOCK_GLSL

#include "render/gi/probe_data.h"
#include "render/context/view.glsl"

layout(binding = cacheSlot) readonly buffer CacheBlock { CacheData cache; };
layout(binding = blocksSlot) readonly buffer BlocksBlock { BlockData blocks; };

ivec2 pixelOfBlock(ivec2 block) { return min(block * blocks.side + blocks.pick, ivec2(view.size) - 1); }

#endif
