#include "scene/timeline.h"

#include <algorithm>
#include <cmath>

#include "almanac/typed_time.h"
#include "scene/keyframes.h"

namespace airlight {
namespace {

constexpr std::size_t fewKeyframes = 64;

}  // namespace

Timeline::Timeline(Scene scene) : unkeyed_(std::move(scene)), keys_(std::exchange(unkeyed_.keys, {})) {
    if (keys_.size() <= fewKeyframes) return;
    for (auto& [track, holders] : keyframesByTrack(keys_)) {
        tracks_.push_back(holders);
        if (track != timeTrack) continue;
        // A time without a date takes an earlier keyframe's, so dates are a track of their own.
        std::erase_if(holders, [&](std::size_t index) {
            return !almanac::parseTime(std::get<std::string>(keys_[index].values.at(std::string(timeTrack)))).date;
        });
        if (!holders.empty()) tracks_.push_back(holders);
    }
    const auto [earliest, latest] = std::ranges::minmax_element(keys_, {}, &Keyframe::frame);
    for (const auto end : {earliest, latest}) tracks_.push_back({static_cast<std::size_t>(end - keys_.begin())});
}

Scene Timeline::during(int first, int last) const {
    Scene scene = unkeyed_;
    if (keys_.size() <= fewKeyframes) scene.keys = keys_;
    const auto frameOf = [&](std::size_t index) { return keys_[index].frame; };
    std::set<std::size_t> needed;
    for (const std::vector<std::size_t>& track : tracks_) {
        for (const auto& [start, end] : {std::pair(1, 1), std::pair(first, last)}) {
            for (double frame = start; frame <= end;) {
                const auto next = std::ranges::upper_bound(track, frame, {}, frameOf);
                // A spline looks one keyframe further each way.
                const std::ptrdiff_t reach = next != track.begin() && keys_[next[-1]].ease == Ease::Spline ? 2 : 1;
                needed.insert(next - std::min(next - track.begin(), reach), next + std::min(track.end() - next, reach));
                if (next == track.end()) break;
                frame = std::ceil(frameOf(*next));
            }
        }
    }
    for (const std::size_t index : needed) scene.keys.push_back(keys_[index]);
    return scene;
}

}  // namespace airlight
