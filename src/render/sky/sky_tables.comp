// Packs the air's tables and constants into the drop-in sky's texture.
#version 460

#include "render/sky/scattering.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) writeonly buffer Result { vec4 texels[]; };

// Kilolux, and lengths in units that keep them well within half floats.
vec4 constantNumber(int index) {
    return index > 9 ? vec4(0) : vec4[](1e3 * air.rayleigh, 1e3 * air.aerosolExtinction, 1e3 * air.aerosolScattering, 1e3 * air.ozone, air.groundAlbedo,
                                        air.redFromBands, air.greenFromBands, air.blueFromBands, vec4(1e-3 * view.beams[0].illuminance, air.aerosolAnisotropy),
                                        vec4(view.beams[0].angularRadius))[index];
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, skyTablesSize))) return;
    ivec3 within = ivec3(texel.x % multipleScatteringSize.x, texel.y - airDepthSize.y, texel.x / multipleScatteringSize.x);
    // Logarithms of no light.
    vec4 value = vec4(within.z == 0 ? -80 : 0);
    if (within.y < 0) value = texelFetch(airDepthTable, texel, 0);
    else if (within.y < multipleScatteringSize.y) value = kIndirect ? texelFetch(multipleScatteringTable, within, 0) : value;
    else if (within.z == 0) value = kIndirect ? texelFetch(planetIrradianceTable, ivec2(within.x, 0), 0) : value;
    else value = constantNumber(texel.x - multipleScatteringSize.x);
    texels[texel.y * skyTablesSize.x + texel.x] = value;
}
