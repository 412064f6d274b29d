// Each surface's colour under its light.
#include "dialect.glsl"

struct LightCase {
    AirlightClassicLight light;
    AirlightClassicMaterial material;
    vec3 position;
    float visibility;
    vec4 normal;
    vec4 toEye;
};

INPUTS { LightCase cases[64]; };

PROBE {
    uint row = invocation.y * 8u + invocation.x;
    LightCase c = cases[row];
    vec3 color = DROP_IN(Shade)(c.light, c.material, c.position, c.normal.xyz, c.toEye.xyz, c.visibility);
    answer(0u, row, vec4(color, 1.0));
}
