// The textbooks' directional, point and spot lights, on Lambert, half-Lambert, Phong and Blinn-Phong surfaces.
// Part of Airlight, under the Apache License 2.0. GLSL 3.30 or later; it needs no other file.
//
//     layout(std140) uniform LightBlock { AirlightClassicMaterial material; AirlightClassicLight lights[8]; };
//     for (int i = 0; i < 8; ++i) color += airlightShade(lights[i], material, worldPosition, normal, toEye, 1.0);
//
// A light's colours are what a white surface shows when it faces the light, before attenuation. For a result in cd/m2,
// give them as lux / pi for a directional light, and as candela / pi for the others.
#ifndef AIRLIGHT_CLASSIC_LIGHTS_GLSL
#define AIRLIGHT_CLASSIC_LIGHTS_GLSL

// Kinds of light. 0 is off.
#define AIRLIGHT_LIGHT_DIRECTIONAL 1
#define AIRLIGHT_LIGHT_POINT 2
#define AIRLIGHT_LIGHT_SPOT 3

#define AIRLIGHT_SHADING_LAMBERT 0
#define AIRLIGHT_SHADING_HALF_LAMBERT 1
#define AIRLIGHT_SHADING_PHONG 2
#define AIRLIGHT_SHADING_BLINN_PHONG 3

// 96 bytes, as airlight::dropin::Light.
struct AirlightClassicLight {
    vec3 position;
    float range;         // Nothing farther is lit. 0 is no limit.
    vec3 direction;      // The unit vector along which a directional or spot light shines.
    float spotExponent;  // The cone is cos(angle)^spotExponent.
    vec3 attenuation;    // Light is divided by x + y d + z d^2 at distance d. All zero is no falloff.
    int kind;
    vec3 ambient;
    float padding0;
    vec3 diffuse;
    float padding1;
    vec3 specular;
    float padding2;
};

// 48 bytes, as airlight::dropin::Material.
struct AirlightClassicMaterial {
    vec3 ambient;
    int shading;
    vec3 diffuse;
    float wrapPower;  // Half-Lambert's exponent. 0 stands for 1; Valve's is 2.
    vec3 specular;
    float shininess;
};

// How a light reaches a position.
struct AirlightArrival {
    vec3 toLight;
    float reach;    // The cone, cut at the range. It scales all three terms.
    float falloff;  // With distance. It spares the ambient term.
};

// pow() is undefined for a negative base and for 0^0, and a cosine that rounds above 1 would grow under a large power.
float airlightCosinePower(float cosine, float exponent) { return cosine > 0.0 ? pow(min(cosine, 1.0), exponent) : 0.0; }

AirlightArrival airlightArrival(AirlightClassicLight light, vec3 position) {
    if (light.kind == AIRLIGHT_LIGHT_DIRECTIONAL) return AirlightArrival(-light.direction, 1.0, 1.0);
    vec3 offset = light.position - position;
    float d = max(length(offset), 1e-6);  // The surface may pass through the light.
    vec3 toLight = offset / d;

    float reach = light.kind == AIRLIGHT_LIGHT_POINT ? 1.0 : 0.0;
    if (light.kind == AIRLIGHT_LIGHT_SPOT) {
        reach = airlightCosinePower(-dot(toLight, light.direction), light.spotExponent);
    }
    if (light.range > 0.0 && d > light.range) reach = 0.0;

    float divisor = dot(light.attenuation, vec3(1.0, d, d * d));
    return AirlightArrival(toLight, reach, divisor > 0.0 ? 1.0 / divisor : 1.0);
}

// Lambert's cosine stops at the terminator. Half-Lambert maps it from [-1, 1] to [0, 1], so light wraps round the back.
float airlightDiffuseTerm(AirlightClassicMaterial material, float facing) {
    if (material.shading != AIRLIGHT_SHADING_HALF_LAMBERT) return max(facing, 0.0);
    return airlightCosinePower(0.5 * facing + 0.5, material.wrapPower > 0.0 ? material.wrapPower : 1.0);
}

// Phong measures the angle from the mirrored light to the eye. Blinn measures it from the normal to the vector halfway
// between light and eye. That angle is about half as large, so the same highlight needs about four times the shininess.
float airlightSpecularTerm(AirlightClassicMaterial material, vec3 normal, vec3 toLight, vec3 toEye) {
    if (dot(normal, toLight) <= 0.0) return 0.0;  // A light behind the surface leaves no highlight.
    vec3 halfway = toLight + toEye;
    float alignment = 0.0;
    if (material.shading == AIRLIGHT_SHADING_PHONG) alignment = dot(reflect(-toLight, normal), toEye);
    if (material.shading == AIRLIGHT_SHADING_BLINN_PHONG) alignment = dot(normal, halfway) / max(length(halfway), 1e-6);
    return airlightCosinePower(alignment, material.shininess);
}

// One light's share of a surface's colour. `normal` and `toEye` are unit vectors. `visibility` comes from a shadow map:
// 1 is lit and 0 is shadowed.
vec3 airlightShade(AirlightClassicLight light, AirlightClassicMaterial material, vec3 position, vec3 normal, vec3 toEye,
                   float visibility) {
    AirlightArrival arrival = airlightArrival(light, position);
    float facing = dot(normal, arrival.toLight);

    // An object's back lies in its own shadow, which would undo the wrap. So shadows fade in from the terminator.
    if (material.shading == AIRLIGHT_SHADING_HALF_LAMBERT) {
        visibility = mix(1.0, visibility, smoothstep(0.0, 0.35, facing));
    }

    vec3 direct = light.diffuse * material.diffuse * airlightDiffuseTerm(material, facing) +
                  light.specular * material.specular * airlightSpecularTerm(material, normal, arrival.toLight, toEye);
    return arrival.reach * (light.ambient * material.ambient + direct * (arrival.falloff * visibility));
}

#endif
