// Adobe's and Resolve's .cube files.
#pragma once

#include <filesystem>
#include "optics/grade.h"

namespace airlight {

ColorLut loadCube(const std::filesystem::path& file);

glm::vec3 lookUp(const ColorLut& lut, glm::vec3 code);

}  // namespace airlight
