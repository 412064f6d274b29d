#include "measure/estimator.h"
#include <tbb/parallel_for.h>
#include <atomic>
#include <bit>
#include <chrono>
#include <numeric>
#include "core/color.h"
#include "measure/sky_patches.h"
#include "reference/directions.h"

namespace airlight::daylight {

using namespace reference;

Estimator::Estimator(const PathScene& world, std::vector<Ray> sensors, std::vector<SensorTile> tiles, Weighing weighing)
    : world_(world),
      sensors_(std::move(sensors)),
      tiles_(std::move(tiles)),
      weighing_(weighing),
      lanesEach_(std::bit_floor(std::clamp<std::size_t>(256 / std::max<std::size_t>(tiles_.size(), 1), 1, streams))),
      tallies_(sensors_.size()),
      plans_(tiles_.size()),
      lanes_(tiles_.size() * lanesEach_) {
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        for (std::size_t place = 0; place < tiles_[tile].sensors.size(); ++place)
            tallies_[tiles_[tile].sensors[place]] = {tile, place};
    }
    for (std::size_t i = 0; weighing == Weighing::ByPatch && i < lanes_.size(); ++i)
        lanes_[i].patches.resize(2 * SkyPatches::get().size() * tiles_[i / lanesEach_].sensors.size());
    planRound();
}

Estimator::Shares Estimator::sharesOf(const SensorPath::End& end, const SensorTile& tile, std::size_t finder) const {
    Shares shares{};
    Sampler unused(0, 0);
    const bool isSky = end.normal == Vec3(0);
    for (std::size_t i = 0; tile.sensors.size() > 1 && i < tile.sensors.size(); ++i) {
        const Ray& sensor = sensors_[tile.sensors[i]];
        const double distance = isSky ? infinity : glm::distance(end.position, sensor.origin);
        const Vec3 toEnd = isSky ? end.position : (end.position - sensor.origin) / distance;
        const double coupling = glm::max(glm::dot(sensor.direction, toEnd), 0.0) *
                                (isSky ? 1 : -glm::dot(end.normal, toEnd) / squared(distance));
        if (coupling > 0) {
            shares.at(i) =
                coupling *
                luminanceOf(world_.transmittance({sensor.origin, toEnd}, 0.9999 * distance, true, true, unused).share);
        }
    }
    if (!(shares.at(finder) > 0)) {
        shares = {};
        shares.at(finder) = 1;
    }
    const double sum = std::reduce(shares.begin(), shares.end());
    for (double& share : shares) share /= sum;
    return shares;
}

void Estimator::tally(const SensorPath& path, const SensorTile& tile, std::size_t finder, std::size_t stream,
                      Lane& lane) {
    Shares own{};
    own.at(finder) = 1;
    std::array<Shares, 2> shares{};
    const auto add = [&](double lux, const Shares& among) {
        for (std::size_t i = 0; i < tile.sensors.size(); ++i) tallies_[tile.sensors[i]].sums[stream] += lux * among[i];
    };
    for (std::size_t i = 0; i < shares.size(); ++i) {
        if (path.ends.at(i).lux != 0) shares.at(i) = sharesOf(path.ends.at(i), tile, finder);
        if (weighing_ == Weighing::None) add(path.ends.at(i).lux, shares.at(i));
    }
    if (weighing_ == Weighing::None) return add(path.lux - path.ends[0].lux - path.ends[1].lux, own);

    const std::size_t patches = SkyPatches::get().size(), count = tile.sensors.size();
    for (const SensorPath::SkyLight& light : path.sky) {
        if (light.direction.y <= 0) continue;
        const Shares& among = light.end ? shares.at(*light.end) : own;
        add(light.lux *
                (weighing_ == Weighing::Overcast ? (1 + (2 * light.direction.y)) * 3 * overcastLux / (7 * pi) : 1),
            among);
        if (weighing_ != Weighing::ByPatch) continue;
        const std::size_t first = count * (SkyPatches::get().indexOf(light.direction) + (light.direct ? 0 : patches));
        for (std::size_t i = 0; i < count; ++i) lane.patches[first + i] += static_cast<float>(light.lux * among[i]);
    }
}

bool Estimator::traceLane(std::size_t index, const std::function<bool()>& pause) {
    const SensorTile& tile = tiles_[index / lanesEach_];
    const Round& plan = plans_[index / lanesEach_];
    Lane& lane = lanes_[index];
    SensorPath found;
    for (; lane.done < plan.wanted; ++lane.done) {
        if (pause()) return false;
        for (std::size_t stream = index % lanesEach_; stream < streams; stream += lanesEach_) {
            for (std::size_t i = 0; i < tile.sensors.size(); ++i) {
                const std::uint64_t path =
                    plan.firstPath +
                    (((static_cast<std::uint64_t>(lane.done - plan.done) * streams) + stream) * tile.sensors.size()) +
                    i;
                const Sampler sampler((static_cast<std::uint64_t>(world_.scene.render.seed) << 32U) +
                                          (tile.sensors[i] * streams) + stream + 1,
                                      lane.done);
                traceLux(world_, sensors_[tile.sensors[i]], {training_.guide(), training_.samplesOf(path)}, sampler,
                         found);
                tally(found, tile, i, stream, lane);
            }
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

Estimator::Estimate Estimator::estimateOf(std::size_t first, std::span<const double> weights) const {
    std::array<double, streams> sums{};
    for (std::size_t i = 0; i < weights.size(); ++i) {
        for (std::size_t stream = 0; stream < streams; ++stream)
            sums[stream] += weights[i] * tallies_[first + i].means[stream];
    }
    const double mean = std::reduce(sums.begin(), sums.end()) / streams;
    double squares = 0;
    for (const double sum : sums) squares += squared(sum - mean);
    return {mean, std::sqrt(squares / (streams * (streams - 1)))};
}

void Estimator::endRound() {
    training_.endPass();
    ++rounds_;
    for (Round& plan : plans_) plan.done = plan.wanted;
    std::vector<double> values;
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        Tally& each = tallies_[i];
        std::ranges::transform(each.sums, each.means.begin(), [&](double sum) { return sum / plans_[each.tile].done; });
        values.push_back(estimateOf(i).lux);
    }
    std::ranges::sort(values);
    medianLux_ = values[values.size() / 2];
}

double Estimator::excessOf(std::size_t sensor) const {
    const auto [lux, error] = estimateOf(sensor);
    const SensorTile& tile = tiles_[tallies_[sensor].tile];
    return error > 0 ? error / (tile.error * glm::max(lux, tile.floor * medianLux_)) : 0;
}

void Estimator::planRound() {
    roundPaths_ = 0;
    double done = 0, needed = 0;
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        const SensorTile& tile = tiles_[i];
        Round& plan = plans_[i];
        double excess = 0;
        for (const std::size_t sensor : tile.sensors) excess = glm::max(excess, squared(excessOf(sensor)));
        // It aims past the mark, or most sensors would stop on a round whose error happened to seem small.
        const double enough = glm::max(excess > 1 ? 1.15 * excess * plan.done : 0, 1.0 * tile.fewestPaths / streams);
        const double goal =
            glm::max(glm::min(std::ceil(enough), std::ceil(1.0 * tile.mostPaths / streams)), 1.0 * plan.done);
        plan.wanted = static_cast<int>(glm::min(goal, glm::max(2.0 * plan.done, 1.0)));
        plan.firstPath = roundPaths_;
        roundPaths_ += static_cast<std::uint64_t>(plan.wanted - plan.done) * streams * tile.sensors.size();
        done += plan.done * static_cast<double>(tile.sensors.size());
        needed += goal * static_cast<double>(tile.sensors.size());
    }
    progress_ = finished() ? 1 : glm::max(progress_, done / needed);
}

std::size_t Estimator::unsettled() const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
        // With few paths, no light may have been found yet.
        const bool unsure =
            estimateOf(i).lux == 0 && plans_[tallies_[i].tile].done * streams < tiles_[tallies_[i].tile].fewestPaths;
        count += unsure || excessOf(i) > 1 ? 1 : 0;
    }
    return count;
}

std::uint64_t Estimator::paths() const {
    std::uint64_t count = 0;
    for (const Tally& each : tallies_) count += static_cast<std::uint64_t>(plans_[each.tile].done) * streams;
    return count;
}

std::vector<float> Estimator::coefficientsOf(std::size_t sensor) const {
    const Tally& own = tallies_[sensor];
    const std::size_t patches = SkyPatches::get().size(), count = tiles_[own.tile].sensors.size();
    std::vector<float> sums(2 * patches);
    for (const Lane& lane : std::span(lanes_).subspan(own.tile * lanesEach_, lanesEach_)) {
        const float weight = 1.0F / static_cast<float>(std::max(lane.done, 1) * streams);
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * lane.patches[(i * count) + own.place];
    }
    for (std::size_t i = 0; i < patches; ++i) sums[i] += sums[patches + i];
    return sums;
}

}  // namespace airlight::daylight
