// Weighs the fog column's response to each source by that source's strength.
#version 460
#include "render/fog/ambient.glsl"
#include "render/sky/air.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer Responses { ColumnLevelData levels[columnLevels]; };
layout(binding = 1, rgba32f) uniform writeonly image2D table;

void main() {
    int level = int(gl_WorkGroupID.x * 64 + gl_LocalInvocationIndex);
    int forFog = int(gl_WorkGroupID.y);
    vec3 scene = vec3(0, 1e3 * (air.sceneAltitude - air.eyeAltitude), 0);
    vec3 down = levels[level].down[emissionSource].rgb + levels[level].down[skySource].rgb * skyLight.fromAbove.rgb;
    vec3 up = levels[level].up[emissionSource].rgb + levels[level].up[skySource].rgb * skyLight.fromAbove.rgb;
    vec3 onPlanet = skyLight.fromAbove.rgb;
    for (int beam = 0; beam < kBeamCount; ++beam) {
        vec3 strength = beamIlluminance(beam, scene) * max(view.beams[beam].toLight.y, 0.0) / pi;
        float gain = forFog != 0 ? view.beamFogGains[beam] : 1.0;
        down += levels[level].down[beam].rgb * strength * gain;
        up += levels[level].up[beam].rgb * strength * gain;
        onPlanet += beam < kBodyCount ? strength : vec3(0);
    }
    // The planet's own bounce is already in the responses, where the fog can dim it.
    vec3 below = column.lightsFromBelow * max(skyLight.fromBelow.rgb - column.planetAlbedo * onPlanet, 0.0);
    imageStore(table, ivec2(level, 2 * forFog), vec4(down + levels[level].down[belowSource].rgb * below, levels[level].down[skySource].w));
    imageStore(table, ivec2(level, 2 * forFog + 1), vec4(up + levels[level].up[belowSource].rgb * below, 0));
}
