// The field tables of the structs in <airlight/scene.h>.
#pragma once

#include <airlight/scene.h>

#include "core/record.h"

namespace airlight {

const FieldTable& sceneFields();

inline Record recordOf(Scene& scene) { return {&sceneFields(), &scene}; }

}  // namespace airlight
