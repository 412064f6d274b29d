// Lays classic fog over a finished picture, from its depth buffer.
// Part of Airlight, under the Apache License 2.0. For Vulkan and OpenGL; it needs no other file.
//
// Put a #version line before this text, and define one of:
//     AIRLIGHT_VERTEX_STAGE, AIRLIGHT_FRAGMENT_STAGE  GLSL 3.30. Draw 3 vertices: no buffers, culling or depth test.
//     AIRLIGHT_COMPUTE_STAGE                          GLSL 4.30. Dispatch one 8x8 group for each 8x8 pixels.
// Colour, depth and the target have one size, and the viewport covers it.
//
// Why one triangle is enough: a ray that is scaled to advance 1 along the camera's axis ends on a plane parallel to the
// picture, so it is a linear function of the place in the picture. Linear functions survive interpolation, and also
// extrapolation to vertices outside the screen. Unit vectors would not. The scaling pays twice, since then
//     position = origin + view depth x ray.
#ifndef AIRLIGHT_FULLSCREEN_FOG_GLSL
#define AIRLIGHT_FULLSCREEN_FOG_GLSL

// OpenGL 3.30 binds by name.
#if defined(VULKAN) || __VERSION__ >= 420
#define AIRLIGHT_PASS_BINDING(slot) layout(binding = slot)
#define AIRLIGHT_PASS_VARYING(slot) layout(location = slot)
#else
#define AIRLIGHT_PASS_BINDING(slot)
#define AIRLIGHT_PASS_VARYING(slot)
#endif

// 224 bytes, as airlight::dropin::FogPass.
AIRLIGHT_PASS_BINDING(0) layout(std140) uniform AirlightFogPass {
    // Of the view's bottom left, bottom right, top left and top right. The origins differ only if it is orthographic.
    vec4 origins[4];
    vec4 rays[4];

    float farValue;  // What the depth buffer holds at the far plane: 1, or 0 if it is reversed.
    float depthScale;
    float depthBias;
    int orthographic;

    vec3 up;              // A unit vector. Only the height term uses it.
    float height;         // That term counts where dot(up, position) is less than this.
    vec3 color;           // What opaque fog looks like, in the scene's linear units.
    float density;        // Of the exponential modes, per unit of length.
    float linearStart;    // Linear fog begins here,
    float linearEnd;      // and is opaque from here on.
    float startDistance;  // Taken off the path, which clears the foreground.
    float heightDensity;  // The path that a unit of length adds for each unit of depth under `height`.
    int mode;             // 0 no fog, 1 linear, 2 exponential, 3 squared exponential
    int measure;          // 0 along the ray, 1 view depth, 2 none
    float padding0, padding1;

    float skyDistance;   // Pixels at the far plane are fogged as if this far along their rays. 0 spares them.
    int clipYDown;       // Whether y = 1 in clip space is the bottom of the view, as in Vulkan.
    int bottomRowFirst;  // Whether row 0 of the textures is the bottom of the view, as in OpenGL.
    float padding2;
} airlightPass;

// `place` runs from (0, 0) at the view's bottom left to (1, 1), and may lie beyond.
vec3 airlightBetweenCorners(vec4 corners[4], vec2 place) {
    return (corners[0] + place.x * (corners[1] - corners[0]) + place.y * (corners[2] - corners[0])).xyz;
}

#if defined(AIRLIGHT_FRAGMENT_STAGE) || defined(AIRLIGHT_COMPUTE_STAGE)

AIRLIGHT_PASS_BINDING(1) uniform sampler2D airlightSceneColor;
AIRLIGHT_PASS_BINDING(2) uniform sampler2D airlightSceneDepth;

// The share of the scene that survives, as in classic_fog.glsl:
//     path = max(0, distance + heightDensity x (integral of depth under `height`) - startDistance)
float airlightPassFactor(vec3 origin, vec3 ray, float viewDepth) {
    float rayLength = viewDepth * length(ray);
    float originHeight = dot(airlightPass.up, origin) - airlightPass.height;
    float rise = viewDepth * dot(airlightPass.up, ray);
    float low = originHeight + min(rise, 0.0);
    float high = originHeight + max(rise, 0.0);

    // The share of the ray that is under the plane, times that stretch's mean depth. A level ray never divides.
    float meanDepth = 0.0;
    if (low < 0.0) meanDepth = high <= 0.0 ? -0.5 * (low + high) : 0.5 * low * low / (high - low);

    float path = airlightPass.heightDensity * meanDepth * rayLength;
    if (airlightPass.measure == 0) path += rayLength;
    if (airlightPass.measure == 1) path += viewDepth;
    path = max(path - airlightPass.startDistance, 0.0);

    float fadeLength = max(airlightPass.linearEnd - airlightPass.linearStart, 1e-12);
    float thickness = min(airlightPass.density * path, 1e3);
    if (airlightPass.mode == 1) return clamp((airlightPass.linearEnd - path) / fadeLength, 0.0, 1.0);
    if (airlightPass.mode == 2) return exp(-thickness);
    if (airlightPass.mode == 3) return exp(-thickness * thickness);
    return 1.0;
}

// Stored depth is linear in 1 / view depth, or in view depth itself if the view is orthographic. Counting it from the
// far plane serves both directions, and lets that plane be infinitely far.
vec4 airlightFoggedPixel(ivec2 texel, vec3 origin, vec3 ray) {
    vec4 scene = texelFetch(airlightSceneColor, texel, 0);
    float nearness = abs(texelFetch(airlightSceneDepth, texel, 0).r - airlightPass.farValue);
    float decoded = airlightPass.depthBias + airlightPass.depthScale * nearness;
    float viewDepth = airlightPass.orthographic != 0 ? decoded : 1.0 / max(decoded, 1e-12);
    if (nearness == 0.0) {
        if (airlightPass.skyDistance <= 0.0) return scene;
        viewDepth = airlightPass.skyDistance / length(ray);
    }
    float surviving = airlightPassFactor(origin, ray, viewDepth);
    return vec4(scene.rgb * surviving + airlightPass.color * (1.0 - surviving), scene.a);
}

#endif

#if defined(AIRLIGHT_VERTEX_STAGE)

AIRLIGHT_PASS_VARYING(0) out vec3 airlightOrigin;
AIRLIGHT_PASS_VARYING(1) out vec3 airlightRay;

// The vertices are (-1, -1), (3, -1) and (-1, 3). The screen is the square in that triangle's right angle.
void main() {
#ifdef VULKAN
    int index = gl_VertexIndex;
#else
    int index = gl_VertexID;
#endif
    vec2 place = vec2(index == 1 ? 2.0 : 0.0, index == 2 ? 2.0 : 0.0);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
    if (airlightPass.clipYDown != 0) place.y = 1.0 - place.y;
    airlightOrigin = airlightBetweenCorners(airlightPass.origins, place);
    airlightRay = airlightBetweenCorners(airlightPass.rays, place);
}

#elif defined(AIRLIGHT_FRAGMENT_STAGE)

AIRLIGHT_PASS_VARYING(0) in vec3 airlightOrigin;
AIRLIGHT_PASS_VARYING(1) in vec3 airlightRay;
layout(location = 0) out vec4 airlightFogged;

void main() { airlightFogged = airlightFoggedPixel(ivec2(gl_FragCoord.xy), airlightOrigin, airlightRay); }

#elif defined(AIRLIGHT_COMPUTE_STAGE)

#ifndef AIRLIGHT_TARGET_FORMAT
#define AIRLIGHT_TARGET_FORMAT rgba16f
#endif

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 3, AIRLIGHT_TARGET_FORMAT) writeonly uniform image2D airlightFogged;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(airlightFogged);
    if (any(greaterThanEqual(texel, size))) return;
    vec2 place = (vec2(texel) + 0.5) / vec2(size);
    if (airlightPass.bottomRowFirst == 0) place.y = 1.0 - place.y;
    vec3 origin = airlightBetweenCorners(airlightPass.origins, place);
    vec3 ray = airlightBetweenCorners(airlightPass.rays, place);
    imageStore(airlightFogged, texel, airlightFoggedPixel(texel, origin, ray));
}

#endif
#endif
