// Each ray's colour through each fog, with the optical depth or the surviving share in alpha.
#include "dialect.glsl"

struct FogCase {
    AirlightHalfSpaceFog halfSpace;
    AirlightHeightFog height;
    AirlightClassicFog classic;
    vec3 eye;
    float viewDepth;
    vec3 target;
    float sceneGrey;
};

INPUTS { FogCase cases[64]; };

PROBE {
    uint row = invocation.y * 8u + invocation.x;
    FogCase c = cases[row];
    vec3 scene = vec3(c.sceneGrey, c.sceneGrey, c.sceneGrey);
    answer(0u, row, vec4(DROP_IN(ApplyHalfSpaceFog)(c.halfSpace, scene, c.eye, c.target),
                         DROP_IN(HalfSpaceFogOpticalDepth)(c.halfSpace, c.eye, c.target)));
    answer(1u, row, vec4(DROP_IN(ApplyHeightFog)(c.height, scene, c.eye, c.target),
                         DROP_IN(HeightFogOpticalDepth)(c.height, c.eye, c.target)));
    answer(2u, row, vec4(DROP_IN(ApplyClassicFog)(c.classic, scene, c.eye, c.target, c.viewDepth),
                         DROP_IN(ClassicFogFactor)(c.classic, c.eye, c.target, c.viewDepth)));
}
