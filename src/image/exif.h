#pragma once

#include <string_view>

namespace airlight {

/// What leads an EXIF block in a JPEG. A PNG's should begin without it, but some do not.
constexpr std::string_view exifIdCode{"Exif\0\0", 6};

/// From 1 to 8. It is 1 if the block gives none, or a value that EXIF does not define.
int exifOrientation(std::string_view block);

}  // namespace airlight
