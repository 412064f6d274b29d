#include <airlight/measure.h>
#include <algorithm>
#include "core/color.h"
#include "study/marks.h"

namespace airlight {

Legend Legend::spanning(std::vector<double> values) {
    constexpr double bands = 10;
    std::ranges::sort(values);
    Legend legend;
    if (values.empty() || values.back() <= 0) return {.colors = {toColor(study::rampAt(0))}};

    const double high = values.back();
    const double median = values[values.size() / 2];
    const double low = glm::max(values[values.size() / 50], glm::max(median / 20, 1e-5 * high));
    if (median > 0 && high > 4 * median) {
        const std::vector<double> steps = high > 2000 * low ? std::vector<double>{1, 3} : std::vector<double>{1, 2, 5};
        for (auto power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high); ++power) {
            for (const double step : steps) legend.bounds.push_back(step * std::pow(10, power));
        }
    } else {
        const double step = study::roundedDown(2 * glm::max(high - low, 0.05 * high) / bands);
        for (auto i = static_cast<int>(low / step); i * step < high; ++i) legend.bounds.push_back(i * step);
    }
    std::erase_if(legend.bounds, [&](double bound) { return bound <= low || bound >= high; });
    for (std::size_t i = 0; i <= legend.bounds.size(); ++i) {
        legend.colors.push_back(toColor(study::rampAt(
            legend.bounds.empty() ? 0.7 : static_cast<double>(i) / static_cast<double>(legend.bounds.size()))));
    }
    return legend;
}

Color Legend::colorOf(double value) const {
    return colors.at(std::ranges::upper_bound(bounds, value) - bounds.begin());
}

}  // namespace airlight
