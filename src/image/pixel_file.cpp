#include "image/pixel_file.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "core/limits.h"
#include "core/out_of_memory.h"
#include "core/text.h"
#include "files/files.h"
#include "image/pixel_codecs.h"

namespace airlight {
namespace {

void decodeByFirstBytes(std::string_view bytes, PixelUse use, PixelFile& into) {
    if (bytes.starts_with("\x89PNG")) return decodePngPixels(bytes, into);
    if (bytes.starts_with("\xFF\xD8")) return decodeJpegPixels(bytes, into);
    if (isTiff(bytes)) return decodeTiffPixels(bytes, into);
    if (bytes.starts_with("v/1\x01")) return decodeExrPixels(bytes, use, into);
    if (bytes.starts_with("RIFF")) return decodeWebpPixels(bytes, into);
    if (bytes.starts_with("#?")) return decodeRgbePixels(bytes, use, into);
    if (bytes.starts_with("\xABKTX 20")) fail(ErrorCode::Unsupported, "KTX2 is not supported");
    if (bytes.starts_with("DDS ")) fail(ErrorCode::Unsupported, "DDS is not supported");
    if (use != PixelUse::Color) {
        if (bytes.starts_with("Pf") || bytes.starts_with("PF")) return decodePfmPixels(bytes, into);
        if (bytes.starts_with("\x93NUMPY")) return decodeNpyPixels(bytes, into);
    }
    decodeStbPixels(bytes, into);
}

void readAnyPixels(const std::filesystem::path& file, PixelUse use, PixelFile& into, std::string& bytes) {
    bytes.resize(requireReadable(file, limits::assetFileBytes));
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) reject("cannot read it");
    decodePixels(bytes, use, into);
}

}  // namespace

bool isTiff(std::string_view bytes) { return bytes.starts_with("II") || bytes.starts_with("MM"); }

void decodePixels(std::string_view bytes, PixelUse use, PixelFile& into) {
    into.notes = {};
    reportingOutOfMemory([&] { decodeByFirstBytes(bytes, use, into); });
}

void requirePhotoShape(std::size_t width, std::size_t height, std::size_t channels) {
    PixelFile().requireShape(width, height, channels, SampleType::Uint8);
}

void PixelFile::requireShape(std::size_t width, std::size_t height, std::size_t channels, SampleType type) const {
    if (width == 0 || height == 0) reject("it has no pixels");
    limits::require(std::max(width, height), limits::pictureSide, "pixels along a side");
    limits::require(width * height, pixelLimit, "pixels");
    if (channels < 1 || channels > 4) fail(ErrorCode::Unsupported, "it has {} channels, and not 1 to 4", channels);
    limits::require(width * height * channels * bytesOf(type), limits::assetFileBytes, "bytes of pixels");
}

void PixelFile::allocate(std::size_t width, std::size_t height, std::size_t channels, SampleType type) {
    requireShape(width, height, channels, type);
    pixels.size = {static_cast<int>(width), static_cast<int>(height)};
    pixels.channels = static_cast<int>(channels);
    pixels.type = type;
    pixels.bytes.resize(width * height * channels * bytesOf(type));
}

double whiteOf(const PixelFile& file) {
    if (file.pixels.type == SampleType::Float32) return file.notes.largestCount;
    return file.pixels.type == SampleType::Uint8 ? 255 : 65535;
}

PixelFormat pixelFormatOf(const std::filesystem::path& file) {
    using enum PixelFormat;
    constexpr std::array<std::string_view, 6> endings{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".exr"};
    constexpr std::array formats{Png, Jpeg, Jpeg, Tiff, Tiff, Exr};
    return located({.file = file},
                   [&] { return formats.at(chooseName(extensionOf(file), endings, "picture format")); });
}

void readColorFile(const std::filesystem::path& file, PixelFile& into, CodecBuffers& buffers) {
    located({.file = file}, [&] {
        readAnyPixels(file, PixelUse::Color, into, buffers.file);
        if (into.notes.counts) fail(ErrorCode::Unsupported, "its colours are signed or 32-bit integers");
    });
}

void readMapFile(const std::filesystem::path& file, PixelFile& into, CodecBuffers& buffers) {
    located({.file = file}, [&] { readAnyPixels(file, PixelUse::Depth, into, buffers.file); });
}

void encodePixels(PixelFormat format, const PixelFile& picture, const std::vector<ExrLayer>& layers,
                  CodecBuffers& buffers) {
    switch (format) {
        case PixelFormat::Png: encodePngPixels(picture, buffers); break;
        case PixelFormat::Jpeg: encodeJpegPixels(picture, buffers); break;
        case PixelFormat::Tiff: encodeTiffPixels(picture, buffers); break;
        case PixelFormat::Exr: encodeExrPixels(picture, layers, buffers); break;
    }
}

void writePixelFile(const std::filesystem::path& file, const PixelFile& picture, CodecBuffers& buffers,
                    const std::vector<ExrLayer>& layers) {
    located({.file = file}, [&] {
        encodePixels(pixelFormatOf(file), picture, layers, buffers);
        writeFileAtomically(file, buffers.file);
    });
}

void turnUpright(Pixels& pixels, int orientation) {
    if (orientation < 2 || orientation > 8) return;
    const bool transposed = orientation >= 5;
    const bool fromRight = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const auto [width, height] = pixels.size;
    const std::size_t pixelBytes = bytesOf(pixels.type) * pixels.channels;
    std::vector<std::uint8_t> turned(pixels.bytes.size());
    for (int y = 0; y < height; ++y) {
        const std::size_t down = fromBottom ? height - 1 - y : y;
        for (int x = 0; x < width; ++x) {
            const std::size_t across = fromRight ? width - 1 - x : x;
            const std::size_t to = transposed ? (across * height) + down : (down * width) + across;
            std::copy_n(&pixels.bytes[((std::size_t{1} * y * width) + x) * pixelBytes], pixelBytes,
                        &turned[to * pixelBytes]);
        }
    }
    pixels.bytes = std::move(turned);
    if (transposed) pixels.size = {height, width};
}

}  // namespace airlight
