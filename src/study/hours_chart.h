// Sun hours as a picture.
#pragma once

#include "study/calendar.h"
#include "study/context.h"

namespace airlight::study {

Picture chartOf(const SunHours& study, const SensorGrid& grid, const Calendar& calendar,
                const std::vector<Point>& points, std::optional<double> plane);

}  // namespace airlight::study
