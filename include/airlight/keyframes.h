// Editing an animation. A track is one dotted key, with its values in the keyframes that hold it.
#pragma once

#include <airlight/assets.h>
#include <airlight/values.h>

#include <set>

namespace airlight {

/// Whether this dotted key may be a track.
bool canAnimate(std::string_view key);

/// Whether it has keyframes, or a model of it plays an animation.
Result<bool> isAnimated(const Scene& scene, const Assets& assets);

std::set<std::string> tracksOf(const Scene& scene);

/// The end if there is none.
std::vector<Keyframe>::iterator keyframeHolding(Scene& scene, const std::string& track, double frame);

/// Puts a value in the keyframe at `render.frame`, which is added if there is none. validate() checks it.
void setKeyframe(Scene& scene, const std::string& track, const Value& value);

/// Takes a track out of the keyframe at a frame, which goes too if that empties it. False if it is not there.
bool removeKeyframe(Scene& scene, const std::string& track, double frame);

/// Removes a track, or all those under a table, and the keyframes that this empties.
void dropTracks(Scene& scene, std::string_view key);

/// With every track's key at its value at `render.frame`. Unlike momentOf(), it keeps the keyframes and settles nothing
/// else, so this is the scene for an editor to show and to change.
Result<Scene> posedScene(Scene source, const Assets& assets);

/// The inverse, for an edit of the posed `source`: an animated key that has changed gets a keyframe. `before` is the
/// posed scene that the edit, or its drag, started from.
Result<Scene> unposedScene(Scene edited, Scene source, Scene before, const Assets& assets);

}  // namespace airlight
