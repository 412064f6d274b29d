// Keys that bear on their siblings: a light's kind gives its intensity a unit, and a texture gives its factors a
// default.
#pragma once

#include <airlight/scene.h>

#include "core/record.h"

namespace airlight {

/// Such a key of a table must be set before the others.
bool bearsOnSiblings(std::string_view key);

/// The keys of a shape's material that become 1 when it gains this texture, so that the texture shows as it is.
std::vector<std::string_view> factorsOf(std::string_view textureKey);

/// Refuses an intensity such as "100 lx" unless that is the unit of this kind of light.
void requireUnitOfKind(LightKind kind, const Value& intensity);

/// The same, for any track of a keyframe.
void requireUnitOfTrack(const Scene& scene, std::string_view track, const Value& given);

/// Record::set(), for what a user gave. `key` need only begin with the scene's table, as in "shape" or "shape.0.size".
void setGiven(const Slot& slot, std::string_view key, const Value& given);

}  // namespace airlight
