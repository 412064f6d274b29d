// Smooths the gathered light as far as nothing near can make it change (Ward 1988), by one level of an a-trous filter.
// The last level writes what shading reads.
#version 460
#include "render/gi/lookups.glsl"
#include "render/paths/gather_filter.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 4, rgba32f) uniform writeonly image2DArray smoothed;
layout(binding = 5, rgba32ui) uniform writeonly uimage2DArray found;

struct Totals {
    vec4 diffuse, glossy;
    vec3 lean;
    float weight, sunlit;
};

// `reach` is how many metres each lobe may be blurred over.
void add(inout Totals sum, ivec2 block, Place own, float roughness, float width, vec2 reach, float tapWeight) {
    bool isOwn = tapWeight == 1.0;
    Place other = placeOf(places, clamp(block, ivec2(0), wave.blocks - 1));
    float alike = isOwn && own.seen ? 1.0 : (clamp(block, ivec2(0), wave.blocks - 1) == block ? likeness(own, other, width) : 0.0);
    block = clamp(block, ivec2(0), wave.blocks - 1);
    vec4 lean = texelFetch(source, ivec3(block, leanLayer), 0);
    vec2 open = own.seen ? max(1.0 - smoothstep(reach, 2.5 * reach, vec2(distance(own.p, other.p))), filtering.leastBlur * reach / reach.x) : vec2(1);
    vec2 weights = isOwn ? vec2(alike) : alike * tapWeight * open * vec2(1, glossyLikeness(own, other, roughness, lean.w));
    sum.diffuse += weights.x * texelFetch(source, ivec3(block, diffuseLayer), 0);
    sum.glossy += weights.y * vec4(texelFetch(source, ivec3(block, glossyLayer), 0).rgb, 1);
    sum.lean += weights.x * lean.xyz;
    sum.weight += weights.x;
    if (filtering.stride <= 3) sum.sunlit += texelFetch(source, ivec3(block, directLayer), 0).a;
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block, wave.blocks))) return;
    Place own = placeOf(places, block);
    vec4 direct = texelFetch(source, ivec3(block, directLayer), 0);
    float roughness = texelFetch(source, ivec3(block, leanLayer), 0).w, frames = texelFetch(source, ivec3(block, glossyLayer), 0).a;
    float width = blockWidthAt(own.p), room = 1.0 / (texelFetch(source, ivec3(block, diffuseLayer), 0).a + 1e-12);
    vec2 reach = room * filtering.reach * inversesqrt(sqrt(frames)) * vec2(1, min(3.0 * square(roughness), 1.0) + 1e-4);
    mat2 taps = float(filtering.stride) * mat2(filtering.turn, -filtering.turn.y, filtering.turn.x);
    Totals sum = Totals(vec4(0), vec4(0), vec3(0), 0.0, direct.a);
    FOR_3X3(offset, add(sum, block + ivec2(round(taps * vec2(offset))), own, roughness, width, reach, 1.0 - 0.15 * dot(vec2(offset), vec2(offset))))
    vec4 diffuse = sum.diffuse / sum.weight;
    vec3 glossy = sum.glossy.rgb / sum.glossy.a, lean = sum.lean / sum.weight;
    vec4 highlight = texelFetch(source, ivec3(block, highlightLayer), 0);
    if (!kLastLevel) {
        imageStore(smoothed, ivec3(block, highlightLayer), highlight);
        imageStore(smoothed, ivec3(block, diffuseLayer), diffuse);
        imageStore(smoothed, ivec3(block, glossyLayer), vec4(glossy, frames));
        imageStore(smoothed, ivec3(block, directLayer), vec4(direct.rgb, sum.sunlit));
        imageStore(smoothed, ivec3(block, leanLayer), vec4(lean, roughness));
        return;
    }
    vec3 light = diffuse.rgb + direct.rgb;
    lean /= luminanceOf(light) + 1e-30;
    lean *= min(0.7 * inversesqrt(dot(lean, lean) + 1e-9), 1.0);
    float t = own.seen ? distance(own.p, pixelRay(pickedPixel(block)).origin) : skyDistance;
    Lookup lookup = Lookup(SurfaceLight(light, lean, glossy + highlight.rgb, sum.sunlit > 0.0 ? 1.0 : 0.0, 0.0), t, own.normal);
    STORE_LOOKUP(found, block, lookup);
}
