// All the uniforms of the fog, in the order of FogUniforms in fog_medium.cpp.
#ifndef FOG_BLOCK_GLSL
#define FOG_BLOCK_GLSL

#include "render/fog/fog_data.h"

layout(binding = fogsSlot) uniform FogBlock {
    FIRST_UNIFORM FogData widestFog;
    FogListData lists;
    FogColumnData column;
    FroxelGridData grid;
    ClassicFogData classic;
};

#endif
