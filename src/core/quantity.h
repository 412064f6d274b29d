// Quantities as people type them. Scene files, flags and the editor's boxes all read numbers here.
//
// For a key of a field table, call conform(field, parseValue(field, text)), which passes on the field's unit. These
// functions serve what has no field. Each fails with the likely meaning, and leaves ranges to its caller.
#pragma once

#include <airlight/values.h>

#include <span>
#include <string_view>
#include <vector>

#include "core/math.h"

namespace airlight {

/// A number in `unit`, from a bare one or from one in any unit of the same kind: for "m", `300`, `1.5km` or `5 ft 6
/// in`. `1,500` and `1,5` are refused. `inf` is infinity.
///
/// `unit` is one of m, deg, K, C, lm, lx, cd, "cd or lx", cd/m2, 1/m, m/s, s, min, day, hPa, EV, stops, px and fps, or
/// a multiple of one. An empty unit is a plain number, which may be given in per cent.
double parseQuantity(std::string_view text, std::string_view unit);

/// A list of any length, as in `50,100,1.5km`. It must pass requireSeparateNumbers().
std::vector<double> parseQuantities(std::string_view list, std::string_view unit);

/// Refuses a list in which a comma more likely lies within a number: `1,500` metres, `10,000`, `0,05` or `1,5km`.
/// A comma with a space after it always separates.
void requireSeparateNumbers(std::string_view list, std::string_view unit);

/// Whether both name one unit, as "Inches" and "in" do.
bool isSameUnit(std::string_view first, std::string_view second);

/// Width and height, from `1920x1080`, `1920 × 1080`, `1920,1080`, `1080p` or `4K`.
Vec2 parsePictureSize(std::string_view text);

/// Linear, from `0.8`, `0.7,0.75,0.8`, or sRGB `#c8c8c8`, `#ccc` or `rgb(200, 200, 200)`. Without a unit the colour is
/// a multiplier, and `200,200,200` is refused unless a number has a decimal point.
Vec3 parseColor(std::string_view text, std::string_view unit = {});

/// Whether a multiplier's numbers would be taken for 8-bit sRGB codes, if none had a decimal point.
bool resemblesColorCodes(std::span<const double> channels);

}  // namespace airlight
