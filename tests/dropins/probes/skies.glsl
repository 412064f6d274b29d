// Each ray's sky, sunlight, disc and haze.
#include "dialect.glsl"

#ifdef HLSL
Texture2D<float4> tables : register(t5);
SamplerState bilinear : register(s6);
#define TABLES tables, bilinear
#else
layout(binding = 6) uniform sampler2D tables;
#define TABLES tables
#endif

struct SkyCase {
    AirlightSky sky;
    vec3 direction;
    float metres;
};

INPUTS { SkyCase cases[64]; };

PROBE {
    uint row = invocation.y * 8u + invocation.x;
    SkyCase c = cases[row];
    AirlightHaze haze = DROP_IN(AerialPerspective)(TABLES, c.sky, c.direction, c.metres);
    answer(0u, row, vec4(DROP_IN(SkyRadiance)(TABLES, c.sky, c.direction), 0.0));
    answer(1u, row, vec4(DROP_IN(Sunlight)(TABLES, c.sky), DROP_IN(SunDisc)(TABLES, c.sky, c.sky.toSun).g));
    answer(2u, row, vec4(haze.transmittance, 0.0));
    answer(3u, row, vec4(haze.inscatter, 0.0));
}
