// Photographs and depth maps that tests make.
#pragma once

#include <airlight/photo.h>

#include <cmath>
#include <functional>

#include "support/files.h"

namespace airlight::test {

/// `valueAt` takes x, y and the channel, and gives the stored value.
Pixels pixelsOf(Size size, int channels, SampleType type, const std::function<double(int, int, int)>& valueAt);

/// One channel of floats.
Pixels mapOf(Size size, const std::function<double(int, int)>& valueAt);

double storedAt(const Pixels& pixels, int x, int y, int channel = 0);

/// Random codes over the type's whole range, or floats from 0 to 1.
Pixels noisePixels(Size size, int channels, SampleType type);

/// Makes the folders that lead to the file.
fs::path savePixels(const fs::path& file, const Pixels& pixels);

/// The same, as a PNG, JPEG or TIFF that asks to be turned by this EXIF orientation.
fs::path saveOriented(const fs::path& file, const Pixels& stored, int orientation);

/// An EXIF block that holds nothing else.
std::string exifBlockOf(int orientation, bool bigEndian = true);

std::string pngChunkOf(const std::string& type, const std::string& data);

/// As stored: a colour file's colours, or a map's values.
Pixels loadPixels(const fs::path& file);
Pixels loadMap(const fs::path& file);

}  // namespace airlight::test
