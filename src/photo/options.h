#pragma once

#include <airlight/photo.h>

namespace airlight {

/// Fails if a value is out of range, or if two options contradict each other.
void requireValid(const PhotoFogOptions& options);

/// For pictures of integers, which end at a white of 1. An airlight far above that is likely given in codes.
void requireAirlightNearWhite(const PhotoFogOptions& options);

/// Of even fog, or of a scene's first. Unset if the options leave it to the scene.
std::optional<double> extinctionOf(const PhotoFogOptions& options);

}  // namespace airlight
