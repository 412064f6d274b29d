// A photograph with an EXIF orientation has two frames, as stored and upright. Its maps and camera may be in either.
#pragma once

#include <airlight/photo.h>

#include "image/pixel_file.h"

namespace airlight {

/// The orientation by which to turn a map, so that it lies on the photograph, which is already upright.
/// Fails if neither the map's tag, its shape, `said` nor its edges tell.
int orientationOfMap(const PixelFile& map, const PixelFile& photo, MapOrientation said);

/// A camera is in its depth map's frame, unless the size that it names fits only the other.
PhotoCamera uprightCamera(PhotoCamera camera, const PixelFile& photo, bool depthWasTurned);

}  // namespace airlight
