#include "image/tiff_file.h"

#include <Imath/half.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "core/limits.h"

namespace airlight {
namespace {

template <class T>
float readSample(const std::byte* bytes) {
    T sample;
    std::memcpy(static_cast<void*>(&sample), bytes, sizeof(T));
    if constexpr (std::is_same_v<T, double>) {
        if (std::abs(sample) > std::numeric_limits<float>::max()) return sample > 0 ? HUGE_VALF : -HUGE_VALF;
    }
    return static_cast<float>(sample);
}

template <class Signed>
TiffFile::SampleReader integerReader(bool isSigned) {
    return isSigned ? readSample<Signed> : readSample<std::make_unsigned_t<Signed>>;
}

}  // namespace

TiffFile::TiffFile(Cursor cursor) : cursor_(std::make_unique<Cursor>(cursor)) {
    const auto silence = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), silence, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), silence, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), limits::assetFileBytes);
    const auto read = [](void* handle, void* into, tmsize_t wanted) -> tmsize_t {
        Cursor& self = *static_cast<Cursor*>(handle);
        const std::size_t count =
            self.bytes.copy(static_cast<char*>(into), wanted, std::min(self.place, self.bytes.size()));
        self.place += count;
        return static_cast<tmsize_t>(count);
    };
    const auto write = [](void* handle, void* from, tmsize_t count) -> tmsize_t {
        Cursor& self = *static_cast<Cursor*>(handle);
        if (self.written == nullptr) return 0;
        self.written->resize(std::max(self.written->size(), self.place + count));
        std::memcpy(self.written->data() + self.place, from, count);
        self.bytes = *self.written;
        self.place += count;
        return count;
    };
    const auto seek = [](void* handle, toff_t offset, int from) -> toff_t {
        Cursor& self = *static_cast<Cursor*>(handle);
        if (from != SEEK_SET) offset += from == SEEK_CUR ? self.place : self.bytes.size();
        return self.place = offset;
    };
    const auto length = [](void* handle) -> toff_t { return static_cast<Cursor*>(handle)->bytes.size(); };
    const auto close = [](void*) { return 0; };
    tiff_.reset(TIFFClientOpenExt("", cursor.written != nullptr ? "w" : "rm", cursor_.get(), read, write, seek, close,
                                  length, nullptr, nullptr, options.get()));
    if (!tiff_) reject("it is not a TIFF, or is damaged or cut short");
}

TiffFile TiffFile::reading(std::string_view bytes) { return TiffFile({bytes}); }

TiffFile TiffFile::writing(std::string& bytes) {
    bytes.clear();
    return TiffFile({{}, &bytes});
}

TiffFile::SampleReader TiffFile::sampleReader() const {
    const int format = tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const int bits = tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const bool isSigned = format == SAMPLEFORMAT_INT;
    if (format == SAMPLEFORMAT_IEEEFP) {
        if (bits == 16) return readSample<Imath::half>;
        if (bits == 32) return readSample<float>;
        if (bits == 64) return readSample<double>;
    } else if (isSigned || format == SAMPLEFORMAT_UINT) {
        if (bits == 8) return integerReader<std::int8_t>(isSigned);
        if (bits == 16) return integerReader<std::int16_t>(isSigned);
        if (bits == 32) return integerReader<std::int32_t>(isSigned);
        if (bits == 64) return integerReader<std::int64_t>(isSigned);
    }
    fail(ErrorCode::Unsupported, "its {}-bit samples are of a kind that is not read", bits);
}

int TiffFile::interleavedSamples() const {
    const bool interleaved = tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    return interleaved ? tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1;
}

bool TiffFile::forEachRun(int plane,
                          const std::function<void(std::size_t, std::size_t, const std::byte*)>& take) const {
    // A strip is a tile of the picture's width.
    const bool tiled = TIFFIsTiled(get()) != 0;
    const std::size_t width = tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const std::size_t height = tag<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    const std::size_t across = tiled ? tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
    const std::size_t down = tiled ? tag<std::uint32_t>(TIFFTAG_TILELENGTH)
                                   : std::min<std::size_t>(tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
    limits::require(across * down, limits::rasterValues, "values in a tile");
    const std::size_t rowBytes = ((across * interleavedSamples() * tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)) + 7) / 8;
    if (rowBytes * down == 0) reject("it is damaged or cut short");
    limits::require(rowBytes * down, limits::assetFileBytes, "bytes in a tile");
    std::vector<std::byte> block(rowBytes * down);
    const auto decode = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    std::uint32_t number = plane * ((width + across - 1) / across) * ((height + down - 1) / down);
    bool whole = true;
    for (std::size_t top = 0; top < height; top += down) {
        for (std::size_t left = 0; left < width; left += across) {
            int unreadable = 0;
            if (TIFFGetStrileByteCountWithErr(get(), number, &unreadable) == 0 && unreadable == 0) {
                whole = false;
                ++number;
                continue;
            }
            if (decode(get(), number++, block.data(), std::ssize(block)) < 0) reject("it is damaged or cut short");
            for (std::size_t row = 0; row < std::min(down, height - top); ++row) {
                take(((top + row) * width) + left, std::min(across, width - left), &block[row * rowBytes]);
            }
        }
    }
    return whole;
}

}  // namespace airlight
