// Airlight's light and fog in your own Vulkan shaders. Define AIRLIGHT_SET and AIRLIGHT_BINDING, and bind the two members
// of AirlightResources at that binding and the next. Vectors and lengths are in your axes and units.
#ifndef AIRLIGHT_ATMOSPHERE_GLSL
#define AIRLIGHT_ATMOSPHERE_GLSL

layout(set = AIRLIGHT_SET, binding = AIRLIGHT_BINDING, std140) uniform AirlightBlock {
    vec4 toSun, sunLux, toMoon, moonLux;  // on a facing surface at the camera, through air and fog
    vec4 ambient[9];
    vec4 slicing;
} airlight;

layout(set = AIRLIGHT_SET, binding = AIRLIGHT_BINDING + 1) uniform sampler3D airlightFogVolume;

// The cd/m2 of a white matte surface with this normal, in the light of the sky, the ground and the fog.
vec3 airlightAmbient(vec3 n) {
    vec4 sum = 0.282095 * airlight.ambient[0] +
               0.488603 * (airlight.ambient[1] * n.y + airlight.ambient[2] * n.z + airlight.ambient[3] * n.x) +
               1.092548 * (airlight.ambient[4] * n.x * n.y + airlight.ambient[5] * n.y * n.z + airlight.ambient[7] * n.x * n.z) +
               0.315392 * airlight.ambient[6] * (3.0 * n.z * n.z - 1.0) + 0.546274 * airlight.ambient[8] * (n.x * n.x - n.y * n.y);
    return max(sum.rgb, 0.0);
}

struct AirlightFog {
    vec3 transmittance;
    vec3 inscatter;  // pre-exposed
};

// What air and fog do to a surface: it shows as colour x transmittance + inscatter. Blend that by its alpha as usual.
// `uv` runs from 0 to 1 over the view's area. `range` is from the camera, or from an orthographic view's near plane.
AirlightFog airlightFogAt(vec2 uv, float range) {
    // Slices grow geometrically, and from slicing.w on ever faster.
    vec3 size = vec3(textureSize(airlightFogVolume, 0));
    float growth = log2(1.0 + range * airlight.slicing.x), rate = airlight.slicing.y;
    float beyond = max(growth - airlight.slicing.w * rate, 0.0);
    float slice = (growth - beyond) / rate + 2.0 * beyond / (rate + sqrt(rate * rate + 4.0 * airlight.slicing.z * beyond));
    vec3 place = (vec3(uv * (size.xy - 1.0), min(slice, 0.5 * size.z - 1.0)) + 0.5) / size;
    return AirlightFog(textureLod(airlightFogVolume, place + vec3(0, 0, 0.5), 0.0).rgb, textureLod(airlightFogVolume, place, 0.0).rgb);
}

#endif
