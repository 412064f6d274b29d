// The unshadowed light of a lamp with a size, by Lambert's integral round its outline.
//
// That is exact for diffuse light. It serves GGX too: once slopes are divided by alpha, the facets that the eye sees are
// spread as a cosine about it, so the outline is mapped to the facets that mirror it.
#ifndef AREA_LIGHTS_GLSL
#define AREA_LIGHTS_GLSL

#include "render/lights/lamps.glsl"
#include "render/shaderlib/bsdf_sampling.glsl"

struct Quad {
    vec3 centre, u, v;
};

// From `p`. A disc is a square of its area, turned so that its edge is true on the side toward `aim`.
Quad outlineOf(PunctualLightData lamp, vec3 p, vec3 aim) {
    vec3 centre = lamp.position - p, u = lamp.halfWidth, v = lamp.halfHeight;
    if (lamp.shape == tubeShape) {
        vec3 across = cross(normalize(v), centre);
        return Quad(centre, across * (length(u) * inversesqrt(max(dot(across, across) - dot(u, u), 1e-2 * dot(u, u)))), v);
    }
    if (lamp.shape == rectShape) return Quad(centre, u, v);
    const float halfSide = 0.88622693;
    vec3 toward = aim * abs(dot(centre, lamp.coneAxis)) - centre * max(dot(aim, lamp.coneAxis), 0.0);
    vec2 side = normalize(toward * mat2x3(u / dot(u, u), v / dot(v, v)) + 1e-15);
    vec2 turned = halfSide * (halfSide * side + sqrt(1.0 - halfSide * halfSide) * vec2(-side.y, side.x));
    return Quad(centre, turned.x * u + turned.y * v, turned.x * v - turned.y * u);
}

vec3 edgeIntegral(vec3 a, vec3 b) {
    vec3 across = cross(a, b - a);
    float size = length(across) + 1e-30;
    return across * (atan(size, dot(a, b)) / size);
}

vec3 stretchedFacet(vec3 toLight, vec3 eye, vec2 alphas) { return normalize((normalize(toLight) + eye) / vec3(alphas, 1)); }

// The mapping bends an edge, so it is split, most finely where it passes the mirror direction.
vec3 facetEdgeIntegral(vec3 a, vec3 b, vec3 eye, vec2 alphas) {
    vec3 mirror = vec3(-eye.xy, eye.z), along = b - a - mirror * dot(b - a, mirror);
    float nearest = saturate(-dot(a, along) / (dot(along, along) + 1e-30));
    vec4 shares = vec4(0.6 * nearest, nearest, mix(nearest, 1.0, 0.4), 1);
    vec3 from = stretchedFacet(a, eye, alphas), sum = vec3(0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        vec3 to = stretchedFacet(i == 3 ? b : mix(a, b, shares[i]), eye, alphas);
        sum += edgeIntegral(from, to);
        from = to;
    }
    return sum;
}

// The integral of the direction, over pi, across the part that is above the frame's horizon. It is of the light's
// direction, or of the facet's.
vec3 contourOf(Quad quad, mat3 frame, vec3 eye, vec2 alphas, bool ofFacets) {
    vec3 centre = quad.centre * frame, spoke = (quad.u + quad.v) * frame, next = (quad.v - quad.u) * frame;
    vec3 leaving = vec3(0, 0, 1), entering = leaving, sum = vec3(0);
    int edge = 0;
    do {
        // The fifth edge runs along the horizon.
        vec3 a = centre + spoke, b = centre + next, crossing = mix(a, b, a.z != b.z ? saturate(a.z / (a.z - b.z)) : 0.0);
        leaving = edge < 4 && a.z >= 0.0 && b.z < 0.0 ? crossing : leaving;
        entering = edge < 4 && a.z < 0.0 && b.z >= 0.0 ? crossing : entering;
        bool shows = edge == 4 || max(a.z, b.z) >= 0.0;
        vec3 from = edge == 4 ? leaving : (a.z < 0.0 ? crossing : a), to = edge == 4 ? entering : (b.z < 0.0 ? crossing : b);
        sum += shows ? (ofFacets ? facetEdgeIntegral(from, to, eye, alphas) : edgeIntegral(from, to)) : vec3(0);
        vec3 opposite = -spoke;
        spoke = next;
        next = opposite;
    } while (++edge < 5);
    return sum * (sum.z < 0.0 ? -0.5 : 0.5) / pi;
}

// For each cd/m2 of the lamp, as is the next.
vec3 diffuseFromOutline(Bsdf surface, Quad quad) {
    mat3 frame = basisRound(surface.normal);
    vec3 front = contourOf(quad, frame, vec3(0), vec2(0), false), toLight = normalize(frame * front + 1e-20);
    // Over a wide lamp, what changes with the angle takes its mean.
    float cosine = saturate(dot(toLight, surface.normal)), wide = saturate(length(front));
    vec3 sum = surface.diffuseAlbedo * (front.z * mix(isPbr(surface.kind) ? enteringAt(surface, cosine) * underCoatings(surface, cosine).x : 1.0, 1.0, wide));
    if (ANY_MATERIAL_IS(sheenMaterial)) sum += mix(sheenLobe(surface, halfwayTo(surface, toLight), cosine) / max(cosine, 1e-3), surface.over.sheen * surface.over.sheenAlbedo, wide) * front.z;
    if (ANY_MATERIAL_IS(translucentMaterial)) sum += surface.backAlbedo * contourOf(quad, -frame, vec3(0), vec2(0), false).z;
    return sum;
}

vec3 glossyFromOutline(Bsdf surface, Quad quad) {
    mat3 frame = frameOf(surface);
    vec2 alphas = max(alphasOf(surface), 2e-3);
    vec3 eye = normalize(vec3((surface.toEye * frame).xy, surface.eyeCosine)), stretchedEye = normalize(eye * vec3(alphas, 1));
    vec3 facets = contourOf(quad, frame, eye, alphas, true), facet = frame * normalize(facets * vec3(alphas, 1) + vec3(0, 0, 1e-20));
    float share = saturate(2.0 * dot(facets, stretchedEye) / (1.0 + stretchedEye.z));
    return share * fresnelAt(surface, saturate(dot(facet, surface.toEye))) * (surface.gain * unshadowedFacets(surface, reflect(-surface.toEye, facet)));
}

#endif
