// All that render.classic changes in shaders, to match a textbook's Direct3D. scene/classic.h has the rest.
#ifndef CLASSIC_GLSL
#define CLASSIC_GLSL

#include "render/shaderlib/constants.h"

// Colours go to the screen as they are, so they are stored so too. Others have more steps in the dark.
vec3 storedColor(vec3 color) { return kClassic ? color : sqrt(max(color, 0.0)); }
vec3 loadedColor(vec3 stored) { return kClassic ? stored : stored * stored; }
vec3 displayedColor(vec3 radiance, vec3 toneMapped) { return kClassic ? radiance : toneMapped; }

// A back face's normal is not turned round.
float normalSide(bool frontFacing) { return frontFacing || kClassic ? 1.0 : -1.0; }

// A colour is clamped before it is blended.
vec3 clampedForBlending(vec3 color, vec3 most) { return kClassic ? min(color, most) : color; }

// There is nothing round a surface for it to mirror.
#define MIRRORS_SURROUNDINGS (!kClassic)

#endif
