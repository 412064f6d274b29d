// Where the sensors go.
#pragma once

#include "measure/site.h"

namespace airlight::daylight {

constexpr double usualSpacing = 0.5;

Grid workPlaneOf(const Site& site, const MeasureOptions& options);

/// With no sensors, round these points.
Grid planRound(const Site& site, const std::vector<Reading>& points);

/// One for each way that the surface faces.
std::vector<Grid> gridsOn(const Site& site, const std::string& surface, std::optional<double> spacing);

std::vector<Point> windowsOn(const Site& site);

}  // namespace airlight::daylight
