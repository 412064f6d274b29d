// Weighs the response of the clouds, as even sheets, by the strength of each source.
#version 460

#include "render/clouds/cloud_data.h"
#include "render/sky/scattering.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer Column { CloudColumnData column; };
layout(binding = 1, rgba32f) uniform writeonly image2D table;
layout(binding = 2) readonly buffer ClearLight { SkyLightData clearLight; };

// Irradiances over pi.
struct Clear {
    vec3 down, up, lightward;
};

vec3 pointAt(float height) { return vec3(0, height - air.eyeY, 0); }

Clear clearAt(float height) {
    if (!kAir) return Clear(clearLight.fromAbove.rgb, clearLight.fromBelow.rgb, vec3(0));
    Clear sum = Clear(vec3(0), vec3(0), vec3(0));
    if (kIndirect) FOR_EACH_BODY(body) {
        vec2 uv = twilightUv(altitudeOf(pointAt(height)), view.beamHeights[body]);
        vec4 mean = exp(textureLod(multipleScatteringTable, vec3(uv, 0), 0.0)), rising = 2.0 / 3.0 * textureLod(multipleScatteringTable, vec3(uv, 1), 0.0);
        float even = 1.0 + 0.5 * textureLod(multipleScatteringTable, vec3(uv, 3), 0.0).x;
        vec3 lux = view.beams[body].illuminance;
        sum.down += lux * rgbOf(mean * (even + rising));
        sum.up += lux * rgbOf(mean * (even - rising));
        if (body == 0) sum.lightward = lux * rgbOf(mean * textureLod(multipleScatteringTable, vec3(uv, 2), 0.0));
    }
    return sum;
}

vec3 strengthOf(int beam, float height) { return clearIlluminance(beam, pointAt(height)) * max(view.beamHeights[beam], 0.0) / pi; }

void main() {
    int index = int(gl_LocalInvocationIndex), last = int(air.cloudLevelCount) - 1, level = min(index, last);
    if (index >= cloudLevels) return;
    Clear clear = clearAt(column.levels[level].height);
    vec3 beams = vec3(0), down = vec3(0), up = vec3(0), fromTop = clear.down * column.levels[last].up[cloudSkySource].rgb;
    for (int beam = 0; beam < kBeamCount; ++beam) {
        vec3 strength = strengthOf(beam, column.litHeight);
        beams += strength;
        down += strength * column.levels[level].down[beam].rgb;
        up += strength * column.levels[level].up[beam].rgb;
        fromTop += strength * column.levels[last].up[beam].rgb;
    }
    // The air overhead sends some of what the clouds reflect back down, and the air below has a glow of its own.
    vec3 sky = clear.down + column.airAlbedo * max(fromTop - column.planetAlbedo.rgb * (beams + clear.down), 0.0);
    float open = column.levels[level].open;
    vec3 glow = max(clear.up - column.planetAlbedo.rgb * (beams + clear.down), 0.0) * (kAir ? mix(column.planetAlbedo.a, 1.0, saturate((open - column.levels[0].open) / (1.0001 - column.levels[0].open))) : float(!kGround));
    down += sky * column.levels[level].down[cloudSkySource].rgb;
    up += sky * column.levels[level].up[cloudSkySource].rgb;
    vec3 addedDown = down - open * clear.down, addedUp = up - open * column.planetAlbedo.rgb * (beams + clear.down);
    imageStore(table, ivec2(index, cloudDownRow), vec4(down + glow * column.levels[level].down[cloudBelowSource].rgb, 0));
    imageStore(table, ivec2(index, cloudUpRow), vec4(up + glow * column.levels[level].up[cloudBelowSource].rgb, 0));
    imageStore(table, ivec2(index, cloudAddedDownRow), vec4(addedDown, open));
    imageStore(table, ivec2(index, cloudAddedUpRow), vec4(addedUp, 0));
    imageStore(table, ivec2(index, cloudLightwardRow), vec4(open * clear.lightward, 0));

    vec3 direct = vec3(0);
    for (int body = 0; body < kBodyCount; ++body) direct += strengthOf(body, air.eyeY + 1e3 * (air.planetAltitude - air.eyeAltitude));
    vec3 whole = direct + clearLight.fromAbove.rgb + 1e-30;
    imageStore(table, ivec2(index, cloudPlanetDirectRow), vec4(direct / whole, 0));
    imageStore(table, ivec2(index, cloudPlanetDiffuseRow), vec4(max(open * clearLight.fromAbove.rgb + addedDown, 0.0) / whole, 0));
}
