// The host's view. It is a storage buffer, as one more uniform block would upset the order that frame_data.h needs.
#include "atmosphere/host_data.h"

layout(binding = 8) readonly buffer HostBlock { HostData host; };

// Half floats, and the smaller ones that hosts use, end a little above this.
vec3 preExposed(vec3 radiance) { return min(radiance * host.preExposure, 64000.0); }
