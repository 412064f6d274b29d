// The light that a point of a surface reflects, from beams, lamps and its surroundings.
#include "render/fog/ambient.glsl"
#include "render/fog/lamp_clusters.glsl"
#include "render/fog/lamp_paths.glsl"
#include "render/indirect/lookups.glsl"
#include "render/shading/reflection.glsl"
#include "render/shadows/soft_shadow.glsl"

struct Spot {
    Reflector surface;
    vec3 p;
    vec3 faceNormal;
    vec3 ambientColor;
    float open;  // the share of its surroundings that it sees
};

vec3 fromBeam(int beam, Spot spot) {
    Reflector surface = spot.surface;
    BeamData light = view.beams[beam];
    vec3 lux = beamIlluminance(beam, spot.p), diffuse = kClassicLights ? light.diffuse.rgb : vec3(1);
    vec2 arriving = arrivingThrough(depthToward(beam, spot.p, 1.0));
    vec3 visibility = shadowOn(surface, light.toLight, surfaceVisibility(beam, spot.p, surface.normal, spot.faceNormal));
    vec3 sum = lux * arriving.x * visibility * reflected(surface, light.toLight, light.angularRadius, diffuse, kClassicLights ? light.specular.rgb : vec3(1));
    if (kClassicLights) sum += light.illuminance * light.ambient.rgb * spot.ambientColor / pi;
    if (!HAS_FOG) return sum;
    float halo = arriving.y * spot.open * saturate(dot(surface.normal, light.toLight)) / pi;
    return sum + lux * diffuse * halo * haloVisibility(visibility, arriving) * (surface.diffuseAlbedo + surface.specularAlbedo);
}

vec3 fromLamp(int index, Spot spot) {
    LampData lamp = lampNumber(index);
    Incoming light = lampAt(lamp, spot.p);
    vec3 reaching = shadowOn(spot.surface, light.toLight, surfaceVisibility(lamp, spot.p, spot.faceNormal));
    if (HAS_FOG) reaching *= exp(-depthToLamp(index, Ray(spot.p, light.toLight), light.distance, kMarchesPixels ? 4 : 2));
    vec3 direct = light.illuminance * reaching * reflected(spot.surface, light.toLight, light.angularRadius, lamp.diffuse.rgb, lamp.specular.rgb);
    return kClassicLights ? direct + light.ambient * spot.ambientColor / pi : direct;
}

bool reaches(LampData lamp, Spot spot) {
    vec3 offset = offsetTo(lamp, spot.p);
    float squared = dot(offset, offset);
    bool faces = kClassicLights || hasKind(spot.surface.kind, halfLambertMaterial) || dot(offset, spot.surface.normal) > 0.0;
    return faces && squared * lamp.inverseRangeSquared <= 1.0 && dot(lamp.coneAxis, offset) + lamp.coneOffset * sqrt(squared) > 0.0;
}

// Passing over dark lamps in a loop saves their cost on lavapipe too, where a branch would not.
int nextReaching(inout LampWalk walk, Spot spot) {
    int index;
    do index = nextLamp(walk); while (index >= 0 && !reaches(lampNumber(index), spot));
    return index;
}

vec3 fromLamps(LampWalk walk, Spot spot) {
    vec3 sum = vec3(0);
    int index = nextReaching(walk, spot);
    if (index >= 0) do sum += fromLamp(index, spot); while ((index = nextReaching(walk, spot)) >= 0);
    return sum;
}

vec3 glossyOf(SurfaceLight bounced, Ambient open, vec3 direction, float roughness) {
    return bounced.glossy + bounced.openShare * glossyFrom(open, direction, roughness);
}

vec3 fromAmbient(SurfaceLight bounced, Ambient open, Spot spot) {
    Reflector surface = spot.surface;
    // What hides the sky also bounces light, and is taken to be of this surface's own colour.
    vec3 albedo = min(surface.diffuseAlbedo + surface.specularAlbedo, 1.0);
    vec3 reaching = kIndirect ? spot.open / max(1.0 - albedo * (1.0 - spot.open), 1e-4) : vec3(spot.open);
    vec3 sum = surface.diffuseAlbedo * bounced.diffuse * (1.0 + dot(bounced.lean, surface.normal));
    if (ANY_MATERIAL_IS(pbrMaterial)) sum += surface.specularAlbedo * glossyOf(bounced, open, lobeAxis(surface), surface.roughness);
    return sum * reaching;
}
