// Lets a probe be written once for both languages. It includes every drop-in, so their names must not clash.
#ifdef HLSL

#include "hlsl/classic_fog.hlsl"
#include "hlsl/classic_lights.hlsl"
#include "hlsl/fullscreen_fog.hlsl"
#include "hlsl/half_space_fog.hlsl"
#include "hlsl/height_fog.hlsl"
#include "hlsl/sky.hlsl"

#define vec3 float3
#define vec4 float4
#define DROP_IN(name) Airlight##name
#define INPUTS cbuffer Inputs : register(b4)
#define PROBE [numthreads(8, 8, 1)] void main(uint3 invocation : SV_DispatchThreadID)

RWTexture2D<float4> answers : register(u2);
void answer(uint column, uint row, vec4 value) { answers[uint2(column, row)] = value; }

#else

#include "glsl/classic_fog.glsl"
#include "glsl/classic_lights.glsl"
#include "glsl/fullscreen_fog.glsl"
#include "glsl/half_space_fog.glsl"
#include "glsl/height_fog.glsl"
#include "glsl/sky.glsl"

#define DROP_IN(name) airlight##name
#define INPUTS layout(binding = 4, std140) uniform Inputs
#define PROBE void main()
#define invocation gl_GlobalInvocationID

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 5, rgba32f) writeonly uniform image2D answers;
void answer(uint column, uint row, vec4 value) { imageStore(answers, ivec2(column, row), value); }

#endif
