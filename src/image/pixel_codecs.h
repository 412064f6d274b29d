// The formats behind pixel_file.h. Each decoder is given a file whose notes are fresh.
#pragma once

#include "image/pixel_file.h"

namespace airlight {

void decodePngPixels(std::string_view bytes, PixelFile& into);
void decodeJpegPixels(std::string_view bytes, PixelFile& into);
void decodeWebpPixels(std::string_view bytes, PixelFile& into);
void decodeRgbePixels(std::string_view bytes, PixelUse use, PixelFile& into);
void decodeStbPixels(std::string_view bytes, PixelFile& into);
void decodeTiffPixels(std::string_view bytes, PixelFile& into);
void decodePfmPixels(std::string_view bytes, PixelFile& into);
void decodeNpyPixels(std::string_view bytes, PixelFile& into);
void decodeExrPixels(std::string_view bytes, PixelUse use, PixelFile& into);

/// Leaves `into` alone if there is no such channel.
void decodeExrChannel(std::string_view bytes, const std::string& name, PixelFile& into);

/// Each leaves its result in `buffers.file`.
void encodePngPixels(const PixelFile& picture, CodecBuffers& buffers);
void encodeJpegPixels(const PixelFile& picture, CodecBuffers& buffers);
void encodeTiffPixels(const PixelFile& picture, CodecBuffers& buffers);
void encodeExrPixels(const PixelFile& picture, const std::vector<ExrLayer>& layers, CodecBuffers& buffers);

/// Calls the format's encoder. Only an EXR takes `layers`.
void encodePixels(PixelFormat format, const PixelFile& picture, const std::vector<ExrLayer>& layers,
                  CodecBuffers& buffers);

}  // namespace airlight
