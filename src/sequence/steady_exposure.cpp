#include "sequence/steady_exposure.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace airlight {
namespace {

using Row = std::vector<double>;

/// The highest or lowest of each three. The row loses its ends.
Row swept(const Row& row, bool highest) {
    Row result;
    for (auto first = row.begin(); first + 2 < row.end(); ++first)
        result.push_back(highest ? *std::max_element(first, first + 3) : *std::min_element(first, first + 3));
    return result;
}

Row without(const Row& row, bool dips) { return swept(swept(row, dips), !dips); }

}  // namespace

double SteadyExposure::smoothed(int knot) {
    Row row;
    for (int other = knot - reach; other <= knot + reach; ++other) {
        if (!metered_.contains(other)) metered_[other] = meter_(1 + (other * spacing_));
        row.push_back(metered_[other]);
    }
    // Either order alone would settle on one side of a strobe.
    return (without(without(row, true), false).front() + without(without(row, false), true).front()) / 2;
}

double SteadyExposure::ev100At(int frame) {
    const double place = (frame - 1.0) / spacing_;
    const int knot = static_cast<int>(std::floor(place));
    return place == knot ? smoothed(knot) : std::lerp(smoothed(knot), smoothed(knot + 1), place - knot);
}

}  // namespace airlight
