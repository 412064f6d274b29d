// All that a pass is told of the surface that a ray meets.
#include "render/geometry/land_cover.glsl"

layout(binding = rayTerrainSlot) readonly buffer TerrainBlock { RayTerrainData terrain; };
layout(binding = rayHeightsSlot) uniform sampler2D heights;

// Without tangents, the frame comes from how the UVs run across the face. glTF's green points against v.
vec3 mappedNormal(MeshPoint point, mat3 axes, mat2x3 edges, vec3 normal) {
    int map = surfaces[point.surface].maps[normalMap];
    vec3 bump = (2.0 * lookUp(point, normalMap).xyz - 1.0) * vec3(vec2(surfaces[point.surface].normalScale), 1);
    vec4 given = blended(point, tangentAt);
    vec2 start = uvOf(map, attributeOf(point, 0, uvAt));
    vec2 a = uvOf(map, attributeOf(point, 1, uvAt)) - start, b = uvOf(map, attributeOf(point, 2, uvAt)) - start;
    mat2x3 alongUv = edges * mat2(b.y, -a.y, -b.x, a.x) * sign(a.x * b.y - a.y * b.x);
    vec3 alongU = given.w != 0.0 ? axes * given.xyz : alongUv[0];
    vec3 tangent = unitOr(alongU - normal * dot(normal, alongU), vec3(0)), across = cross(normal, tangent);
    float side = given.w != 0.0 ? given.w * determinant(axes) : -dot(across, alongUv[1]);
    return normalize(bump.x * tangent + (side < 0.0 ? -bump.y : bump.y) * across + max(bump.z, 1e-3) * normal);
}

void readMesh(Intersection hit, inout HitData data) {
    MeshPoint point = meshPointAt(hit);
    mat3 axes = axesOf(hit);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(cofactors[0], axes[0]) < 0.0 ? -1.0 : 1.0;
    data.faceNormal = frontNormalOf(point, axes);
    data.normal = unitOr(handedness * (cofactors * blended(point, normalAt).xyz), data.faceNormal);
    if (surfaces[point.surface].maps[normalMap] >= 0) data.normal = mappedNormal(point, axes, edgesOf(point, axes), data.normal);
    vec4 color = colorOf(point), metalRough = lookUp(point, metalRoughMap);
    data.weight *= coverageOf(point, color.a);
    data.color = color.rgb;
    data.roughness = metalRough.g;
    data.metallic = metalRough.b;
    data.emission = lookUp(point, surfaces[point.surface].maps[emissionMap] >= 0 ? emissionMap : specularMap).rgb;
    data.transmission = lookUp(point, transmissionMap).r;
}

// In the unit cube. The outer ring of vertices is the skirt.
vec3 terrainVertex(ivec2 vertex) {
    ivec2 last = textureSize(heights, 0) - 1, inside = clamp(vertex - 1, ivec2(0), last);
    return vec3(vec2(inside) / vec2(last), inside == vertex - 1 ? texelFetch(heights, inside, 0).r : 0.0).xzy;
}

float heightAt(vec2 uv) { return textureLod(heights, tableUv(uv, vec2(textureSize(heights, 0))), 0.0).r; }

// Triangles are numbered as bottom_levels.cpp makes them.
void readTerrain(Intersection hit, inout HitData data) {
    ivec2 samples = textureSize(heights, 0);
    int cell = hit.triangle >> 1, far = hit.triangle & 1, across = samples.x + 1;
    ivec2 corner = ivec2(cell % across, instances[hit.instance].first + cell / across) + far;
    vec3 start = terrainVertex(corner);
    mat2x3 edges = mat2x3(terrainVertex(corner + ivec2(1 - 2 * far, 0)) - start, terrainVertex(corner + ivec2(0, 1 - 2 * far)) - start);
    vec3 unit = start + edges * hit.place;
    data.faceNormal = unitOr(cross(terrain.size * edges[0], terrain.size * edges[1]), vec3(0, 1, 0));
    if (abs(data.faceNormal.y) < 1e-4) {
        data.normal = data.faceNormal;
        if (terrain.natural != 0 || terrain.drape >= 0) data.color = soil;
        return;
    }
    data.faceNormal *= sign(data.faceNormal.y);
    vec3 gap = vec3(1.0 / vec2(samples - 1), 0);
    vec2 rise = vec2(heightAt(unit.xz + gap.xz) - heightAt(unit.xz - gap.xz), heightAt(unit.xz + gap.zy) - heightAt(unit.xz - gap.zy));
    vec2 slope = terrain.size.y * rise / (2.0 * gap.xy * terrain.size.xz);
    data.normal = normalize(vec3(-slope.x, 1, -slope.y));
    if (terrain.drape >= 0) data.color = textureLod(images[nonuniformEXT(terrain.drape)], unit.xz, 0.0).rgb;
    float bump;
    if (terrain.natural != 0) data.color = landCover(terrain.size * unit + vec3(0, terrain.lowest, 0), length(slope), 0.0, bump);
}

HitData hitDataOf(Intersection hit, vec3 direction, vec3 weight) {
    HitData data = HitData(weight, hit.distance, vec3(0), 1.0, vec3(0), 1.0, vec3(1), groundMaterial, vec3(1), 1.0);
    if (hit.distance < 0.0) return data;
    data.material += 1 + instances[hit.instance].surface;
    if (instances[hit.instance].isTerrain != 0) {
        readTerrain(hit, data);
        data.faceNormal = axesOf(hit) * data.faceNormal;
        data.normal = axesOf(hit) * data.normal;
    } else {
        readMesh(hit, data);
    }
    if (dot(data.faceNormal, direction) >= 0.0) {
        if (surfaces[instances[hit.instance].surface].refracts != 0) data.material |= backFaceBit;
        data.faceNormal = -data.faceNormal;
        data.normal = -data.normal;
    }
    if (dot(data.normal, direction) >= 0.0) data.normal = data.faceNormal;
    return data;
}
