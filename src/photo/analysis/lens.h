// A photograph's camera with nothing left unset.
#pragma once

#include <airlight/photo.h>

namespace airlight {

/// In pixels, whose centres lie at whole numbers.
struct Lens {
    double fx = 1, fy = 1, cx = 0, cy = 0;
};

/// `fov` is vertical, in degrees.
Lens lensOf(double fov, Size size);

/// Scaled to the picture, if the camera names another size of the same shape.
Lens lensOf(const PhotoCamera& camera, Size size, Warnings& warnings);

/// The first few, each in quotes.
std::string quotedKeys(const std::vector<std::string>& keys);

/// Fails unless every number is in range.
void requireValid(const PhotoCamera& camera);

}  // namespace airlight
