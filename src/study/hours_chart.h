// Sun hours as a picture.
#pragma once

#include "study/calendar.h"
#include "study/site.h"

namespace airlight::study {

Picture chartOf(const SunHours& study, const Survey& survey, const Calendar& calendar, const std::vector<Point>& points,
                std::optional<double> plane);

}  // namespace airlight::study
