// The files that a scene reads, which no job on it may write over.
#pragma once

#include <airlight/assets.h>

#include "files/output.h"

namespace airlight {

/// Every file that it names, shown or not; what its models name in turn; and every frame of its numbered volumes.
/// It loads the models. A scene does not know its own file, so whoever opened that adds it.
Inputs inputsOf(const Scene& scene, const Assets& assets);

}  // namespace airlight
