// A measurement as pages to hand in.
#pragma once

#include <airlight/measure.h>
#include "image/pages.h"

namespace airlight::daylight {

/// The measurement must outlive them.
Pages sheetOf(const Measurement& measurement);

}  // namespace airlight::daylight
