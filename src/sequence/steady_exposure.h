// Automatic exposure that does not flicker, and yet depends on no earlier frame.
#pragma once

#include <functional>
#include <map>

namespace airlight {

/// Meters a fixed grid of frames. Flashes and dips that span two of them or fewer are cut out, and what only rises or
/// only falls, such as a sunset, is followed without lag.
class SteadyExposure {
public:
    SteadyExposure(int spacing, std::function<double(int frame)> meter) : spacing_(spacing), meter_(std::move(meter)) {}

    double ev100At(int frame);

    /// How far to either side of a frame it may meter.
    static int framesSeen(int spacing) { return (reach + 1) * spacing; }

private:
    static constexpr int reach = 4;

    double smoothed(int knot);

    int spacing_;
    std::function<double(int)> meter_;
    std::map<int, double> metered_;
};

}  // namespace airlight
