// Traces paths from each sensor until its lux is known well enough.
#pragma once

#include <span>
#include "reference/guide_training.h"
#include "reference/path.h"

namespace airlight::daylight {

struct Sensor {
    Ray ray;       ///< Where it is, and the way that it faces.
    double error;  ///< The share of its value at which it is done.
    int fewestPaths, mostPaths;
};

/// What a path's light is weighed by. All but the first need a scene whose only light is an even sky of 1 cd/m2.
enum class Weighing : std::uint8_t { None, Overcast, ByPatch };

/// The lux in the open that Weighing::Overcast stands for.
constexpr double overcastLux = 10000;

class Estimator {
public:
    Estimator(const reference::PathScene& world, std::vector<Sensor> sensors, Weighing weighing);

    /// Traces for about that long, or to the end of a round.
    void refine(double seconds);
    bool finished() const { return roundPaths_ == 0; }
    /// Whether every sensor has some paths.
    bool hasValues() const { return rounds_ > 0; }
    double progress() const { return progress_; }

    struct Estimate {
        double lux = 0, error = 0;
    };
    const Estimate& estimateOf(std::size_t sensor) const { return tallies_[sensor].estimate; }
    /// How many sensors have not reached their error.
    std::size_t unsettled() const;
    std::uint64_t paths() const;

    /// Lux for 1 cd/m2 in each patch of the sky: first all of it, and then what came by a bounce.
    std::vector<float> coefficientsOf(std::size_t sensor) const;

private:
    /// The spread between these independent sequences of paths gives the error.
    static constexpr int streams = 32;

    struct Tally {
        std::array<double, streams> sums{};
        int done = 0, wanted = 0;     ///< Paths in each stream.
        std::uint64_t firstPath = 0;  ///< Within the round.
        Estimate estimate;
    };

    /// Some of a sensor's streams, which one thread traces.
    struct Lane {
        int done = 0;
        std::vector<float> patches{};
    };

    bool traceLane(std::size_t index, const std::function<bool()>& pause);
    void endRound();
    void planRound();
    double allowedError(std::size_t sensor) const;

    const reference::PathScene& world_;
    std::vector<Sensor> sensors_;
    Weighing weighing_;
    std::size_t lanesEach_;
    std::vector<Tally> tallies_;
    std::vector<Lane> lanes_;
    reference::GuideTraining training_;
    std::uint64_t roundPaths_ = 0;
    int rounds_ = 0;
    double progress_ = 0, meanLux_ = 0;
};

}  // namespace airlight::daylight
