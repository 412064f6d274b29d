// The device's side of assets/terrain/land_cover.h.
#include "render/shaderlib/noise.glsl"

const vec3 soil = vec3(0.09, 0.07, 0.05);

// The height of crags and crowns, which the height field is too coarse to hold.
float bumpAt(vec3 point, float footprint) { return fractalNoise(point / 70.0, 5, 2u, 2.0 * footprint / 70.0); }

// Temperate mountains: meadow and forest, then tundra and snow, and rock wherever it is too steep to hold them.
// Also gives bumpAt().
vec3 landCover(vec3 point, float steepness, float footprint, out float bump) {
    const float treeLine = 1250.0, snowLine = 1650.0;
    float broad = fractalNoise(point / 420.0, 3, 1u, footprint / 420.0), fine = bumpAt(point, footprint);
    float height = point.y + 55.0 * broad + 25.0 * fine;
    float wooded = smoothstep(-0.5, 0.1, broad + 0.4 * fine + 5.0 * (min(steepness, 0.45) - 0.2));
    vec3 color = mix(vec3(0.095, 0.135, 0.04), vec3(0.03, 0.056, 0.026), wooded);
    color = mix(color, vec3(0.15, 0.135, 0.065), smoothstep(treeLine - 130.0, treeLine + 70.0, height));
    float bare = steepness + 0.05 * (broad + fine) + 0.45 * smoothstep(treeLine, snowLine, height);
    color = mix(color, vec3(0.135, 0.13, 0.125), smoothstep(0.9, 1.2, bare)) * exp(0.07 * fine);
    color *= exp(0.16 * fractalNoise(point / 1.6, 5, 3u, 2.0 * footprint / 1.6));
    bump = fine;
    return mix(color, vec3(0.85, 0.87, 0.9), smoothstep(snowLine - 30.0, snowLine + 50.0, height - 450.0 * max(steepness - 0.75, 0.0)));
}
