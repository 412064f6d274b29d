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

// Beside far brighter light, the highlight of a lamp on a rough surface cannot be seen, nor where on its way fog lies.
struct FaintLamps {
    float most;        // lux
    float extinction;  // of the fog round the spot
    vec3 lux;          // their sum
};

#define HAS_FAINT_LAMPS (kIndirect && !kClassicLights && !kProfiles && !kLampShadows && kOtherFogs == 0 && ALL_MATERIALS_ARE_PBR)

// Passing over dark and faint lamps in a loop saves their cost on lavapipe too, where a branch would not.
int nextBright(inout LampWalk walk, Spot spot, inout FaintLamps faint) {
    int index;
    bool bright;
    do {
        LampData lamp = lampNumber(max(index = nextLamp(walk), 0));
        if (HAS_FAINT_LAMPS) {
            Incoming light = lampAt(lamp, spot.p);
            float cosine = dot(light.toLight, spot.surface.normal);
            bright = cosine > 0.0 && largest(light.illuminance) > (light.distance < skyDistance ? faint.most : 0.0);
            faint.lux += light.illuminance * (bright || index < 0 ? 0.0 : max(cosine, 0.0) * exp(-faint.extinction * min(light.distance, 1e9)));
        } else {
            bright = reaches(lamp, spot);
        }
    } while (index >= 0 && !bright);
    return index;
}

// `rest` is what the spot reflects of all other light.
vec3 fromLamps(LampWalk walk, Spot spot, vec3 rest) {
    const float faintShare = 0.04, nearby = 4.0;
    vec3 sum = vec3(0), albedo = spot.surface.diffuseAlbedo + spot.surface.specularAlbedo;
    FaintLamps faint = FaintLamps(0.0, 0.0, vec3(0));
    if (HAS_FAINT_LAMPS) {
        // A metal shows nothing but highlights.
        float matte = smoothstep(0.3, 0.6, spot.surface.roughness) * luminanceOf(spot.surface.diffuseAlbedo) / (luminanceOf(albedo) + 1e-6);
        faint.most = faintShare * matte * pi * luminanceOf(rest) / (luminanceOf(albedo) + 1e-6);
        if (HAS_FOG) faint.extinction = lampDepthThrough(firstFog(), Ray(spot.p, spot.surface.normal), nearby, 0) / nearby;
    }
    int index = nextBright(walk, spot, faint);
    if (index >= 0) do sum += fromLamp(index, spot); while ((index = nextBright(walk, spot, faint)) >= 0);
    return sum + faint.lux * albedo / pi;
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
