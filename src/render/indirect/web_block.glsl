// Where the web lies in this frame, and the blocks of blocks.h.
#ifndef WEB_BLOCK_GLSL
#define WEB_BLOCK_GLSL

#include "render/indirect/probe_data.h"
#include "render/medium/view.glsl"

layout(binding = webSlot) readonly buffer WebBlock { WebData web; };

ivec2 pixelOfBlock(ivec2 block) { return min(block * web.blockSide + web.blockPick, ivec2(view.size) - 1); }

#endif
