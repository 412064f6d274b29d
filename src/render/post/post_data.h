// How radiance becomes a picture.
#ifndef AIRLIGHT_POST_DATA_H
#define AIRLIGHT_POST_DATA_H

#include "render/shaderlib/grading.h"

AIRLIGHT_SHARED_BEGIN

struct PostData {
    mat4 whiteBalance;
    vec4 glarePart;  // the corner and the size of this picture in the glare
    float ev100;
    float automatic;  // 1 to meter, and leave ev100 unused
    float compensation;
    float bloom;
    vec2 unused;
    float nightVision;
    float bloomLevels;
    GradeData grade;
    vec4 lutScale;  // from a code to its place in the table
    vec4 lutOffset;
};

AIRLIGHT_SHARED_END

#endif
