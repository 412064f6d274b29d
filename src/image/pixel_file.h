// Photographs and depth maps as files hold them, with their bit depth and channels kept.
#pragma once

#include <airlight/pixels.h>

#include <filesystem>
#include <span>
#include <string>

#include "image/encoding.h"

namespace airlight {

enum class PixelFormat { Png, Jpeg, Tiff, Exr };

/// Reading into one again reuses its memory.
struct PixelFile {
    struct Notes {
        std::string profile;         ///< ICC.
        int orientation = 1;         ///< EXIF's. The pixels are as stored.
        bool half = false;           ///< Its floats were 16-bit.
        bool premultiplied = false;  ///< Colours are already multiplied by alpha.
        bool counts = false;         ///< Its floats were integers with no agreed white.
        bool isZ = false;            ///< It is an EXR's depth channel.
    };

    Pixels pixels;
    Notes notes;

    /// Makes room, unless that is past the limits.
    void allocate(std::size_t width, std::size_t height, std::size_t channels, SampleType type);
};

/// Memory that codecs keep between files.
struct CodecBuffers {
    std::string file;
    std::vector<std::uint8_t> rows;
};

/// Fails unless a photograph or its map may be of this shape.
void requirePhotoShape(std::size_t width, std::size_t height, std::size_t channels);

/// By the extension, which must be known.
PixelFormat pixelFormatOf(const std::filesystem::path& file);

/// PNG, JPEG, TIFF or EXR, by its first bytes.
void readColorFile(const std::filesystem::path& file, PixelFile& into, CodecBuffers& buffers);

/// Those, PFM or .npy. Of an EXR, its depth channel if it has one.
void readMapFile(const std::filesystem::path& file, PixelFile& into, CodecBuffers& buffers);

/// The format must be able to hold the pixels' type. Only an EXR takes `layers`.
void writePixelFile(const std::filesystem::path& file, const PixelFile& picture, CodecBuffers& buffers,
                    const std::vector<ExrLayer>& layers = {});

/// Turns and mirrors pixels as an EXIF orientation asks.
void turnUpright(Pixels& pixels, int orientation);

}  // namespace airlight
