// A measurement as a sheet, a table or an EXR.
#pragma once

#include <airlight/measure.h>
#include "files/output.h"

namespace airlight {

/// saveMeasurement() as part of a job's next commit.
void writeMeasurement(Outputs& outputs, const Measurement& measurement, const std::filesystem::path& file);

}  // namespace airlight
