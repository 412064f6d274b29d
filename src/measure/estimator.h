// Traces paths from each sensor until its lux is known well enough.
#pragma once

#include <functional>
#include <span>
#include "reference/guide_training.h"
#include "reference/path.h"

namespace airlight::daylight {

/// Sensors that lie near each other. What a path from one of them finds, the others see too, for the price of a shadow
/// ray (Bekaert and others 2002).
struct SensorTile {
    static constexpr int side = 4;

    std::vector<std::size_t> sensors;
    double error;  ///< The share of its value at which a sensor is done.
    /// A value under this share of the median of all counts as that much. A dark corner would take for ever.
    double floor;
    int fewestPaths, mostPaths;
};

/// What a path's light is weighed by. All but the first need a scene that has kept only an even sky of 1 cd/m2.
enum class Weighing : std::uint8_t { None, Overcast, ByPatch };

/// The lux in the open that Weighing::Overcast stands for.
constexpr double overcastLux = 10000;

class Estimator {
public:
    /// A sensor is its place, and the way that it faces. Each is in one tile.
    Estimator(const reference::PathScene& world, std::vector<Ray> sensors, std::vector<SensorTile> tiles,
              Weighing weighing);

    /// Traces for about that long.
    void refine(double seconds);
    bool finished() const { return roundPaths_ == 0; }
    /// Whether every sensor has some paths.
    bool hasValues() const { return rounds_ > 0; }
    double progress() const { return progress_; }

    struct Estimate {
        double lux = 0, error = 0;
    };
    Estimate estimateOf(std::size_t sensor) const { return estimateOf(sensor, std::array{1.0}); }
    /// Of a weighted sum of the sensors from `first` on.
    Estimate estimateOf(std::size_t first, std::span<const double> weights) const;
    /// How many sensors have not reached their error.
    std::size_t unsettled() const;
    std::uint64_t paths() const;

    /// Lux for 1 cd/m2 in each patch of the sky: first all of it, and then what came by a bounce.
    std::vector<float> coefficientsOf(std::size_t sensor) const;

private:
    /// The spread between these independent sequences of paths gives the error.
    static constexpr int streams = 32;
    using Shares = std::array<double, std::size_t{SensorTile::side} * SensorTile::side>;

    struct Tally {
        std::size_t tile = 0, place = 0;
        std::array<double, streams> sums{}, means{};  ///< The means are those at the end of a round.
    };

    struct Round {
        int done = 0, wanted = 0;  ///< Paths from each of a tile's sensors, in each stream.
        std::uint64_t firstPath = 0;
    };

    /// Some of a tile's streams, which one thread traces.
    struct Lane {
        int done = 0;
        std::vector<float> patches{};
    };

    bool traceLane(std::size_t index, const std::function<bool()>& pause);
    /// The balance heuristic's weight for each of the tile's sensors.
    Shares sharesOf(const reference::SensorPath::End& end, const SensorTile& tile, std::size_t finder) const;
    void tally(const reference::SensorPath& path, const SensorTile& tile, std::size_t finder, std::size_t stream,
               Lane& lane);
    void endRound();
    void planRound();
    /// Its error, over what is allowed.
    double excessOf(std::size_t sensor) const;

    const reference::PathScene& world_;
    std::vector<Ray> sensors_;
    std::vector<SensorTile> tiles_;
    Weighing weighing_;
    std::size_t lanesEach_;
    std::vector<Tally> tallies_;
    std::vector<Round> plans_;
    std::vector<Lane> lanes_;
    reference::GuideTraining training_;
    std::uint64_t roundPaths_ = 0;
    int rounds_ = 0;
    double progress_ = 0, medianLux_ = 0;
};

}  // namespace airlight::daylight
