// Marches rays through one layer, for the picture or for the dome, and adds it behind the layers before.
#version 460
#extension GL_KHR_shader_subgroup_vote : require

#include "optics/cloud_probes.h"
#include "render/clouds/cloud_data.h"
#include "optics/cloud_response.h"
#include "render/sky/dome.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// Their light, before the air dims it, and what they pass. Then their opacity, and moments of the root of their distance.
layout(binding = 1, rgba32f) uniform image2DArray sums;
layout(binding = 2) uniform sampler2D reaches;

float depthAt(vec3 p) {
    float height = heightOverPlanet(p, layer.shape.originY, layer.shape.curvature);
    float level = saturate((height - layer.shape.base) / layer.shape.thickness);
    vec3 place = cloudBillowPlace(layer.shape, p, height);
    float depth = cloudStature(layer.shape, cloudPlanValue(layer.shape, p), cloudFade(layer.shape, p)) - cloudProfile(layer.shape, level) +
                  layer.shape.billows * (cloudBillowAt(place) + cloudFineBillowAt(layer.shape, place));
    return frayed(layer.shape, depth, level);
}

// The mean density between two depths, if the depth changes evenly.
float meanDensity(vec2 depths) {
    vec2 x = depths / layer.shape.softness + vec2(0, abs(depths.y - depths.x) < 1e-3 * layer.shape.softness ? 4e-3 : 0.0);
    vec2 ramp = clamp(x, 0.0, 1.0), area = 0.5 * ramp * ramp + max(x - 1.0, 0.0);
    return saturate((area.y - area.x) / (x.y - x.x));
}

vec3 radianceAt(vec3 p, vec3 direction, float stagger, mat3 ambient) {
    CloudShape shape = layer.shape;
    vec3 up = normalize(vec3(0, 1.0 + shape.curvature * shape.originY, 0) + shape.curvature * p), sum = vec3(0);
    float g = dot(shape.lobeWeights, shape.lobes), altitude = air.eyeAltitude + 1e-3 * (heightAmongClouds(p) - air.eyeY);
    int turn = 0;
    do {
        int beam = kBeamCount <= 1 ? 0 : turn;
        vec3 toLight = kBeamCount > 0 ? view.beams[beam].toLight : vec3(0, 1, 0), lux = view.beams[beam].illuminance;
        vec3 cosines = vec3(dot(up, toLight), dot(up, direction), dot(toLight, direction));
        lux *= kAir && beam < kBodyCount ? rgbOf(bodyTransmittance(altitude, cosines.x)) : vec3(!kGround || toLight.y >= 0.0);
        CloudSurroundings around = cloudSurroundingsAt(shape, p, direction, toLight, layer.fineness, stagger);
        CloudShadow others = cloudShadowAt(beam, p + toLight * distanceOutOfLayer(shape, p, toLight));
        CloudShadow all = cloudShadowAt(beam, p + toLight * lightwardReach(shape, p, toLight));
        // Filtering makes the first too thin where there are gaps, and the second too thick.
        float beyond = mix(log((others.forward + 1e-4) / (all.forward + 1e-4)) / (1.0 - g), all.depth - others.depth, 0.75 + 0.25 * shape.fill);
        others.forward = mix(others.direct, others.forward, saturate(2.5 * cosines.x));
        around.lightward.w = max(beyond, 0.0);
        float phase = dot(shape.lobeWeights, henyeyGreenstein(vec4(cosines.z), shape.lobes));
        CloudResponse response = cloudResponseOf(around, cosines, g, phase);
        // What other layers have scattered forward is too spread out for the peak.
        float single = exp(-around.lightward.z - around.lightward.w) *
                       (others.direct * phase + max(others.forward - others.direct, 0.0) * henyeyGreenstein(cosines.z, 0.75 * g));
        if (kBeamCount > 0) sum += lux * (single + (kIndirect ? others.forward * response.multiple : 0.0));
        if (kIndirect && turn == 0) sum += max(ambient * vec3(response.upward, 1.0 - response.upward, response.lightward), 0.0);
    } while (++turn < kBeamCount);
    return sum;
}

struct March {
    float t, depth;   // the last look
    float stride;
    float opticalDepth;
    float stepsLeft;
};

// The part of a ray that one lighting stands for.
struct Stretch {
    float opacity;
    vec2 middle;  // the weighted sum of distances, and its weight
    vec2 moments;
};

// Goes on until it has gathered `quota` of opacity, or has left a cloud. The last stretch goes to the end, and is lit
// in its first cloud. `gap` is where the ray dips under the layer.
Stretch nextStretch(inout March march, Ray ray, float end, vec2 gap, float quota, float opaque, float angle) {
    CloudShape shape = layer.shape;
    float metresPerDepth = 1.0 / (dot(vec2(length(ray.direction.xz), abs(ray.direction.y)), shape.slopes) + layer.billowSlope);
    float finest = min(shape.width, 2.0 * shape.thickness) / float(40 * layer.fineness);
    Stretch sum = Stretch(0.0, vec2(0), vec2(0));
    bool going = true, left = false;
    do {
        // All lanes leave together, since lavapipe spoils the values of those that leave early.
        bool leaps = march.t == gap.x;
        float t = going ? (leaps ? gap.y : min(march.t + march.stride, march.t < gap.x ? gap.x : end)) : march.t;
        vec3 p = pointOn(ray, t);
        float depth = depthAt(p), metres = leaps ? 0.0 : t - march.t;
        float density = max(meanDensity(vec2(march.depth, depth)), shape.fill * (1.0 - cloudFade(shape, p)));
        float added = shape.extinction * density * metres, opacity = exp(-march.opticalDepth) * opacityOf(added);
        vec2 inside = vec2(march.t, t);
        if (shape.fill == 0.0) inside = mix(inside, vec2(mix(march.t, t, saturate(march.depth / (march.depth - depth + 1e-20)))), lessThan(vec2(march.depth, depth), vec2(0)));
        float middle = mix(inside.x, inside.y, added < 0.1 ? 0.5 : 1.0 / added - 1.0 / (exp(min(added, 50.0)) - 1.0));
        sum = Stretch(sum.opacity + opacity, sum.middle + (left ? 0.0 : opacity) * vec2(middle, 1), sum.moments + opacity * vec2(sqrt(middle), middle));

        float opticalDepth = march.opticalDepth + added, stepsLeft = march.stepsLeft - float(going);
        float blurred = max(finest, angle * t), spent = 1.0 - stepsLeft / float(layer.steps);
        float within = min((0.45 + 0.35 * opticalDepth) / (shape.extinction * max(cloudDensity(shape, depth, 0.0), 1e-3)),
                           shape.fill == 1.0 ? skyDistance : 3.0 * blurred * (1.0 + opticalDepth));
        float stride = depth > 0.0 || shape.fill > 0.0 ? max(within, 0.5 * angle * t) : max(-depth * metresPerDepth, blurred);
        stride = max(stride, square(square(spent)) * (end - t) / max(stepsLeft, 1.0));
        march = March(t, depth, going ? stride : march.stride, opticalDepth, stepsLeft);
        left = left || (depth < 0.0 && shape.fill == 0.0 && sum.opacity > 0.04);
        going = going && t < end && stepsLeft > 0.0 && opticalDepth < opaque && sum.opacity < quota && !(left && quota < 1.0);
    } while (subgroupAny(going));
    return sum;
}

// Each block of pixels has one ray, and a ring of blocks lies round the picture.
vec2 screenOfCloudRay(ivec2 texel) { return 2.0 * (vec2(texel - 1) * view.cloudBlockSide + view.cloudRay.xy) / view.size - 1.0; }

float reachAround(ivec2 texel) {
    float farthest = 0.0;
    [[unroll]] for (int i = 0; i < 9; ++i) {
        farthest = max(farthest, texelFetch(reaches, clamp(texel + ivec2(i % 3, i / 3) - 2, ivec2(0), textureSize(reaches, 0) - 1), 0).r);
    }
    return farthest;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(sums).xy;
    if (any(greaterThanEqual(texel, size))) return;
    CloudShape shape = layer.shape;
    Ray ray = kCloudDome ? Ray(vec3(0), domeDirection(texel, size)) : screenRay(screenOfCloudRay(texel));
    // Where a pixel has only a few rays near it, any chance in them would show as a grid.
    vec4 random = kCloudDome || view.cloudBlockSide > 1.0 ? vec4(0.5) : view.random;
    float angle = kCloudDome ? 2.0 / float(size.x) : (ORTHOGRAPHIC ? 0.0 : 1.5 * view.pixelSpread);

    vec2 outer = spanUnder(shape, ray.origin, ray.direction, shape.base + shape.thickness), gap = spanUnder(shape, ray.origin, ray.direction, shape.base);
    vec2 planet = spanUnder(shape, ray.origin, ray.direction, air.eyeY + 1e3 * (air.planetAltitude - air.eyeAltitude));
    float end = kCloudDome ? skyDistance : reachAround(texel);
    if (kAir && end >= skyDistance && planet.y > planet.x && planet.x > 0.0) end = planet.x;
    end = min(min(end, outer.y), (shape.reach + distance(shape.centre, ray.origin.xz)) / max(length(ray.direction.xz), 1e-6));
    float start = max(outer.x, 0.0);
    if (gap.y <= gap.x || gap.y <= start) gap = vec2(skyDistance);
    if (gap.x <= start) start = gap.y, gap = vec2(skyDistance);
    if (gap.y >= end) end = min(end, gap.x), gap = vec2(skyDistance);

    vec4 light = kMoreClouds ? imageLoad(sums, ivec3(texel, 0)) : vec4(0, 0, 0, 1), moments = kMoreClouds ? imageLoad(sums, ivec3(texel, 1)) : vec4(0);
    // The sun's disc shows through much that hides the sky.
    float opaque = kLayers ? 60.0 : (!kCloudDome && dot(ray.direction, view.beams[0].toLight) > 0.999 ? 16.0 : 6.0);
    if (start < end && light.a > 0.0) {
        float top = cloudLevelOf(shape.base + shape.thickness);
        mat3 ambient = mat3(cloudAmbientAt(top, cloudDownRow).rgb, cloudAmbientAt(cloudLevelOf(shape.base), cloudUpRow).rgb, cloudAmbientAt(top, cloudLightwardRow).rgb);
        float stagger = random.x;
        March march = March(start, depthAt(pointOn(ray, start)), (0.1 + stagger) * max(shape.thickness / 40.0, angle * start), -log(light.a), float(layer.steps));
        int lighting = 0;
        do {
            int left = layer.lightings - lighting;
            float quota = left > 1 ? exp(-march.opticalDepth) * (0.6 + 0.6 * random.y) / float(left) : 2.0;
            Stretch stretch = nextStretch(march, ray, end, gap, quota, opaque, angle);
            if (stretch.opacity > 1e-4) {
                light.rgb += stretch.opacity * radianceAt(pointOn(ray, stretch.middle.x / stretch.middle.y), ray.direction, 0.25 + 0.5 * random.z, ambient);
                moments.xyz += vec3(stretch.opacity, stretch.moments);
            }
            // Stored at each turn, since lavapipe spoils what inner loops gave the lanes that have left.
            light.a = march.opticalDepth < opaque ? exp(-march.opticalDepth) : 0.0;
            float whole = moments.x > 0.5 ? (1.0 - light.a) / moments.x : 1.0;
            imageStore(sums, ivec3(texel, 0), vec4(whole * light.rgb, light.a));
            imageStore(sums, ivec3(texel, 1), whole * moments);
        } while (++lighting < layer.lightings && march.t < end && march.stepsLeft > 0.0 && march.opticalDepth < opaque);
    } else {
        imageStore(sums, ivec3(texel, 0), light);
        imageStore(sums, ivec3(texel, 1), moments);
    }
}
