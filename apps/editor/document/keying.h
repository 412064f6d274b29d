// How an edit of an animated scene becomes keyframes.
#pragma once

#include <airlight/loaded_scene.h>

namespace airlight::editor {

bool isCameraAnimated(const Scene& scene);

/// Gives a source this camera. If its camera is animated, the whole pose is keyed at the playhead, and the camera's
/// other keyframes keep their views.
Scene withCamera(const Scene& source, const Camera& camera, const LoadedScene& loaded, const Assets& assets);

/// Adds whole turns to the animated angles of `edited`, so that each is nearest to its value in `last`. A drag across
/// north then does not send the animation the long way round.
void keepTurning(Scene& edited, const Scene& last);

}  // namespace airlight::editor
