// The light that a point of a surface reflects, from beams, lamps and its surroundings.
#include "render/fog/ambient.glsl"
#include "render/fog/lamp_clusters.glsl"
#include "render/fog/lamp_paths.glsl"
#include "render/gi/lookups.glsl"
#include "render/shaderlib/bsdf.glsl"
#include "render/shadows/soft_shadow.glsl"

struct ShadingPoint {
    Bsdf surface;
    vec3 p;
    vec3 faceNormal;
    vec3 ambientColor;
    float open;  // the share of its surroundings that it sees
};

#define IS_TRACED (kTraced && !kBlendedLayer)

vec3 fromBeam(int beam, ShadingPoint point, bool hidden) {
    Bsdf surface = point.surface;
    DirectionalLightData light = view.beams[beam];
    vec3 lux = beamIlluminance(beam, point.p), diffuse = kClassicLights ? light.diffuse.rgb : vec3(1);
    vec2 arriving = arrivingThrough(depthToward(beam, point.p, 1.0));
    vec3 visibility = shadowOn(surface, light.toLight, hidden ? vec3(0) : surfaceVisibility(beam, point.p, surface.normal, point.faceNormal));
    vec3 sum = lux * arriving.x * visibility * reflected(surface, light.toLight, light.angularRadius, diffuse, kClassicLights ? light.specular.rgb : vec3(1));
    if (kClassicLights) sum += light.illuminance * light.ambient.rgb * point.ambientColor / pi;
    if (!HAS_FOG) return sum;
    float halo = arriving.y * point.open * saturate(dot(surface.normal, light.toLight)) / pi;
    return sum + lux * diffuse * halo * haloVisibility(visibility, arriving) * (surface.diffuseAlbedo + surface.specularAlbedo);
}

vec3 fromLamp(int index, ShadingPoint point) {
    PunctualLightData lamp = lampNumber(index);
    Incoming light = lampAt(lamp, point.p);
    vec3 reaching = shadowOn(point.surface, light.toLight, surfaceVisibility(lamp, point.p, point.faceNormal));
    if (HAS_FOG) reaching *= exp(-depthToLamp(index, Ray(point.p, light.toLight), light.distance, kMarchesPixels ? 4 : 2));
    vec3 direct = light.illuminance * reaching * reflected(point.surface, light.toLight, light.angularRadius, lamp.diffuse.rgb, lamp.specular.rgb);
    return kClassicLights ? direct + light.ambient * point.ambientColor / pi : direct;
}

bool reaches(PunctualLightData lamp, ShadingPoint point) {
    if (IS_TRACED && kTracedLamps && lamp.shadowLayer == tracedShadows) return false;
    vec3 offset = offsetTo(lamp, point.p);
    float squared = dot(offset, offset);
    bool faces = kClassicLights || hasKind(point.surface.kind, halfLambertMaterial) || dot(offset, point.surface.normal) > 0.0;
    return faces && squared * lamp.inverseRangeSquared <= 1.0 && dot(lamp.coneAxis, offset) + lamp.coneOffset * sqrt(squared) > 0.0;
}

// Passing over dark lamps in a loop saves their cost on lavapipe too, where a branch would not.
int nextReaching(inout LampWalk walk, ShadingPoint point) {
    int index;
    do index = nextLamp(walk); while (index >= 0 && !reaches(lampNumber(max(index, 0)), point));
    return index;
}

vec3 fromLamps(LampWalk walk, ShadingPoint point) {
    vec3 sum = vec3(0);
    int index = nextReaching(walk, point);
    if (index >= 0) do sum += fromLamp(index, point); while ((index = nextReaching(walk, point)) >= 0);
    return sum;
}

vec3 glossyOf(SurfaceLight bounced, Ambient open, vec3 direction, float roughness) {
    return bounced.glossy + bounced.openShare * glossyFrom(open, direction, roughness);
}

vec3 fromAmbient(SurfaceLight bounced, Ambient open, ShadingPoint point) {
    Bsdf surface = point.surface;
    // What hides the sky also bounces light, and is taken to be of this surface's own colour.
    vec3 albedo = min(surface.diffuseAlbedo + surface.specularAlbedo, 1.0);
    vec3 reaching = kIndirect ? point.open / max(1.0 - albedo * (1.0 - point.open), 1e-4) : vec3(point.open);
    vec3 sum = surface.diffuseAlbedo * bounced.diffuse * (1.0 + dot(bounced.lean, surface.normal));
    if (ANY_MATERIAL_IS(pbrMaterial)) sum += surface.specularAlbedo * glossyOf(bounced, open, lobeAxis(surface), surface.roughness);
    return sum * reaching;
}
