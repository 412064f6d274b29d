// How an edit of an animated scene becomes keyframes.
#pragma once

#include <airlight/assets.h>

#include "assets/flat_scene.h"

namespace airlight::editor {

/// A source, with its keyframes' values at its frame.
Scene posed(Scene source, const Assets& assets);

/// The inverse, for an edit of the posed `source`: an animated key that has changed gets a keyframe. `before` is the
/// posed scene that the edit, or its drag, started from.
Scene unposed(Scene edited, Scene source, Scene before, const Assets& assets);

bool isCameraAnimated(const Scene& scene);

/// Gives a source this camera. If its camera is animated, the whole pose is keyed at the playhead, and the camera's
/// other keyframes keep their views.
Scene withCamera(const Scene& source, const Camera& camera, const FlatScene& flatScene, const Assets& assets);

/// Adds whole turns to the animated angles of `edited`, so that each is nearest to its value in `last`. A drag across
/// north then does not send the animation the long way round.
void keepTurning(Scene& edited, Scene last);

}  // namespace airlight::editor
