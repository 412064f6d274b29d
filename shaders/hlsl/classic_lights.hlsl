// The textbooks' directional, point and spot lights, on Lambert, half-Lambert, Phong and Blinn-Phong surfaces.
// Part of Airlight, under the Apache License 2.0. Shader Model 5; it needs no other file.
//
//     cbuffer LightBlock : register(b1) { AirlightClassicMaterial material; AirlightClassicLight lights[8]; };
//     for (int i = 0; i < 8; ++i) color += AirlightShade(lights[i], material, worldPosition, normal, toEye, 1.0);
//
// A light's colours are what a white surface shows when it faces the light, before attenuation. For a result in cd/m2,
// give them as lux / pi for a directional light, and as candela / pi for the others.
#ifndef AIRLIGHT_CLASSIC_LIGHTS_HLSL
#define AIRLIGHT_CLASSIC_LIGHTS_HLSL

// Kinds of light. 0 is off.
#define AIRLIGHT_LIGHT_DIRECTIONAL 1
#define AIRLIGHT_LIGHT_POINT 2
#define AIRLIGHT_LIGHT_SPOT 3

#define AIRLIGHT_SHADING_LAMBERT 0
#define AIRLIGHT_SHADING_HALF_LAMBERT 1
#define AIRLIGHT_SHADING_PHONG 2
#define AIRLIGHT_SHADING_BLINN_PHONG 3

// Six registers, as airlight::dropin::Light. A vector may not straddle two registers, so a scalar follows each float3.
struct AirlightClassicLight {
    float3 position;
    float range;         // Nothing farther is lit. 0 is no limit.
    float3 direction;    // The unit vector along which a directional or spot light shines.
    float spotExponent;  // The cone is cos(angle)^spotExponent.
    float3 attenuation;  // Light is divided by x + y d + z d^2 at distance d. All zero is no falloff.
    int kind;
    float3 ambient;
    float padding0;
    float3 diffuse;
    float padding1;
    float3 specular;
    float padding2;
};

// Three registers, as airlight::dropin::Material.
struct AirlightClassicMaterial {
    float3 ambient;
    int shading;
    float3 diffuse;
    float wrapPower;  // Half-Lambert's exponent. 0 stands for 1; Valve's is 2.
    float3 specular;
    float shininess;
};

// How a light reaches a position.
struct AirlightArrival {
    float3 toLight;
    float reach;    // The cone, cut at the range. It scales all three terms.
    float falloff;  // With distance. It spares the ambient term.
};

// pow() gives NaN for a negative base and for 0^0, and a cosine that rounds above 1 would grow under a large power.
float AirlightCosinePower(float cosine, float exponent) { return cosine > 0.0 ? pow(saturate(cosine), exponent) : 0.0; }

AirlightArrival AirlightArrivalAt(AirlightClassicLight light, float3 position) {
    AirlightArrival arrival;
    arrival.toLight = -light.direction;
    arrival.reach = light.kind == AIRLIGHT_LIGHT_DIRECTIONAL || light.kind == AIRLIGHT_LIGHT_POINT ? 1.0 : 0.0;
    arrival.falloff = 1.0;
    if (light.kind != AIRLIGHT_LIGHT_DIRECTIONAL) {
        float3 toPosition = position - light.position;
        float d = max(length(toPosition), 1e-6);  // The surface may pass through the light.
        arrival.toLight = -toPosition / d;

        if (light.kind == AIRLIGHT_LIGHT_SPOT) {
            arrival.reach = AirlightCosinePower(-dot(arrival.toLight, light.direction), light.spotExponent);
        }
        if (light.range > 0.0 && d > light.range) arrival.reach = 0.0;

        float divisor = dot(light.attenuation, float3(1.0, d, d * d));
        if (divisor > 0.0) arrival.falloff = 1.0 / divisor;
    }
    return arrival;
}

// Lambert's cosine stops at the terminator. Half-Lambert maps it from [-1, 1] to [0, 1], so light wraps round the back.
float AirlightDiffuseTerm(AirlightClassicMaterial material, float facing) {
    float wrapped = AirlightCosinePower(0.5 * facing + 0.5, material.wrapPower > 0.0 ? material.wrapPower : 1.0);
    return material.shading == AIRLIGHT_SHADING_HALF_LAMBERT ? wrapped : saturate(facing);
}

// Phong measures the angle from the mirrored light to the eye. Blinn measures it from the normal to the vector halfway
// between light and eye. That angle is about half as large, so the same highlight needs about four times the shininess.
float AirlightSpecularTerm(AirlightClassicMaterial material, float3 normal, float3 toLight, float3 toEye) {
    float3 halfway = toLight + toEye;
    float alignment = 0.0;
    if (material.shading == AIRLIGHT_SHADING_PHONG) alignment = dot(reflect(-toLight, normal), toEye);
    if (material.shading == AIRLIGHT_SHADING_BLINN_PHONG) alignment = dot(normal, halfway) / max(length(halfway), 1e-6);

    // A light behind the surface leaves no highlight.
    return dot(normal, toLight) > 0.0 ? AirlightCosinePower(alignment, material.shininess) : 0.0;
}

// One light's share of a surface's colour. `normal` and `toEye` are unit vectors. `visibility` comes from a shadow map:
// 1 is lit and 0 is shadowed.
float3 AirlightShade(AirlightClassicLight light, AirlightClassicMaterial material, float3 position, float3 normal,
                     float3 toEye, float visibility) {
    AirlightArrival arrival = AirlightArrivalAt(light, position);
    float facing = dot(normal, arrival.toLight);

    // An object's back lies in its own shadow, which would undo the wrap. So shadows fade in from the terminator.
    if (material.shading == AIRLIGHT_SHADING_HALF_LAMBERT) {
        visibility = lerp(1.0, visibility, smoothstep(0.0, 0.35, facing));
    }

    float3 direct = light.diffuse * material.diffuse * AirlightDiffuseTerm(material, facing) +
                    light.specular * material.specular * AirlightSpecularTerm(material, normal, arrival.toLight, toEye);
    return arrival.reach * (light.ambient * material.ambient + direct * (arrival.falloff * visibility));
}

#endif
