#include <algorithm>
#include <cstring>

#include "core/failure.h"
#include "image/bitmap.h"
#include "image/pixel_codecs.h"
#include "image/tiff_file.h"

namespace airlight {
namespace {

/// Palettes, YCbCr, CMYK and samples of under 8 bits, which libtiff turns into 8-bit colours.
void decodeConvertedTiff(std::string_view bytes, const TiffFile& tiff, PixelFile& into) {
    if (tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) > 8) {
        fail(ErrorCode::Unsupported, "a TIFF of over 8 bits must be grey or RGB");
    }
    const Bitmap bitmap = decodeBitmap({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    into.allocate(bitmap.size.width, bitmap.size.height, 3, SampleType::Uint8);
    for (std::size_t i = 0; i < bitmap.rgba.size() / 4; ++i) {
        std::copy_n(&bitmap.rgba[4 * i], 3, &into.pixels.bytes[3 * i]);
    }
    // libtiff has mirrored it, but never transposes. Mirroring again gives the pixels as they are stored.
    turnUpright(into.pixels, 1 + ((into.notes.orientation - 1) % 4));
}

void readTiffSamples(const TiffFile& tiff, Pixels& pixels) {
    const TiffFile::SampleReader read = tiff.sampleReader();
    const std::size_t stored = tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) / 8;
    const std::size_t kept = bytesOf(pixels.type);
    const bool interleaved = tiff.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    const int planes = interleaved ? 1 : pixels.channels;
    for (int plane = 0; plane < planes; ++plane) {
        tiff.forEachRun(plane, [&](std::size_t first, std::size_t length, const std::byte* samples) {
            std::uint8_t* out = &pixels.bytes[((first * pixels.channels) + plane) * kept];
            for (std::size_t i = 0; i < length * pixels.channels / planes; ++i, out += planes * kept) {
                if (pixels.type == SampleType::Float32) {
                    const float value = read(samples + (i * stored));
                    std::memcpy(out, &value, kept);
                } else {
                    std::memcpy(out, samples + (i * stored), kept);
                }
            }
        });
    }
}

void invertGrey(Pixels& pixels) {
    if (pixels.type == SampleType::Float32) fail(ErrorCode::Unsupported, "its floats run from white to black");
    const std::size_t sampleBytes = bytesOf(pixels.type);
    for (std::size_t i = 0; i < pixels.bytes.size(); ++i) {
        if (i / sampleBytes % pixels.channels == 0) pixels.bytes[i] = ~pixels.bytes[i];
    }
}

}  // namespace

void decodeTiffPixels(std::string_view bytes, PixelFile& into) {
    const TiffFile tiff = TiffFile::reading(bytes);
    const int photometric = tiff.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    const int bits = tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    const int format = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    into.notes.orientation = tiff.tag<std::uint16_t>(TIFFTAG_ORIENTATION);
    if (photometric > PHOTOMETRIC_RGB || bits < 8) return decodeConvertedTiff(bytes, tiff, into);

    SampleType type = SampleType::Float32;
    if (format == SAMPLEFORMAT_UINT && bits <= 16) type = bits == 8 ? SampleType::Uint8 : SampleType::Uint16;
    into.allocate(tiff.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH), tiff.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                  tiff.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL), type);
    readTiffSamples(tiff, into.pixels);
    if (photometric == PHOTOMETRIC_MINISWHITE) invertGrey(into.pixels);

    into.notes.counts = type == SampleType::Float32 && format != SAMPLEFORMAT_IEEEFP;
    std::uint16_t extraCount = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras);
    into.notes.premultiplied = extraCount == 1 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
    std::uint32_t length = 0;
    const char* profile = nullptr;
    if (TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &length, &profile) != 0)
        into.notes.profile.assign(profile, length);
}

void encodeTiffPixels(const PixelFile& picture, CodecBuffers& buffers) {
    const Pixels& pixels = picture.pixels;
    const bool floats = pixels.type == SampleType::Float32;
    const TiffFile file = TiffFile::writing(buffers.file);
    TIFF* tiff = file.get();
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, pixels.size.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, pixels.size.height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, pixels.channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * bytesOf(pixels.type)));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, floats ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, pixels.channels < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, 1);
    TIFFSetField(tiff, TIFFTAG_PREDICTOR, floats ? PREDICTOR_NONE : PREDICTOR_HORIZONTAL);
    constexpr int stripRows = 32;
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, stripRows);
    if (pixels.channels % 2 == 0) {
        const std::uint16_t alpha = picture.notes.premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    }
    if (const std::string& profile = picture.notes.profile; !profile.empty()) {
        TIFFSetField(tiff, TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(profile.size()), profile.data());
    }
    const std::size_t stripBytes = stripRows * pixels.view().rowBytes();
    for (std::size_t start = 0; start < pixels.bytes.size(); start += stripBytes) {
        // The predictor writes over what it is given.
        const std::uint8_t* strip = &pixels.bytes[start];
        buffers.rows.assign(strip, strip + std::min(stripBytes, pixels.bytes.size() - start));
        if (TIFFWriteEncodedStrip(tiff, start / stripBytes, buffers.rows.data(), std::ssize(buffers.rows)) < 0) {
            fail(ErrorCode::Output, "cannot encode TIFF");
        }
    }
    if (TIFFFlush(tiff) == 0) fail(ErrorCode::Output, "cannot encode TIFF");
}

}  // namespace airlight
