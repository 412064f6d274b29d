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

vec3 fromBeam(int beam, ShadingPoint point) {
    Bsdf surface = point.surface;
    BeamData light = view.beams[beam];
    vec3 lux = beamIlluminance(beam, point.p), diffuse = kClassicLights ? light.diffuse.rgb : vec3(1);
    vec2 arriving = arrivingThrough(depthToward(beam, point.p, 1.0));
    vec3 visibility = shadowOn(surface, light.toLight, surfaceVisibility(beam, point.p, surface.normal, point.faceNormal));
    vec3 sum = lux * arriving.x * visibility * reflected(surface, light.toLight, light.angularRadius, diffuse, kClassicLights ? light.specular.rgb : vec3(1));
    if (kClassicLights) sum += light.illuminance * light.ambient.rgb * point.ambientColor / pi;
    if (!HAS_FOG) return sum;
    float halo = arriving.y * point.open * saturate(dot(surface.normal, light.toLight)) / pi;
    return sum + lux * diffuse * halo * haloVisibility(visibility, arriving) * (surface.diffuseAlbedo + surface.specularAlbedo);
}

vec3 fromLamp(int index, ShadingPoint point) {
    LampData lamp = lampNumber(index);
    Incoming light = lampAt(lamp, point.p);
    vec3 reaching = shadowOn(point.surface, light.toLight, surfaceVisibility(lamp, point.p, point.faceNormal));
    if (HAS_FOG) reaching *= exp(-depthToLamp(index, Ray(point.p, light.toLight), light.distance, kMarchesPixels ? 4 : 2));
    vec3 direct = light.illuminance * reaching * reflected(point.surface, light.toLight, light.angularRadius, lamp.diffuse.rgb, lamp.specular.rgb);
    return kClassicLights ? direct + light.ambient * point.ambientColor / pi : direct;
}

bool reaches(LampData lamp, ShadingPoint point) {
    vec3 offset = offsetTo(lamp, point.p);
    float squared = dot(offset, offset);
    bool faces = kClassicLights || hasKind(point.surface.kind, halfLambertMaterial) || dot(offset, point.surface.normal) > 0.0;
    return faces && squared * lamp.inverseRangeSquared <= 1.0 && dot(lamp.coneAxis, offset) + lamp.coneOffset * sqrt(squared) > 0.0;
}

// Beside far brighter light, the highlight of a lamp on a rough surface cannot be seen, nor where on its way fog lies.
struct FaintLamps {
    float most;        // lux
    float extinction;  // of the fog round the point
    vec3 lux;          // their sum
};

#define HAS_FAINT_LAMPS (kIndirect && !kClassicLights && !kProfiles && !kLampShadows && kOtherFogs == 0 && ALL_MATERIALS_ARE_PBR)

// Passing over dark and faint lamps in a loop saves their cost on lavapipe too, where a branch would not.
int nextBright(inout LampWalk walk, ShadingPoint point, inout FaintLamps faint) {
    int index;
    bool bright;
    do {
        LampData lamp = lampNumber(max(index = nextLamp(walk), 0));
        if (HAS_FAINT_LAMPS) {
            Incoming light = lampAt(lamp, point.p);
            float cosine = dot(light.toLight, point.surface.normal);
            bright = cosine > 0.0 && largest(light.illuminance) > (light.distance < skyDistance ? faint.most : 0.0);
            faint.lux += light.illuminance * (bright || index < 0 ? 0.0 : max(cosine, 0.0) * exp(-faint.extinction * min(light.distance, 1e9)));
        } else {
            bright = reaches(lamp, point);
        }
    } while (index >= 0 && !bright);
    return index;
}

// `rest` is what the point reflects of all other light.
vec3 fromLamps(LampWalk walk, ShadingPoint point, vec3 rest) {
    const float faintShare = 0.04, nearby = 4.0;
    vec3 sum = vec3(0), albedo = point.surface.diffuseAlbedo + point.surface.specularAlbedo;
    FaintLamps faint = FaintLamps(0.0, 0.0, vec3(0));
    if (HAS_FAINT_LAMPS) {
        // A metal shows nothing but highlights.
        float matte = smoothstep(0.3, 0.6, point.surface.roughness) * luminanceOf(point.surface.diffuseAlbedo) / (luminanceOf(albedo) + 1e-6);
        faint.most = faintShare * matte * pi * luminanceOf(rest) / (luminanceOf(albedo) + 1e-6);
        if (HAS_FOG) faint.extinction = lampDepthThrough(firstFog(), Ray(point.p, point.surface.normal), nearby, 0) / nearby;
    }
    int index = nextBright(walk, point, faint);
    if (index >= 0) do sum += fromLamp(index, point); while ((index = nextBright(walk, point, faint)) >= 0);
    return sum + faint.lux * albedo / pi;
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
