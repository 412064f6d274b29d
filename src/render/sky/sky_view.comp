// Fills the sky-view table. The radiance layers include the planet, so that most pictures need one tap.
#version 460
#include "render/sky/scattering.glsl"
#include "render/sky/sky_view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2DArray table;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    int body = int(gl_GlobalInvocationID.z);
    float elevation = skyViewElevation(texel.y);
    float height = view.beamHeights[body];
    float cosine = sin(elevation) * height + cos(elevation) * sqrt(max(1.0 - height * height, 0.0)) * skyViewAzimuthCosine(texel.x);
    LitRay ray = LitRay(air.eyeAltitude, sin(elevation), height, cosine);
    SkyRay sky = marchSky(ray, texel.y >= skyRows, air.planetAltitude, kCoarseSky ? 12 : 40, nowhere);
    imageStore(table, ivec3(texel, skyRadianceLayer + body), vec4(rgbOf(sky.inscatter + sky.planet * sky.transmittance), 0));
    imageStore(table, ivec3(texel, planetRadianceLayer + body), vec4(rgbOf(sky.planet), 0));
    if (body == 0) imageStore(table, ivec3(texel, skyTransmittanceLayer), vec4(rgbOf(sky.transmittance), 0));
}
