// Where the cache lies in this frame, and the blocks of blocks.h.
#ifndef CACHE_BLOCK_GLSL
#define CACHE_BLOCK_GLSL

#include "render/gi/probe_data.h"
#include "render/context/view.glsl"

layout(binding = cacheSlot) readonly buffer CacheBlock { CacheData cache; };

ivec2 pixelOfBlock(ivec2 block) { return min(block * cache.blockSide + cache.blockPick, ivec2(view.size) - 1); }

#endif
