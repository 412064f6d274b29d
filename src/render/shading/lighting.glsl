// The light that a point of a surface reflects, from beams, lamps and its surroundings.
#include "render/fog/ambient.glsl"
#include "render/fog/lamp_clusters.glsl"
#include "render/fog/lamp_paths.glsl"
#include "render/gi/lookups.glsl"
#include "render/shading/area_lights.glsl"
#include "render/shadows/soft_shadow.glsl"

struct ShadingPoint {
    Bsdf surface;
    vec3 p;
    vec3 faceNormal;
    vec3 ambientColor;
    float open;  // the share of its surroundings that it sees
    vec3 areaShadows[2];  // what rays found of the lamps with a size: for diffuse light, and for highlights
    bool shadowed;
};

#define IS_TRACED (kTraced && !kBlendedLayer)

// Shadows are looked up from the side that the light is on.
float sideToward(ShadingPoint point, vec3 toLight) { return takesLightFromBehind(point.surface) && dot(toLight, point.faceNormal) < 0.0 ? -1.0 : 1.0; }

vec3 fromBeam(int beam, ShadingPoint point, bool hidden) {
    Bsdf surface = point.surface;
    DirectionalLightData light = view.beams[beam];
    vec3 lux = beamIlluminance(beam, point.p), diffuse = kClassicLights ? light.diffuse.rgb : vec3(1);
    vec2 arriving = arrivingThrough(depthToward(beam, point.p));
    float side = sideToward(point, light.toLight);
    vec3 visibility = !point.shadowed ? vec3(1) : shadowOn(surface, light.toLight, hidden ? vec3(0) : surfaceVisibility(beam, point.p, side * surface.normal, side * point.faceNormal));
    vec3 sum = lux * arriving.x * visibility * reflected(surface, light.toLight, light.angularRadius, diffuse, kClassicLights ? light.specular.rgb : vec3(1));
    if (kClassicLights) sum += light.illuminance * light.ambient.rgb * point.ambientColor / pi;
    if (!HAS_FOG) return sum;
    float halo = arriving.y * point.open / pi, facing = dot(surface.normal, light.toLight);
    return sum + lux * diffuse * halo * haloVisibility(visibility, arriving) * (facing > 0.0 ? facing * (matteAlbedoOf(surface) - surface.backAlbedo + glossyAlbedoOf(surface)) : -facing * surface.backAlbedo);
}

vec3 fromLamp(int index, ShadingPoint point) {
    PunctualLightData lamp = lampNumber(index);
    Incoming light = lampAt(lamp, point.p);
    vec3 reaching = !point.shadowed ? vec3(1) : shadowOn(point.surface, light.toLight, surfaceVisibility(lamp, point.p, sideToward(point, light.toLight) * point.faceNormal, kSoftLamps));
    if (HAS_FOG) reaching *= exp(-depthToLamp(index, Ray(point.p, light.toLight), light.distance, kMarchesPixels ? 4 : 2));
    vec3 direct = light.illuminance * reaching * reflected(point.surface, light.toLight, light.angularRadius, lamp.diffuse.rgb, lamp.specular.rgb);
    return kClassicLights ? direct + light.ambient * point.ambientColor / pi : direct;
}

vec3 fromAreaLamp(int index, ShadingPoint point) {
    PunctualLightData lamp = lampNumber(index);
    Incoming light = lampAt(lamp, point.p);
    Bsdf surface = point.surface;
    Quad quad = outlineOf(lamp, point.p, reflect(-surface.toEye, surface.normal));
    vec3 glossy = vec3(0);
    int lobe = 0;
    if (isPbr(surface.kind)) do glossy += glossyFromOutline(lobe == 0 ? surface : coatOf(surface), quad);
    while (ANY_MATERIAL_IS(coatedMaterial) && ++lobe < 2);
    vec3 radiance = lamp.intensity * (falloffOf(lamp, vec4(square(light.distance))).x / lamp.area);
    glossy *= radiance;
    if (hasKind(surface.kind, phongMaterial | blinnPhongMaterial)) glossy = light.illuminance * classicHighlight(surface, light.toLight) / pi;
    vec3 shadows[2] = point.areaShadows;
    if (kBlendedLayer || !kAreaShadows) shadows[0] = shadows[1] = surfaceVisibility(lamp, point.p, sideToward(point, light.toLight) * point.faceNormal, true);
    if (!point.shadowed || lamp.shadowLayer == noShadows) shadows[0] = shadows[1] = vec3(1);
    vec3 sum = radiance * diffuseFromOutline(surface, quad) * lamp.diffuse.rgb * shadows[0] + glossy * lamp.specular.rgb * shadows[1];
    return HAS_FOG ? sum * exp(-depthToLamp(index, Ray(point.p, light.toLight), light.distance, kMarchesPixels ? 4 : 2)) : sum;
}

bool reaches(PunctualLightData lamp, ShadingPoint point, bool withArea) {
    if (hasArea(lamp) != withArea || (IS_TRACED && kTracedLamps && !withArea && lamp.shadowLayer == tracedShadows)) return false;
    vec3 offset = offsetTo(lamp, point.p);
    float squared = dot(offset, offset);
    bool faces = kClassicLights || hasKind(point.surface.kind, halfLambertMaterial | translucentMaterial | frostedMaterial) ||
                 dot(offset, point.surface.normal) > (withArea ? -length(lamp.halfWidth) - length(lamp.halfHeight) : 0.0);
    return faces && squared * lamp.inverseRangeSquared <= 1.0 && dot(lamp.coneAxis, offset) + lamp.coneOffset * sqrt(squared) > 0.0;
}

// Passing over dark lamps in a loop saves their cost on lavapipe too, where a branch would not.
int nextReaching(inout LampWalk walk, ShadingPoint point, bool withArea) {
    int index;
    do index = nextLamp(walk); while (index >= 0 && !reaches(lampNumber(max(index, 0)), point, withArea));
    return index;
}

vec3 fromLamps(LampWalk all, ShadingPoint point) {
    vec3 sum = vec3(0);
    LampWalk walk = all;
    int index = nextReaching(walk, point, false);
    if (index >= 0) do sum += fromLamp(index, point); while ((index = nextReaching(walk, point, false)) >= 0);
    if (!kAreaLamps) return sum;
    index = nextReaching(all, point, true);
    if (index >= 0) do sum += fromAreaLamp(index, point); while ((index = nextReaching(all, point, true)) >= 0);
    return sum;
}
