// Animation. A track is one dotted key, with its values in the keyframes that hold it.
#pragma once

#include <set>

#include "almanac/weather.h"
#include "scene/tables.h"

namespace airlight {

constexpr std::string_view timeTrack = "place.time";

/// Fails on a key that is unknown, or that cannot be animated.
const Field& fieldOfTrack(std::string_view track);

std::set<std::string> tracksOf(const Scene& scene);

/// For each track, the indices of the keyframes that hold it, in the order of their frames.
std::map<std::string, std::vector<std::size_t>> keyframesByTrack(const std::vector<Keyframe>& keys);

/// The end if there is none.
std::vector<Keyframe>::iterator keyframeHolding(Scene& scene, const std::string& track, double frame);

/// Fails on a value that is wrong, that has nothing to act on, or that another at the same frame contradicts.
void checkKeyframes(const Scene& scene);

/// Sets every track to its value at `render.frame`. `weather` may be null.
void applyKeyframes(Scene& scene, const almanac::Weather* weather);

/// Puts a value in the keyframe at `render.frame`, which is added if there is none.
void setKeyframe(Scene& scene, const std::string& track, const Value& value);

/// Takes a track out of the keyframe at a frame, which goes too if that empties it. False if it is not there.
bool removeKeyframe(Scene& scene, const std::string& track, double frame);

/// Removes a track, or all those under a table, and the keyframes that this empties.
void dropTracks(Scene& scene, std::string_view key);

/// Removes a table or an entry of a list, with its tracks. Those of later entries follow them.
void eraseEntry(Scene& scene, const Field& table, std::size_t index);

}  // namespace airlight
