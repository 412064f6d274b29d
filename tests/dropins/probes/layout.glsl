// Reads every member of every constant buffer by name, and answers with one a row.
#include "dialect.glsl"

#ifdef HLSL
#define PASS(inGlsl, inHlsl) airlight##inHlsl
#else
#define PASS(inGlsl, inHlsl) airlightPass.inGlsl
#endif
#define VECTOR(member) if (row++ == wanted) value = member
#define SCALAR(member) VECTOR(vec3(float(member), 0.0, 0.0))

// Only the second of each pair is read, so a wrong size shows too.
INPUTS {
    AirlightHalfSpaceFog halfSpace[2];
    AirlightHeightFog height[2];
    AirlightClassicFog classic[2];
    AirlightClassicLight light[2];
    AirlightClassicMaterial material[2];
};

PROBE {
    uint wanted = invocation.y * 8u + invocation.x;
    uint row = 0u;
    vec3 value = vec3(0.0, 0.0, 0.0);

    VECTOR(halfSpace[1].up); SCALAR(halfSpace[1].height); VECTOR(halfSpace[1].color);
    SCALAR(halfSpace[1].extinction); SCALAR(halfSpace[1].ramp);

    VECTOR(height[1].up); SCALAR(height[1].height); VECTOR(height[1].color);
    SCALAR(height[1].extinction); SCALAR(height[1].scaleHeight);

    VECTOR(classic[1].up); SCALAR(classic[1].height); VECTOR(classic[1].color); SCALAR(classic[1].density);
    SCALAR(classic[1].linearStart); SCALAR(classic[1].linearEnd); SCALAR(classic[1].startDistance);
    SCALAR(classic[1].heightDensity); SCALAR(classic[1].mode); SCALAR(classic[1].measure);

    VECTOR(light[1].position); SCALAR(light[1].range); VECTOR(light[1].direction); SCALAR(light[1].spotExponent);
    VECTOR(light[1].attenuation); SCALAR(light[1].kind);
    VECTOR(light[1].ambient); VECTOR(light[1].diffuse); VECTOR(light[1].specular);

    VECTOR(material[1].ambient); SCALAR(material[1].shading); VECTOR(material[1].diffuse);
    SCALAR(material[1].wrapPower); VECTOR(material[1].specular); SCALAR(material[1].shininess);

    for (int corner = 0; corner < 4; ++corner) {
        VECTOR(PASS(origins, Origins)[corner].xyz);
        VECTOR(PASS(rays, Rays)[corner].xyz);
    }
    SCALAR(PASS(farValue, FarValue)); SCALAR(PASS(depthScale, DepthScale)); SCALAR(PASS(depthBias, DepthBias));
    SCALAR(PASS(orthographic, Orthographic));
    VECTOR(PASS(up, Up)); SCALAR(PASS(height, Height)); VECTOR(PASS(color, Color)); SCALAR(PASS(density, Density));
    SCALAR(PASS(linearStart, LinearStart)); SCALAR(PASS(linearEnd, LinearEnd));
    SCALAR(PASS(startDistance, StartDistance)); SCALAR(PASS(heightDensity, HeightDensity));
    SCALAR(PASS(mode, Mode)); SCALAR(PASS(measure, Measure));
    SCALAR(PASS(skyDistance, SkyDistance)); SCALAR(PASS(clipYDown, ClipYDown));
    SCALAR(PASS(bottomRowFirst, BottomRowFirst));

    answer(0u, wanted, vec4(value, 0.0));
}
