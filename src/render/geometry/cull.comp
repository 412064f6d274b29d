// Culls each cluster of each instance against a view, picks its level of detail, and writes its draw command.
// Every piece keeps its place in the list, so the order of drawing never depends on the threads.
#version 460
#include "render/context/view.glsl"
#include "render/geometry/placement.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly buffer CullBlock { CullData cull; };
layout(binding = 1) readonly buffer Instances { InstanceData instances[]; };
layout(binding = 2) readonly buffer Pieces { ivec2 pieces[]; };
layout(binding = 3) readonly buffer Clusters { ClusterData clusters[]; };
layout(binding = 4) readonly buffer Levels { LevelData levels[]; };
layout(binding = 5) writeonly buffer Commands { DrawCommand commands[]; };

void main() {
    int index = linearThread();
    if (index >= cull.pieceCount) return;
    ivec2 piece = pieces[index];
    int id = piece.x < 0 ? ~piece.x : piece.x;
    InstanceData instance = instances[id];
    ClusterData cluster = clusters[piece.y];
    mat3x4 rows = mat3x4(instance.rows[0], instance.rows[1], instance.rows[2]);
    mat3 axes = transpose(mat3(rows));
    vec3 centre = placed(cluster.centre, rows, instance.lowTranslation, cull.origin);
    // A little wider than rounding could make it.
    vec3 halfSize = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * (cluster.halfSize + 1e-6 * abs(cluster.centre)) + 1e-6 * abs(centre);
    bool seen = true;
    [[unroll]] for (int i = 0; i < 6; ++i) seen = seen && dot(cull.planes[i], vec4(centre, 1)) + dot(abs(cull.planes[i].xyz), halfSize) >= 0.0;

    float allowed = piece.x < 0 ? 0.0 : cull.allowedError + cull.allowedErrorPerMetre * length(max(abs(centre) - halfSize, 0.0));
    allowed /= largest(vec3(length(axes[0]), length(axes[1]), length(axes[2])));
    int chosen = 0;
    for (int level = 1; level < cluster.levelCount; ++level) chosen = levels[cluster.firstLevel + level].error <= allowed ? level : chosen;
    LevelData level = levels[cluster.firstLevel + chosen];
    commands[index] = DrawCommand(seen ? level.indexCount : 0, seen ? 1 : 0, level.firstIndex, level.firstVertex, id);
}
