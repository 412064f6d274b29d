// It is not a uniform block, which would upset their order. See frame_data.h.
#include "atmosphere/host_data.h"

layout(binding = 8) readonly buffer HostBlock { HostData host; };

// Half floats, and the smaller ones that hosts use, end a little above this.
vec3 preExposed(vec3 radiance) { return min(radiance * host.preExposure, 64000.0); }
