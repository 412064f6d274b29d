// Light in water. A beam bends at the mean surface, and its diffuse light falls off as in deep water.
#ifndef WATER_LIGHT_GLSL
#define WATER_LIGHT_GLSL

#include "render/context/visibility.glsl"
#include "render/geometry/material_table.glsl"
#include "render/geometry/water.glsl"
#include "render/gi/probes.glsl"
#include "render/paths/light_tree.glsl"
#include "render/paths/ray_fog.glsl"
#include "render/shaderlib/fresnel.glsl"
#include "render/sky/air.glsl"

// Of diffuse light: what the surface lets in, the mean cosine that this has below, and what it sends back down.
const float skyEntering = 0.934, skyCosine = 0.86, internalReflectance = 0.48;

vec3 waterExtinction() { return waterTexel(0).rgb; }
vec3 waterScattering() { return waterTexel(1).rgb; }
float submersionOf(vec3 p) { return max(view.waterY - p.y, 0.0); }

// Of the downward irradiance, per metre. It meets Beer's law in clear water, and diffusion in thick.
vec3 diffuseFalloff(float cosine) {
    vec3 absorption = max(waterExtinction() - waterScattering(), 0.0);
    return sqrt(absorption * (absorption / square(cosine) + 3.0 * (1.0 - waterG) * waterScattering()));
}

vec3 deepReflectance(float cosine) {
    vec3 similarity = sqrt(max(waterExtinction() - waterScattering(), 0.0) / (waterExtinction() - waterG * waterScattering() + 1e-20));
    return (1.0 - similarity) / (1.0 + 2.0 * cosine * similarity);
}

bool hasLevelBed() { return kGround && view.groundY < view.waterY; }

struct Irradiances {
    vec3 down, up;
};

// For each lux that enters: two streams between the surface and the ground, if that is the bed.
Irradiances irradiancesAt(float depth, float cosine) {
    vec3 deep = deepReflectance(cosine), falloff = diffuseFalloff(cosine), rising = diffuseFalloff(0.6);
    float bed = max(view.waterY - view.groundY, 0.0);
    vec3 albedo = min(materialNumber(groundMaterial).baseColor, 0.9);
    vec3 fromBed = hasLevelBed() ? (albedo - deep) / (1.0 - albedo * deep) * exp(-falloff * bed) : vec3(0);
    vec3 atTop = fromBed * exp(-rising * bed), here = fromBed * exp(-rising * max(bed - depth, 0.0)), sinking = exp(-falloff * depth);
    vec3 gain = 1.0 / (1.0 + deep * atTop - internalReflectance * (deep + atTop));
    return Irradiances(gain * (sinking + deep * here), gain * max(deep * sinking + here, 0.0));
}

// Any other bed passes light to and fro with the surface too.
vec3 bedGain(vec3 p, vec3 albedo) {
    return hasLevelBed() ? vec3(1) : 1.0 / (1.0 - internalReflectance * min(albedo, 1.0) * exp(-2.0 * diffuseFalloff(0.6) * submersionOf(p)));
}

// What the water leaves of the cache's light, which knows nothing of it. From below, that has been to the bed and back.
vec3 cachedShareAt(vec3 p, vec3 normal) {
    Irradiances all = irradiancesAt(submersionOf(p), skyCosine);
    vec3 fromBed = hasLevelBed() ? min(all.up / (materialNumber(groundMaterial).baseColor + 1e-3), all.down) : all.down * exp(-diffuseFalloff(0.6) * submersionOf(p));
    return skyEntering * mix(fromBed, all.down, saturate(normal.y));
}

struct BentBeam {
    vec3 toLight;              // as long as the way to the surface
    vec3 direct, diffuse, up;  // lux on a level surface
};

// Light that has scattered came in anywhere near. So many `taps` of the shadow map, turned by `u`, stand for those places.
BentBeam bentBeam(int beam, vec3 p, bool wanted, int taps, vec2 u) {
    vec3 toLight = view.beams[beam].toLight, bent = -refract(-normalize(vec3(toLight.x, max(toLight.y, 1e-4), toLight.z)), vec3(0, 1, 0), 1.0 / waterIor);
    float depth = submersionOf(p) + 1e-6, metres = depth / bent.y;
    vec3 entry = p + metres * bent, visibility = vec3(0);
    [[unroll]] for (int tap = 0; tap < taps; ++tap) {
        vec2 place = inDisc((vec2(tap % 2, tap) + u) / vec2(min(taps, 2), taps));
        visibility += lightVisibility(beam, p + 0.5 * metres * bent + depth * vec3(1.5 * place, 0.5).xzy) / float(taps);
    }
    vec3 lux = beamIlluminance(beam, entry) * (saturate(toLight.y) * (1.0 - dielectricFresnel(saturate(toLight.y), waterIor)));
    if (HAS_FOG) lux *= exp(-depthToward(beam, entry).spread);
    vec3 direct = exp(-waterExtinction() * metres), spread = lux * visibility;
    Irradiances all = irradiancesAt(depth, bent.y);
    return BentBeam(metres * bent, lux * lightVisibility(beam, entry) * direct * focusingAt(entry, wanted ? metres : 0.0), spread * max(all.down - direct, 0.0), spread * all.up);
}

// What the water leaves of a lamp's light, which goes straight.
vec3 waterTransmittance(vec3 p, vec3 toLight, float distance) {
    return exp(-(waterExtinction() - waterG * waterG * waterScattering()) * min(distance, distanceToWater(Ray(p, toLight))));
}

// What a unit of scattering turns into a view, of diffuse light that leans toward `axis`, and of what comes back up.
vec3 diffuseGlow(vec3 diffuse, vec3 up, vec3 axis, vec3 direction, float forward) {
    return diffuse / 0.72 * henyeyGreenstein(dot(direction, normalize(axis + vec3(0, 0.5, 0))), 0.75 * waterG) +
           up / pi * max(0.5 - 0.4 * direction.y - forward, 0.0);
}

vec3 beamSource(int beam, vec3 p, vec3 direction, float forward, bool wanted, vec2 u) {
    BentBeam light = bentBeam(beam, p, wanted, 1, u);
    vec3 toLight = normalize(light.toLight);
    return view.beamFogGains[beam] * (light.direct / toLight.y * henyeyGreenstein(dot(direction, toLight), waterG) + diffuseGlow(light.diffuse, light.up, toLight, direction, forward));
}

// One lamp, from a point at an even angle from it.
vec3 lampGlowInWater(Ray ray, float end, vec2 u) {
    LightPick pick = pickLight(pointOn(ray, min(0.5 * end, 1.0 / waterExtinction().g)), vec3(0), u.x);
    PunctualLightData lamp = lampNumber(max(pick.lamp, 0));
    AngleSample at = atEvenAngle(ray, end, lamp, u.y);
    vec3 p = pointOn(ray, at.t);
    Incoming light = lampAt(lamp, p);
    vec3 left = exp(-waterExtinction() * at.t) * waterTransmittance(p, light.toLight, light.distance) * lampVisibility(lamp, p);
    return pick.lamp >= 0 ? left * waterScattering() * light.illuminance * (pick.gain * lamp.fogGain * at.overDensity * henyeyGreenstein(dot(ray.direction, light.toLight), waterG)) : vec3(0);
}

struct WaterSegment {
    vec3 added, passing;
};

// The share `forward` of what scatters counts as going straight on. `u` places the steps.
WaterSegment waterAlong(Ray ray, float end, int steps, float forward, vec2 u) {
    vec3 extinction = waterExtinction() - forward * waterScattering(), sum = vec3(0);
    vec3 surface = vec3(ray.origin.x, view.waterY, ray.origin.z);
    vec3 sky = pi * skyEntering * diffuseFrom(surroundingsAt(surface, vec3(0, 0.15, 0), ambientAt(surface, false)).light, vec3(0, 1, 0));
    // Light that is looked for from above fades on its way down too.
    float rate = max(smallest(extinction) - 0.7 * smallest(diffuseFalloff(skyCosine)) * ray.direction.y, 0.3 * smallest(extinction)) + 1e-9;
    float opacity = opacityOf(rate * min(end, 1e9));
    int step = 0;
    do {
        float share = 0.999 * (float(step) + u.x) / float(steps), t = opacity < 1e-3 ? share * end : -log(1.0 - share * opacity) / rate;
        vec3 p = pointOn(ray, t);
        Irradiances ofSky = irradiancesAt(submersionOf(p), skyCosine);
        vec3 source = sky * diffuseGlow(ofSky.down, ofSky.up, vec3(0, skyCosine, 0), ray.direction, forward);
        ADD_OVER_BEAMS(source, beam, beamSource(beam, p, ray.direction, forward, end > 0.0, fract(u.yx + float(step) * vec2(0.7548777, 0.5698403))))
        sum += source * waterScattering() * exp((rate - extinction) * t) * (opacity / (rate * float(steps)));
        if (kLamps != 0) sum += lampGlowInWater(ray, end, vec2(fract(u.y + 0.618034 * float(step)), share)) / float(steps);
    } while (++step < steps);
    return WaterSegment(end > 0.0 ? min(sum, 1e25) : vec3(0), exp(-extinction * min(end, 1e9)));
}

#endif
