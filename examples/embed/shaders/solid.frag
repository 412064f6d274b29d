// Matte surfaces, in Airlight's sunlight and ambient light. The pass adds the fog afterwards.
#version 450
#include "common.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

float visibility(int map, float lift) {
    vec4 clip = frame.shadowFromWorld[map] * vec4(position + lift * normal, 1);
    vec3 at = clip.xyz / clip.w;
    return max(abs(at.x), abs(at.y)) < 1.0 && clip.w > 0.0 ? texture(shadowMaps, vec4(0.5 * at.xy + 0.5, map, min(at.z, 1.0))) : -1.0;
}

void main() {
    float sunlit = -1.0;
    for (int map = 0; map < 3 && sunlit < 0.0; ++map) sunlit = visibility(map, 4.0 * pow(2.5, float(map)));
    vec3 lux = airlight.sunLux.rgb * max(dot(normal, airlight.toSun.xyz), 0.0) * abs(sunlit);

    vec3 toLamp = 0.01 * (frame.lampPosition.xyz - position);
    float cone = (dot(-normalize(toLamp), frame.lampDirection.xyz) - frame.lampPosition.w) / (frame.lampDirection.w - frame.lampPosition.w);
    cone = clamp(cone, 0.0, 1.0);
    lux += frame.lampCandela.rgb * cone * cone * max(dot(normal, normalize(toLamp)), 0.0) / dot(toLamp, toLamp) * abs(visibility(3, 4.0));
    color = vec4(draw.color.rgb * (lux / 3.14159265 + airlightAmbient(normal)) * frame.eye.w, 1);
}
