// One map of a sheet: a grid in colours, drawn to scale, with its walls and its legend.
#pragma once

#include <airlight/measure.h>
#include "image/pages.h"

namespace airlight::daylight {

struct Map {
    std::string caption;
    const Grid* grid;
    std::vector<double> values{};  ///< For each of its readings.
    Legend legend{};
    std::vector<Reading> points{};  ///< Are marked with their numbers.
    double north = 0;
};

void drawMap(const Page& page, const Map& map, Vec2 corner, Vec2 size);

/// Along the bottom of a box.
void drawLegend(const Page& page, const Legend& legend, Vec2 corner, Vec2 size);

/// Blue for less and red for more, about a white that stands for no change.
Legend legendOfChanges(const std::vector<double>& changes);

}  // namespace airlight::daylight
