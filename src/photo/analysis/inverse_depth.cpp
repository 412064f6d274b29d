#include "photo/analysis/inverse_depth.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace airlight {
namespace {

float interpolated(const InverseDepthMap& map, float x, float y) {
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const float nearest = map.values[map.indexOf(std::lrint(x), std::lrint(y))];
    if (!isKnown(nearest)) return nearest;
    const std::array across{1 - (x - left), x - left};
    const std::array down{1 - (y - top), y - top};
    float sum = 0;
    float total = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const float value = map.values[map.indexOf(std::min(left + (corner % 2), map.size.width - 1),
                                                   std::min(top + (corner / 2), map.size.height - 1))];
        if (!isKnown(value) || areApart(value, nearest)) continue;
        sum += across[corner % 2] * down[corner / 2] * value;
        total += across[corner % 2] * down[corner / 2];
    }
    return sum / total;
}

void keepSparseSamples(const InverseDepthMap& from, InverseDepthMap& into) {
    for (int y = 0; y < from.size.height; ++y) {
        for (int x = 0; x < from.size.width; ++x) {
            float& value = into.values[into.indexOf(x * into.size.width / from.size.width,
                                                    y * into.size.height / from.size.height)];
            if (!isKnown(value)) value = from.values[from.indexOf(x, y)];
        }
    }
}

}  // namespace

bool haveOneShape(Size a, Size b) {
    if (a.width > b.width) std::swap(a, b);
    const double aspect = 1.0 * b.width / b.height;
    const double pixelsOff = std::abs(a.width - (a.height * aspect)) / std::max(aspect, 1.0);
    const double shareOff = std::abs((a.width / (a.height * aspect)) - 1);
    return shareOff <= 0.02 || (pixelsOff <= 1 && shareOff <= 0.1);
}

void resample(const InverseDepthMap& from, Size size, InverseDepthMap& into) {
    into.reshape(size);
    const auto placeOf = [](int at, int wanted, int stored) {
        return std::clamp(((at + 0.5F) * stored / wanted) - 0.5F, 0.0F, stored - 1.0F);
    };
    for (int y = 0; y < size.height; ++y) {
        const float row = placeOf(y, size.height, from.size.height);
        for (int x = 0; x < size.width; ++x) {
            into.values[into.indexOf(x, y)] = interpolated(from, placeOf(x, size.width, from.size.width), row);
        }
    }
    if (from.size.width > size.width) keepSparseSamples(from, into);
}

}  // namespace airlight
