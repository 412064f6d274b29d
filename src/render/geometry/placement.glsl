// Instances are placed relative to a view's origin. Both are sums of two floats, so a scene may lie anywhere.
#include "render/geometry/geometry_data.h"

vec3 placed(vec3 point, mat3x4 rows, vec3 lowTranslation, SplitPoint origin) {
    precise vec3 translation = (vec3(rows[0].w, rows[1].w, rows[2].w) - origin.high.xyz) + (lowTranslation - origin.low.xyz);
    return point * mat3(rows) + translation;
}
