// Sends two shadow rays from each block to a lamp with a size: one for its diffuse light, and one for its highlight.
// Shading has the unshadowed light exactly, so only a ratio is needed (Heitz et al. 2018).
#version 460
#include "render/paths/light_tree.glsl"
#include "render/paths/primary.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = shadowRaysSlot) writeonly buffer ShadowRays { RayData shadowRays[]; };
layout(binding = 0) writeonly buffer Starts { vec4 starts[]; };  // what each ray stands for

// The point of the lamp that is nearest to a ray.
vec3 nearestOn(PunctualLightData lamp, Ray ray) {
    vec3 offset = lamp.position - ray.origin, normal = lamp.shape == tubeShape ? offset - lamp.halfHeight * dot(offset, lamp.halfHeight) / dot(lamp.halfHeight, lamp.halfHeight) : lamp.coneAxis;
    vec3 met = ray.direction * (dot(offset, normal) / max(dot(ray.direction, normal), 1e-3 * length(normal))) - offset;
    vec2 place = met * mat2x3(lamp.halfWidth / dot(lamp.halfWidth, lamp.halfWidth), lamp.halfHeight / dot(lamp.halfHeight, lamp.halfHeight));
    place = lamp.shape == discShape ? place / max(length(place), 1.0) : clamp(place, -1.0, 1.0);
    return lamp.position + place.x * lamp.halfWidth + place.y * lamp.halfHeight;
}

void main() {
    int index = linearThread();
    if (index >= wave.blockCount) return;
    ivec2 block = blockNumber(wave.firstBlock + index);
    Primary primary = primaryAt(pickedPixel(block));
    Bsdf bsdf = primary.bsdf;
    vec3 u = evenOver(block);
    LightPick pick = pickLight(primary.origin, litSideOf(bsdf), u.z);
    PunctualLightData lamp = lampNumber(max(pick.lamp, 0));
    LightSample light = sampleLight(pick, primary.origin, u.xy);
    float facing = dot(light.toLight, bsdf.normal);
    vec3 diffuse = light.illuminance * diffuseDensityOf(bsdf, facing);

    Bsdf lobe = ANY_MATERIAL_IS(coatedMaterial) && fract(5.0 * u.z) < 0.5 * bsdf.over.coat ? coatOf(bsdf) : bsdf;
    vec3 toHighlight = nearestOn(lamp, Ray(primary.origin, sampleDirection(lobe, true, u.xy))) - primary.origin;
    float far = length(toHighlight) + 1e-9;
    toHighlight /= far;
    vec3 lux = lampAt(lamp, primary.origin).illuminance;
    vec3 glossy = pick.gain * min(lux * whiteLobe(lobe, toHighlight, halfwayTo(lobe, toHighlight), 0.0) / pi, lamp.intensity / lamp.area);

    bool seen = primary.t < skyDistance;
    shadowRays[shadowRaysPerPath * index] = RayData(originToward(primary, light.toLight), seen && largest(diffuse) > 0.0 ? 0.998 * light.distance : 0.0, light.toLight, 0.0);
    shadowRays[shadowRaysPerPath * index + 1] = RayData(primary.origin, seen && largest(glossy) > 0.0 ? 0.998 * far : 0.0, toHighlight, 0.0);
    starts[2 * index] = seen ? vec4(diffuse, uintBitsToFloat(packDirection(primary.faceNormal, 8) | 0x3f800000u)) : vec4(0);
    starts[2 * index + 1] = seen ? vec4(glossy, primary.t) : vec4(0);
}
