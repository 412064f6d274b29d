// The tables from which all clouds take their forms. They are made when first asked for.
#pragma once

#include <cstdint>
#include <vector>

namespace airlight {

enum class CloudPlan : std::uint8_t { Heaps, Cells, Veil };

/// A plan repeats after this many typical clouds, and the billows after this many of their largest.
constexpr int cloudsAcrossPlan = 32, billowsAcrossTable = 4;

struct CloudTable {
    std::vector<float> values;  ///< Row by row. Each is exactly a half float.
    float least = 0, most = 0;
    float steepest = 0;  ///< The largest change from one texel to the next.
};

/// Every CloudPlan, one after another.
const CloudTable& cloudPlans();
const CloudTable& cloudBillows();

}  // namespace airlight
