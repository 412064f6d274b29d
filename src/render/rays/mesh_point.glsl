// A point of a mesh, with its textures. This and surface_hit.glsl are the device's side of trace/surface_point.cpp.
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_nonuniform_qualifier : require
#include "render/rays/intersection.glsl"
#include "render/rays/traced_scene_data.h"
#include "render/shaderlib/fresnel.glsl"

layout(binding = rayInstancesSlot) readonly buffer InstanceBlock { RayInstanceData instances[]; };
layout(binding = rayClustersSlot) readonly buffer ClusterBlock { RayClusterData clusters[]; };
layout(binding = raySurfacesSlot) readonly buffer SurfaceBlock { RaySurfaceData surfaces[]; };
layout(binding = rayMapsSlot) readonly buffer MapBlock { RayMapData maps[]; };
layout(binding = rayTexturesSlot) uniform sampler2D images[];

layout(buffer_reference, buffer_reference_align = 4) readonly buffer Floats { float at[]; };
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Indices { int at[]; };

// As in TextureSlot.
const int baseColorMap = 0, emissionMap = 1, metalRoughMap = 2, normalMap = 3, specularMap = 5, transmissionMap = 6;

// VertexAttributes, in floats.
const int normalAt = 0, tangentAt = 3, uvAt = 7, colorAt = 11, vertexFloats = 15;

struct MeshPoint {
    int surface, cluster;
    ivec3 corners;
    vec3 weights;
    vec4 uv;
};

vec4 attributeOf(MeshPoint point, int corner, int offset) {
    Floats values = Floats(uvec2(clusters[point.cluster].attributes));
    int first = vertexFloats * point.corners[corner] + offset;
    return vec4(values.at[first], values.at[first + 1], values.at[first + 2], values.at[first + 3]);
}

vec4 blended(MeshPoint point, int offset) {
    return mat3x4(attributeOf(point, 0, offset), attributeOf(point, 1, offset), attributeOf(point, 2, offset)) * point.weights;
}

vec3 positionOf(MeshPoint point, int corner) {
    Floats values = Floats(uvec2(clusters[point.cluster].positions));
    int first = 3 * point.corners[corner];
    return vec3(values.at[first], values.at[first + 1], values.at[first + 2]);
}

// A ray is told only the first instance of the group that it met.
Intersection withOwnInstance(Intersection hit) {
    if (hit.distance >= 0.0 && instances[hit.instance].isTerrain == 0) hit.instance += clusters[instances[hit.instance].first + hit.cluster].member;
    return hit;
}

MeshPoint meshPointAt(Intersection hit) {
    int cluster = instances[hit.instance].first + hit.cluster, first = 3 * hit.triangle;
    Indices indices = Indices(uvec2(clusters[cluster].indices));
    MeshPoint point = MeshPoint(instances[hit.instance].surface, cluster,
                                ivec3(indices.at[first], indices.at[first + 1], indices.at[first + 2]),
                                vec3(1.0 - hit.place.x - hit.place.y, hit.place), vec4(0));
    point.uv = blended(point, uvAt);
    return point;
}

vec2 uvOf(int map, vec4 sets) {
    vec3 source = vec3(maps[map].uvSet == 0 ? sets.xy : sets.zw, 1);
    return vec2(dot(maps[map].u, source), dot(maps[map].v, source));
}

vec4 lookUp(MeshPoint point, int slot) {
    int map = surfaces[point.surface].maps[slot];
    if (map < 0) return vec4(1);
    vec2 uv = uvOf(map, point.uv);
    return textureLod(images[nonuniformEXT(maps[map].image)], isnan(uv.x + uv.y) || isinf(uv.x + uv.y) ? vec2(0) : uv, 0.0);
}

vec4 colorOf(MeshPoint point) {
    vec4 color = blended(point, colorAt) * lookUp(point, baseColorMap);
    return clamp(color * vec4(1, 1, 1, surfaces[point.surface].opacity), 0.0, 1.0);
}

float coverageOf(MeshPoint point, float alpha) {
    int blend = surfaces[point.surface].blend;
    return blend == opaqueBlend ? 1.0 : blend == maskBlend ? step(surfaces[point.surface].alphaCutoff, alpha) : alpha;
}

mat3 axesOf(Intersection hit) { return mat3(instances[hit.instance].xAxis, instances[hit.instance].yAxis, instances[hit.instance].zAxis); }

vec3 unitOr(vec3 vector, vec3 otherwise) {
    float size = largest(abs(vector));
    return size > 1e-36 && size < 1e36 ? normalize(vector / size) : otherwise;
}

mat2x3 edgesOf(MeshPoint point, mat3 axes) { return axes * mat2x3(positionOf(point, 1) - positionOf(point, 0), positionOf(point, 2) - positionOf(point, 0)); }

vec3 frontNormalOf(MeshPoint point, mat3 axes) {
    mat2x3 edges = edgesOf(point, axes);
    return surfaces[point.surface].winding * (determinant(axes) < 0.0 ? -1.0 : 1.0) * unitOr(cross(edges[0], edges[1]), vec3(0, 1, 0));
}

// The solid glass that a straight ray is in.
struct Absorber {
    vec3 inside;
    float entered;
};

vec3 unabsorbed(Absorber absorber, float distance) { return distance < 1e20 ? exp(-absorber.inside * (distance - absorber.entered)) : vec3(1); }

// What a surface leaves of a light. `left` loses what solids have absorbed on the way to it.
vec3 passageAt(Intersection hit, vec3 direction, inout Absorber absorber, inout vec3 left) {
    MeshPoint point = meshPointAt(hit);
    vec4 color = colorOf(point);
    float coverage = coverageOf(point, color.a), facing = dot(frontNormalOf(point, axesOf(hit)), direction);
    float glass = lookUp(point, transmissionMap).r * (1.0 - surfaces[point.surface].metallic * lookUp(point, metalRoughMap).b);
    float reflectance = mix(surfaces[point.surface].reflectance, 1.0, grazingShare(saturate(abs(facing))));
    vec3 pane = surfaces[point.surface].glassColor * color.rgb * (glass * (1.0 - reflectance) / (1.0 + reflectance));
    if (surfaces[point.surface].refracts == 0) return 1.0 - coverage + coverage * pane;
    if (facing >= 0.0) absorber.inside = surfaces[point.surface].absorption;
    left *= unabsorbed(absorber, hit.distance);
    absorber = Absorber(facing < 0.0 ? surfaces[point.surface].absorption : vec3(0), hit.distance);
    return 1.0 - coverage + coverage * sqrt(pane);
}
