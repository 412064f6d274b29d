#include "measure/estimator.h"
#include <tbb/parallel_for.h>
#include <atomic>
#include <bit>
#include <chrono>
#include <numeric>
#include "measure/sky_patches.h"
#include "reference/directions.h"

namespace airlight::daylight {

using namespace reference;

Estimator::Estimator(const PathScene& world, std::vector<Sensor> sensors, Weighing weighing)
    : world_(world),
      sensors_(std::move(sensors)),
      weighing_(weighing),
      lanesEach_(std::bit_floor(std::clamp<std::size_t>(256 / std::max<std::size_t>(sensors_.size(), 1), 1, streams))),
      tallies_(sensors_.size()),
      lanes_(sensors_.size() * lanesEach_) {
    for (Lane& lane : lanes_) lane.patches.resize(weighing == Weighing::ByPatch ? 2 * SkyPatches::get().size() : 0);
    planRound();
}

bool Estimator::traceLane(std::size_t index, const std::function<bool()>& pause) {
    const std::size_t sensor = index / lanesEach_;
    Tally& tally = tallies_[sensor];
    Lane& lane = lanes_[index];
    double weighed = 0;
    const SkyTally hear = [&](Vec3 direction, double lux, bool direct) {
        if (direction.y <= 0) return;
        if (weighing_ == Weighing::Overcast)
            return void(weighed += lux * (1 + (2 * direction.y)) * (3 * overcastLux / (7 * pi)));
        const std::size_t patch = SkyPatches::get().indexOf(direction);
        weighed += lux;
        lane.patches[patch] += static_cast<float>(lux);
        if (!direct) lane.patches[SkyPatches::get().size() + patch] += static_cast<float>(lux);
    };

    for (; lane.done < tally.wanted; ++lane.done) {
        if (pause()) return false;
        for (std::size_t stream = index % lanesEach_; stream < streams; stream += lanesEach_) {
            const std::uint64_t path =
                tally.firstPath + (static_cast<std::uint64_t>(lane.done - tally.done) * streams) + stream;
            const Sampler sampler(
                (static_cast<std::uint64_t>(world_.scene.render.seed) << 32U) + (sensor * streams) + stream + 1,
                lane.done);
            const double lux = traceLux(world_, sensors_[sensor].ray, {training_.guide(), training_.samplesOf(path)},
                                        sampler, weighing_ == Weighing::None ? nullptr : &hear);
            tally.sums.at(stream) += weighing_ == Weighing::None ? lux : std::exchange(weighed, 0);
        }
    }
    return true;
}

void Estimator::refine(double seconds) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
    const std::function<bool()> pause = [&] { return std::chrono::steady_clock::now() > end; };
    while (!finished()) {
        training_.beginPass(roundPaths_);
        std::atomic<bool> whole = true;
        tbb::parallel_for(std::size_t{0}, lanes_.size(), [&](std::size_t lane) {
            if (!traceLane(lane, pause)) whole = false;
        });
        if (!whole) return;
        endRound();
        planRound();
    }
}

void Estimator::endRound() {
    training_.endPass();
    ++rounds_;
    meanLux_ = 0;
    for (Tally& tally : tallies_) {
        tally.done = tally.wanted;
        const double mean = std::reduce(tally.sums.begin(), tally.sums.end()) / streams;
        double squares = 0;
        for (const double sum : tally.sums) squares += squared(sum - mean);
        tally.estimate = {mean / tally.done, std::sqrt(squares / (streams * (streams - 1))) / tally.done};
        meanLux_ += tally.estimate.lux / static_cast<double>(tallies_.size());
    }
}

/// A corner that is all but black would take for ever, and matters to no one.
double Estimator::allowedError(std::size_t sensor) const {
    return sensors_[sensor].error * glm::max(tallies_[sensor].estimate.lux, 1e-3 * meanLux_);
}

void Estimator::planRound() {
    roundPaths_ = 0;
    double done = 0, needed = 0;
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        Tally& tally = tallies_[i];
        const double excess = tally.estimate.error > 0 ? squared(tally.estimate.error / allowedError(i)) : 0;
        // It aims past the mark, or most sensors would stop on a round whose error happened to seem small.
        const double enough =
            glm::max(excess > 1 ? 1.25 * excess * tally.done : 0, 1.0 * sensors_[i].fewestPaths / streams);
        const double goal =
            glm::max(glm::min(std::ceil(enough), std::ceil(1.0 * sensors_[i].mostPaths / streams)), 1.0 * tally.done);
        tally.wanted = static_cast<int>(glm::min(goal, glm::max(2.0 * tally.done, 1.0)));
        tally.firstPath = roundPaths_;
        roundPaths_ += static_cast<std::uint64_t>(tally.wanted - tally.done) * streams;
        done += tally.done;
        needed += goal;
    }
    progress_ = finished() ? 1 : glm::max(progress_, done / needed);
}

std::size_t Estimator::unsettled() const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < tallies_.size(); ++i) count += tallies_[i].estimate.error > allowedError(i) ? 1 : 0;
    return count;
}

std::uint64_t Estimator::paths() const {
    std::uint64_t count = 0;
    for (const Tally& tally : tallies_) count += static_cast<std::uint64_t>(tally.done) * streams;
    return count;
}

std::vector<float> Estimator::coefficientsOf(std::size_t sensor) const {
    std::vector<float> sums(2 * SkyPatches::get().size());
    for (const Lane& lane : std::span(lanes_).subspan(sensor * lanesEach_, lanesEach_)) {
        const float weight = 1.0F / static_cast<float>(std::max(lane.done, 1) * streams);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * lane.patches[i];
    }
    return sums;
}

}  // namespace airlight::daylight
