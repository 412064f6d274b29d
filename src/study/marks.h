// What every study's picture carries: a heading, north, a scale and the named points.
#pragma once

#include "image/canvas.h"
#include "study/context.h"

namespace airlight::study {

inline const Vec3 paper(1), ink(0.012), faintInk(0.16), skyColor(0.78, 0.85, 0.93);

constexpr int margin = 24, headingHeight = 84, footHeight = 84;

/// So that the heading and the foot have room.
constexpr int leastWidth = 640;

void drawHeading(Canvas& canvas, std::string_view title, std::string_view subtitle);

/// At the right of the foot. Only a parallel view has a scale, and a panorama has no arrow.
void drawNorthAndScale(Canvas& canvas, const Viewpoint& eye, Size map);

/// On a map of this corner and size, which need not be the grid's.
void drawPoints(Canvas& canvas, const std::vector<Point>& points, const SensorGrid& grid, glm::ivec2 corner, Size map);

/// Its name, or else its number.
std::string nameOf(const std::vector<Point>& points, std::size_t index);

/// The largest of 1, 2 and 5 times a power of ten that is no more.
double roundedDown(double number);

/// From 0 to 1 it is lighter at every step, so that it reads in grey too.
Vec3 rampAt(double share);

}  // namespace airlight::study
