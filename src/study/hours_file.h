// Sun hours as a chart, an EXR or a table.
#pragma once

#include <airlight/study.h>

#include "files/output.h"

namespace airlight {

/// saveSunHours() as part of a job's next commit.
void writeSunHours(Outputs& outputs, const SunHours& study, const std::filesystem::path& file);

}  // namespace airlight
