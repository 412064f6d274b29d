// libpng can compress only through zlib, which would take most of a picture's time.
#include <libdeflate.h>

#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include "core/failure.h"
#include "image/encoding.h"
#include "image/pixel_codecs.h"

namespace airlight {
namespace {

void appendBigEndian(std::string& bytes, std::uint32_t word) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes.push_back(static_cast<char>(word >> shift));
}

/// `fill` appends the chunk's data.
template <class Fill>
void appendChunk(std::string& file, std::string_view type, const Fill& fill) {
    const std::size_t start = file.size();
    file.append(4, '\0').append(type);
    fill();
    std::string length;
    appendBigEndian(length, file.size() - start - 8);
    file.replace(start, 4, length);
    appendBigEndian(file, libdeflate_crc32(0, &file[start + 4], file.size() - start - 4));
}

void appendDeflated(std::string& file, const void* bytes, std::size_t count) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const std::size_t start = file.size();
    const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), count);
    file.resize(start + room);
    file.resize(start + libdeflate_zlib_compress(compressor.get(), bytes, count, &file[start], room));
}

/// Each byte less the same byte of the pixel to its left.
void filterRows(const PixelView& pixels, std::vector<std::uint8_t>& filtered) {
    constexpr std::uint8_t subFilter = 1;
    const std::size_t rowBytes = pixels.rowBytes();
    const std::size_t pixelBytes = bytesOf(pixels.type) * pixels.channels;
    filtered.resize((rowBytes + 1) * pixels.size.height);
    for (int y = 0; y < pixels.size.height; ++y) {
        const std::uint8_t* row = static_cast<const std::uint8_t*>(pixels.data) + (y * rowBytes);
        std::uint8_t* out = &filtered[y * (rowBytes + 1)];
        *out++ = subFilter;
        std::memcpy(out, row, pixelBytes);
        for (std::size_t i = pixelBytes; i < rowBytes; ++i) out[i] = row[i] - row[i - pixelBytes];
        if (pixels.type == SampleType::Uint16 && std::endian::native == std::endian::little) {
            for (std::size_t i = 0; i < rowBytes; i += 2) std::swap(out[i], out[i + 1]);
        }
    }
}

/// `describe` appends the chunks that say what the colours are.
template <class Describe>
void writePng(const PixelView& pixels, CodecBuffers& buffers, const Describe& describe) {
    if (pixels.type == SampleType::Float32) reject("a PNG cannot hold floats");
    std::string& file = buffers.file;
    file = "\x89PNG\r\n\x1A\n";
    appendChunk(file, "IHDR", [&] {
        constexpr std::array<char, 4> colorTypes{0, 4, 2, 6};
        appendBigEndian(file, pixels.size.width);
        appendBigEndian(file, pixels.size.height);
        file += {static_cast<char>(8 * bytesOf(pixels.type)), colorTypes.at(pixels.channels - 1), 0, 0, 0};
    });
    describe();
    filterRows(pixels, buffers.rows);
    appendChunk(file, "IDAT", [&] { appendDeflated(file, buffers.rows.data(), buffers.rows.size()); });
    appendChunk(file, "IEND", [] {});
}

}  // namespace

void encodePngPixels(const PixelFile& picture, CodecBuffers& buffers) {
    writePng(picture.pixels.view(), buffers, [&] {
        const std::string& profile = picture.notes.profile;
        if (profile.empty()) return;
        appendChunk(buffers.file, "iCCP", [&] {
            buffers.file.append("ICC profile").append(2, '\0');
            appendDeflated(buffers.file, profile.data(), profile.size());
        });
    });
}

std::string encodePng(Size size, std::span<const std::uint8_t> rgb) {
    CodecBuffers buffers;
    const auto perceptualIntent = [&] { buffers.file.push_back(0); };
    writePng({size, 3, SampleType::Uint8, rgb.data()}, buffers,
             [&] { appendChunk(buffers.file, "sRGB", perceptualIntent); });
    return std::move(buffers.file);
}

}  // namespace airlight
