// The values that each metric gives, and the figures that sum them up.
#pragma once

#include <airlight/measure.h>

namespace airlight::daylight {

struct Quantity {
    const char *key, *title, *unit;
    double Reading::* value;
};

/// Those that get a map.
std::vector<Quantity> quantitiesOf(Metric metric);
/// The same, and then lux and its error where they apply.
std::vector<Quantity> columnsOf(Metric metric);

/// `fluxError` is the standard error of the lumens on all of it.
std::vector<Figure> figuresOf(const Grid& grid, Metric metric, double fluxError);

/// With about three digits.
std::string numberText(double value);
std::string textOf(const Figure& figure);

}  // namespace airlight::daylight
