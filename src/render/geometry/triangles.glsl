// Triangles in compute. A pixel is tested in homogeneous coordinates (Olano and Greer 1997), so nothing is clipped. Its
// key is its depth above its triangle's number, and the greatest wins, so the order of the threads cannot matter.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "render/geometry/compute_raster_data.h"
#include "render/geometry/placement.glsl"

layout(binding = rasterCommandsSlot) readonly buffer Commands { DrawCommand commands[]; };
layout(binding = rasterInstancesSlot) readonly buffer Instances { InstanceData instances[]; };
layout(binding = rasterPagesSlot) readonly buffer Pages { RasterPageData pages[]; };
layout(binding = rasterSurfacesSlot) readonly buffer Surfaces { RasterSurfaceData surfaces[]; };
layout(binding = rasterTargetSlot) readonly buffer Target { RasterTargetData target; };

layout(buffer_reference, buffer_reference_align = 4) readonly buffer Floats { float at[]; };
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Indices { int at[]; };

struct Triangle {
    uint number;
    int instance, surface;
    ivec3 corners;
    mat3 positions;  // from the view's origin
    vec3 x, y, z, w;  // of the corners; x / w and y / w are pixels
};

vec3 vertexOf(uint number, int corner) {
    Floats values = Floats(uvec2(pages[number >> triangleBits].positions));
    return vec3(values.at[3 * corner], values.at[3 * corner + 1], values.at[3 * corner + 2]);
}

mat3x4 rowsOf(int instance) { return mat3x4(instances[instance].rows[0], instances[instance].rows[1], instances[instance].rows[2]); }

int surfaceOf(int instance) { return instances[instance].material - groundMaterial - 1; }

// A corner comes out the same in every triangle that has it, and in every shader.
Triangle triangleNumber(uint number) {
    DrawCommand command = commands[number >> triangleBits];
    Indices indices = Indices(uvec2(pages[number >> triangleBits].indices));
    int first = command.firstIndex + 3 * int(number & (1u << triangleBits) - 1u);
    Triangle made;
    made.number = number;
    made.instance = command.firstInstance;
    made.surface = surfaceOf(made.instance);
    [[unroll]] for (int i = 0; i < 3; ++i) {
        made.corners[i] = command.firstVertex + indices.at[first + i];
        precise vec3 p = placed(vertexOf(number, made.corners[i]), rowsOf(made.instance), instances[made.instance].lowTranslation, raster.origin);
        precise vec4 clip = raster.clipFromRelative * vec4(p, 1);
        precise vec2 scaled = (clip.xy + clip.w) * (0.5 * vec2(target.size));
        made.positions[i] = p;
        made.x[i] = scaled.x;
        made.y[i] = scaled.y;
        made.z[i] = clip.z;
        made.w[i] = clip.w;
    }
    return made;
}

// Each corner's weight at a point, before they are divided by their sum. An edge's changes only its sign from one of its
// triangles to the other, so there are no cracks.
vec3 weightsAt(Triangle triangle, vec2 point) {
    precise vec3 x = fma(triangle.w, -point.xxx, triangle.x), y = fma(triangle.w, -point.yyy, triangle.y);
    precise vec3 weights = x.yzx * y.zxy - x.zxy * y.yzx;
    return weights;
}

// How those change from pixel to pixel. Any point serves, and one near the triangle keeps them precise.
mat2x3 weightStepsOf(Triangle triangle, vec2 near) {
    vec3 x = triangle.x - near.x * triangle.w, y = triangle.y - near.y * triangle.w;
    return mat2x3(y.yzx * triangle.w.zxy - y.zxy * triangle.w.yzx, x.zxy * triangle.w.yzx - x.yzx * triangle.w.zxy);
}

// The sign that the weights have inside it: positive if it winds clockwise on the screen.
float turnOf(Triangle triangle, vec2 near) { return sign(dot(weightsAt(triangle, near), triangle.w)); }

bool showsFront(Triangle triangle, float turn) {
    return turn * determinant(mat3(rowsOf(triangle.instance))) * float(surfaces[triangle.surface].winding) < 0.0;
}
