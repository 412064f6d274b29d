// Pictures as files hold them, with their bit depth and channels kept.
#pragma once

#include <airlight/pixels.h>

#include <filesystem>
#include <span>
#include <string>

#include "image/encoding.h"

namespace airlight {

enum class PixelFormat { Png, Jpeg, Tiff, Exr };

enum class PixelUse : std::uint8_t {
    Color,  ///< Floats become Rec.709. Of an EXR, its display window, with 0 where it has no data.
    Depth,  ///< As stored. Of an EXR, that window of its depth channel if it has one.
    Data,   ///< As stored. Of an EXR, its data window.
};

/// Cameras give more pixels than a device renders, and textures more still.
constexpr std::size_t photoPixels = std::size_t{1} << 27U, texturePixels = std::size_t{1} << 28U;

/// Reading into one again reuses its memory.
struct PixelFile {
    struct Notes {
        std::string profile;         ///< ICC.
        int orientation = 1;         ///< EXIF's. The pixels are as stored.
        bool half = false;           ///< Its floats were 16-bit.
        bool premultiplied = false;  ///< Colours are already multiplied by alpha.
        bool counts = false;         ///< Its floats were integers with no agreed white.
        bool isZ = false;            ///< It is an EXR's depth channel.
        double largestCount = 1;     ///< Of the integers that `counts` were.
        double whiteLuminance = 1;   ///< The cd/m2 that an EXR's 1 stands for.
    };

    Pixels pixels;
    Notes notes;
    std::size_t pixelLimit = photoPixels;

    /// Fails past the limits.
    void requireShape(std::size_t width, std::size_t height, std::size_t channels, SampleType type) const;

    /// Makes room, unless that is past the limits.
    void allocate(std::size_t width, std::size_t height, std::size_t channels, SampleType type);
};

/// Of Float32 pixels.
inline std::span<float> floatsOf(Pixels& pixels) {
    return {reinterpret_cast<float*>(pixels.bytes.data()), pixels.bytes.size() / sizeof(float)};
}
inline std::span<const float> floatsOf(const Pixels& pixels) {
    return {reinterpret_cast<const float*>(pixels.bytes.data()), pixels.bytes.size() / sizeof(float)};
}

/// As stored. The index counts every channel.
inline float sampleOf(const Pixels& pixels, std::size_t index) {
    if (pixels.type == SampleType::Float32) return floatsOf(pixels)[index];
    if (pixels.type == SampleType::Uint8) return pixels.bytes[index];
    return reinterpret_cast<const std::uint16_t*>(pixels.bytes.data())[index];
}

/// The largest code, or 1 for floats.
double whiteOf(const PixelFile& file);

/// Memory that codecs keep between files.
struct CodecBuffers {
    std::string file;
    std::vector<std::uint8_t> rows;
};

/// Fails unless a photograph or its map may be of this shape.
void requirePhotoShape(std::size_t width, std::size_t height, std::size_t channels);

/// By the extension, which must be known.
PixelFormat pixelFormatOf(const std::filesystem::path& file);

bool isTiff(std::string_view bytes);

/// Any picture, by its first bytes. Unless it is wanted as colour, it may be PFM or .npy too.
void decodePixels(std::string_view bytes, PixelUse use, PixelFile& into);

/// A photograph.
void readColorFile(const std::filesystem::path& file, PixelFile& into, CodecBuffers& buffers);

/// A depth map or a mask.
void readMapFile(const std::filesystem::path& file, PixelFile& into, CodecBuffers& buffers);

/// The format must be able to hold the pixels' type. Only an EXR takes `layers`.
void writePixelFile(const std::filesystem::path& file, const PixelFile& picture, CodecBuffers& buffers,
                    const std::vector<ExrLayer>& layers = {});

/// Turns and mirrors pixels as an EXIF orientation asks.
void turnUpright(Pixels& pixels, int orientation);

}  // namespace airlight
