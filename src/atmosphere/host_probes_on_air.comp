// Lights the air by a host's probes.
#version 460
#include "atmosphere/host_probes.glsl"
#include "render/fog/bounce_on_air.glsl"
