// Tabulates what air and fog do to a surface at each face of each froxel: inscatter, and behind that transmittance.
#version 460
#include "atmosphere/host_block.glsl"
#include "render/fog/apply_media.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba16f) uniform writeonly image3D volume;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(texel.xy, ivec2(grid.cells)))) return;
    vec2 screen = 2.0 * vec2(texel.xy) / (grid.cells - 1.0) - 1.0;
    ivec2 pixel = min(ivec2((0.5 * screen + 0.5) * view.size), ivec2(view.size) - 1);
    float t = distanceOfSlice(float(texel.z));
    Haze haze = kFogOnly ? Haze(vec3(1), vec3(0)) : shadedHazeTo(screen, t);
    Backdrop seen = Backdrop(vec3(0), haze.transmittance, haze.inscatter);
    applyFog(seen, pixel, screenRay(screen), t);
    imageStore(volume, texel, vec4(preExposed(seen.inscatter), 0));
    imageStore(volume, texel + ivec3(0, 0, imageSize(volume).z / 2), vec4(seen.transmittance, 0));
}
