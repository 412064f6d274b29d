// Checking keyframes, and applying them.
#pragma once

#include <airlight/keyframes.h>

#include "almanac/weather.h"
#include "scene/tables.h"

namespace airlight {

constexpr std::string_view timeTrack = "place.time";

/// Fails on a key that is unknown, or that cannot be animated.
const Field& fieldOfTrack(std::string_view track);

/// For each track, the indices of the keyframes that hold it, in the order of their frames.
std::map<std::string, std::vector<std::size_t>> keyframesByTrack(const std::vector<Keyframe>& keys);

/// Fails on a value that is wrong, that has nothing to act on, or that another at the same frame contradicts.
void checkKeyframes(const Scene& scene);

/// Sets every track to its value at `render.frame`. `weather` may be null.
void applyKeyframes(Scene& scene, const almanac::Weather* weather);

/// Removes a table or an entry of a list, with its tracks. Those of later entries follow them.
void eraseEntry(Scene& scene, const Field& table, std::size_t index);

}  // namespace airlight
