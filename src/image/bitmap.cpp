#include "image/bitmap.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/limits.h"
#include "image/png_size.h"
#include "image/tiff_file.h"

namespace airlight {
namespace {

using namespace std::string_view_literals;
using Bytes = std::span<const std::uint8_t>;

[[noreturn]] void rejectDamaged() { reject("it is damaged or cut short"); }

Size checkedSize(std::size_t width, std::size_t height) {
    limits::require(std::max(width, height), limits::textureSide, "pixels along a side");
    if (width == 0 || height == 0) rejectDamaged();
    return {static_cast<int>(width), static_cast<int>(height)};
}

std::size_t byteCount(Size size) { return std::size_t{4} * size.width * size.height; }

/// Bytes as a file, for decoders that read through callbacks.
struct Stream {
    Bytes bytes;
    std::size_t place = 0;
    bool overrun = false;

    static Stream& of(void* handle) { return *static_cast<Stream*>(handle); }

    std::size_t read(void* into, std::size_t wanted) {
        const Bytes rest = bytes.subspan(std::min(place, bytes.size()));
        const std::size_t count = std::min(wanted, rest.size());
        std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(into));
        place += count;
        return count;
    }
};

Bitmap decodeWebp(Bytes bytes) {
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(bytes.data(), bytes.size(), &features) != VP8_STATUS_OK) rejectDamaged();
    if (features.has_animation != 0) fail(ErrorCode::Unsupported, "animated WebP is not supported");
    const Size size = checkedSize(features.width, features.height);
    std::vector<std::uint8_t> rgba(byteCount(size));
    if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), rgba.data(), rgba.size(), 4 * size.width) == nullptr) {
        rejectDamaged();
    }
    return {size, std::move(rgba)};
}

Bitmap decodeTiff(Bytes bytes) {
    const TiffFile tiff = TiffFile::reading({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    std::array<char, 1024> reason{};
    if (TIFFRGBAImageOK(tiff.get(), reason.data()) == 0) {
        fail(ErrorCode::Unsupported, "it is a kind of TIFF that is not read: {}", reason.data());
    }
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
    Bitmap bitmap{checkedSize(width, height), {}};
    std::vector<std::uint32_t> pixels(std::size_t{width} * height);
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, pixels.data(), ORIENTATION_TOPLEFT, 1) == 0) {
        rejectDamaged();
    }
    bitmap.rgba.reserve(byteCount(bitmap.size));
    for (const std::uint32_t pixel : pixels) {
        // libtiff multiplies colours by alpha.
        const std::uint32_t alpha = TIFFGetA(pixel);
        for (const std::uint32_t color : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)}) {
            bitmap.rgba.push_back(std::min(255U, ((255 * color) + (alpha / 2)) / std::max(alpha, 1U)));
        }
        bitmap.rgba.push_back(alpha);
    }
    return bitmap;
}

/// stb pads a short TGA, BMP or GIF with zeros, so its reads are watched.
int watchedRead(void* file, char* into, int wanted) {
    constexpr int readAhead = 128;
    const auto count = static_cast<int>(Stream::of(file).read(into, wanted));
    if (count < wanted && (count == 0 || wanted != readAhead)) Stream::of(file).overrun = true;
    return count;
}

Bitmap decodeWithStb(Bytes bytes, bool mayEndEarly) {
    Size size;
    if (stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &size.width, &size.height, nullptr) == 0) {
        reject("it is not a readable PNG, JPEG, WebP, TIFF, TGA, BMP or GIF");
    }
    // A BMP with its top row first gives a negative height.
    checkedSize(std::abs(std::int64_t{size.width}), std::abs(std::int64_t{size.height}));
    Stream stream{bytes};
    const stbi_io_callbacks callbacks{
        watchedRead, [](void* file, int count) { Stream::of(file).place += count; },
        [](void* file) { return static_cast<int>(Stream::of(file).place >= Stream::of(file).bytes.size()); }};
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_callbacks(&callbacks, &stream, &size.width, &size.height, nullptr, 4), stbi_image_free);
    if (!pixels || (stream.overrun && !mayEndEarly)) rejectDamaged();
    return {size, {pixels.get(), pixels.get() + byteCount(size)}};
}

}  // namespace

Bitmap decodeBitmap(std::span<const std::uint8_t> bytes) {
    limits::require(bytes.size(), std::numeric_limits<int>::max(), "bytes");
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (text.starts_with("RIFF")) return decodeWebp(bytes);
    if (text.starts_with("II*\0"sv) || text.starts_with("MM\0*"sv)) return decodeTiff(bytes);
    if (text.starts_with("\xABKTX 20")) fail(ErrorCode::Unsupported, "KTX2 is not supported");
    if (text.starts_with("DDS ")) fail(ErrorCode::Unsupported, "DDS is not supported");
    // stb never returns from one that is cut short.
    if (text.starts_with("#?")) fail(ErrorCode::Unsupported, "Radiance .hdr is not supported as a texture");
    requirePngWithinLimit(text);
    // stb checks these two itself.
    return decodeWithStb(bytes, text.starts_with("\xFF\xD8") || text.starts_with("\x89PNG"));
}

}  // namespace airlight
