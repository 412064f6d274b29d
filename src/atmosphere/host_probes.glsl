// The light all round a point, from a host's grid of probes.
#include "atmosphere/host_block.glsl"
#include "render/fog/ambient.glsl"

layout(binding = probesSlot) uniform sampler3D probeGrid;  // nine blocks along Z, one for each term of Harmonics

struct Surroundings {
    Harmonics light;
    float rim;  // the share of the light that is the open's
};

Surroundings surroundingsAt(vec3 p, vec3 aside, Ambient open) {
    vec3 size = vec3(textureSize(probeGrid, 0) / ivec3(1, 1, 9));
    vec3 unit = vec4(p, 1) * mat3x4(host.gridPlanes[0], host.gridPlanes[1], host.gridPlanes[2]), inside = clamp(unit, 0.0, 1.0);
    // Probes stand off the walls, so the outermost hold for a cell beyond.
    float rim = saturate(largest(abs(unit - inside) * max(size - 1.0, 1.0)) - 1.0);
    vec3 terms[9], texel = inside * (size - 1.0) + 0.5;
    [[unroll]] for (int i = 0; i < 9; ++i) terms[i] = (1.0 - rim) * textureLod(probeGrid, (texel + vec3(0, 0, float(i) * size.z)) / (size * vec3(1, 1, 9)), 0.0).rgb;
    Harmonics light = harmonicsOf(open);
    light.mean = rim * light.mean + terms[0];
    light.linear = rim * light.linear + mat3(terms[1], terms[2], terms[3]);
    [[unroll]] for (int i = 0; i < 5; ++i) light.quadratic[i] = rim * light.quadratic[i] + terms[4 + i];
    return Surroundings(light, rim);
}

// What fog of albedo 1 scatters back along a view.
vec3 fogLightAt(vec3 p, vec3 direction, float g) { return scatteredSharply(surroundingsAt(p, vec3(0), ambientAt(p, true)).light, direction, g); }
