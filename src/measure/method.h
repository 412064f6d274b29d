// What a sheet says of the place and the method.
#pragma once

#include <airlight/measure.h>

namespace airlight::daylight {

/// Of a scene whose place is settled.
std::string placeTextOf(const Scene& scene);

std::string methodTextOf(const Scene& scene, const MeasureOptions& options, std::uint64_t paths);

}  // namespace airlight::daylight
