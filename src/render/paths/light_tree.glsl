// Picks one of the lamps and the points on emitters, about as often as it matters to a point.
#ifndef LIGHT_TREE_GLSL
#define LIGHT_TREE_GLSL

#include "render/lights/lamps.glsl"
#include "render/paths/paths.glsl"

layout(binding = lightTreeSlot) uniform sampler2D lightTree;

vec4 treeTexel(int at) { return texelFetch(lightTree, ivec2(at & (lightTreeWidth - 1), at / lightTreeWidth), 0); }

// Without a `normal`, light counts from all round.
float importanceOf(int node, vec3 p, vec3 normal) {
    vec4 sphere = treeTexel(node), light = treeTexel(node + 1);
    vec3 offset = sphere.xyz - p;
    float distance = length(offset) + 1e-9;
    float facing = normal == vec3(0) ? 1.0 : saturate((dot(offset, normal) + sphere.w) / distance);
    return distance > sphere.w + light.y ? 0.0 : light.x * sqrt(facing) / (square(distance) + square(0.5 * sphere.w));
}

struct LightPick {
    int node;
    int lamp;    // negative for a point on an emitter
    float gain;  // one over its odds; 0 if nothing shines there
};

LightPick pickLight(vec3 p, vec3 normal, float u) {
    p -= wave.anchor;
    int node = 0, second = int(treeTexel(1).z);
    float gain = 1.0;
    // lavapipe goes on working out a loop's values for lanes that have left it, so a leaf must stay as it is.
    if (second != 0) do {
        vec2 worth = vec2(importanceOf(node + 2, p, normal), importanceOf(second, p, normal));
        float first = worth.x / max(worth.x + worth.y, 1e-37);
        bool goesOn = second != 0, takesFirst = u < first;
        float odds = max(takesFirst ? first : 1.0 - first, 1e-20);
        gain = goesOn ? (worth == vec2(0) ? 0.0 : gain / odds) : gain;
        u = min((takesFirst ? u : u - first) / odds, 0.999999);
        node = goesOn ? (takesFirst ? node + 2 : second) : node;
        second = int(treeTexel(node + 1).z);
    } while (second != 0);
    return LightPick(node, int(treeTexel(node + 1).w), gain);
}

// Of its width, what one point of a lamp with a size stands for.
const float lampPartShare = 0.05;

struct LightSample {
    vec3 toLight;
    float distance;
    vec3 illuminance;  // over its odds
    float angularRadius;
    bool shadows;
    float density;  // per steradian, to weigh it against paths that meet it; 0 for a lamp
    bool hasArea;
};

// The balance heuristic. Any density will do that both sides agree on.
float emitterShare(float emitterDensity, float pathDensity) { return emitterDensity / (emitterDensity + pathDensity + 1e-30); }

float densityPerSteradian(float perSquareMetre, float distance, float cosine) {
    return min(perSquareMetre * square(distance) / max(abs(cosine), 1e-4), 1e20);
}

LightSample sampleLight(LightPick pick, vec3 p, vec2 u) {
    LightSample found = LightSample(vec3(0, 1, 0), 0.0, vec3(0), 0.0, false, 0.0, false);
    if (kEmitters) {
        vec3 offset = treeTexel(pick.node).xyz + wave.anchor - p;
        vec4 face = treeTexel(pick.node + 2);
        float distance = length(offset) + 1e-9, cosine = dot(face.xyz, offset) / distance;
        found = LightSample(offset / distance, distance, treeTexel(pick.node + 3).rgb * (pick.gain * abs(cosine) / square(distance)), 0.0,
                            true, densityPerSteradian(face.w, distance, cosine), false);
    }
    if (kLamps != 0 && pick.lamp >= 0) {
        PunctualLightData lamp = partOf(lampNumber(pick.lamp), u, lampPartShare);
        Incoming light = lampAt(lamp, p);
        // Whatever lies within the bulb casts no shadow.
        found = LightSample(light.toLight, max(light.distance - (hasArea(lamp) ? 0.0 : max(lamp.radius, lamp.shadowNear)), 1e-9), light.illuminance * lamp.diffuse.rgb * pick.gain,
                            light.angularRadius, lamp.shadowLayer != noShadows, 0.0, hasArea(lamp));
    }
    return found;
}

#endif
