// Lights the fog by the radiance cache.
#version 460
#include "render/gi/probes.glsl"
#include "render/fog/bounce_on_fog.glsl"
