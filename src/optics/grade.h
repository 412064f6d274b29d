// What the grading keys of [exposure] mean.
#pragma once

#include <airlight/scene.h>
#include <vector>
#include "render/shaderlib/grading.h"

namespace airlight {

/// A table from sRGB codes to sRGB codes, both from 0 to 1.
struct ColorLut {
    glm::ivec3 size{1};
    std::vector<glm::vec4> colors{};  ///< Red changes fastest. A table of curves has one row, for all three.
    glm::vec3 low{0}, high{1};        ///< The codes at its ends.
};

inline bool isGraded(const Exposure& exposure) {
    return exposure.contrast != 1 || exposure.saturation != 1 || exposure.tint != 0 || exposure.highlights != 0 ||
           exposure.shadows != 0 || exposure.vignette != 0;
}

inline shared::GradeData gradeOf(const Exposure& exposure) {
    const glm::vec3 first(exposure.contrast, exposure.saturation, exposure.tint);
    const glm::vec3 rest(exposure.highlights, exposure.shadows, exposure.vignette);
    return {first.x, first.y, first.z, rest.x, rest.y, rest.z, {}};
}

}  // namespace airlight
