// Fills the block of airlight_atmosphere.glsl, a row in each thread.
#version 460
#include "atmosphere/host_block.glsl"
#include "render/fog/ambient.glsl"
#include "render/fog/light_paths.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) writeonly buffer Result { vec4 rows[]; };

float harmonic(int index, vec3 n) {
    return float[](0.282095, 0.488603 * n.y, 0.488603 * n.z, 0.488603 * n.x, 1.092548 * n.x * n.y, 1.092548 * n.y * n.z,
                   0.315392 * (3.0 * n.z * n.z - 1.0), 1.092548 * n.x * n.z, 0.546274 * (n.x * n.x - n.y * n.y))[index];
}

// An icosahedron's corners integrate products of these harmonics exactly.
vec3 ambientTerm(int index) {
    Harmonics light = harmonicsOf(ambientAt(vec3(0), false));
    vec3 sum = vec3(0), corner = normalize(vec3(0, 1, 1.618034));
    for (int i = 0; i < 12; ++i, corner = corner.yzx) {
        vec3 normal = corner * vec3(1 - 2 * (i / 3 & 1), 1 - 2 * (i / 6), 1 - 2 * ((i / 3 & 1) ^ (i / 6)));
        sum += harmonic(index, normal) * diffuseFrom(light, mat3(host.axes) * normal);
    }
    return sum * (4.0 * pi / 12.0);
}

vec3 bodyTerm(int beam, bool direction) {
    if (direction) return view.beams[beam].toLight * mat3(host.axes);
    return (host.cloudsApart != 0 ? clearIlluminance(beam, vec3(0)) : beamIlluminance(beam, vec3(0))) * exp(-depthToward(beam, vec3(0)).spread);
}

void main() {
    int row = int(gl_LocalInvocationIndex), beam = host.bodies[row >> 1 & 1];
    if (row < 4) rows[row] = vec4(beam < 0 ? vec3(0) : bodyTerm(max(beam, 0), (row & 1) == 0), 0);
    else if (row < 13) rows[row] = vec4(ambientTerm(row - 4), 0);
    else if (row == 13) rows[row] = host.slicing;
}
