#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/failure.h"
#include "image/pixel_codecs.h"
#include "image/tiff_file.h"

namespace airlight {
namespace {

/// Palettes, YCbCr, CMYK, samples of under 8 bits and spare channels, which libtiff turns into 8-bit colours.
void decodeConvertedTiff(const TiffFile& tiff, bool hasAlpha, PixelFile& into) {
    if (tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) > 8 &&
        tiff.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC) > PHOTOMETRIC_RGB)
        fail(ErrorCode::Unsupported, "a TIFF of over 8 bits must be grey or RGB");
    std::array<char, 1024> reason{};
    if (TIFFRGBAImageOK(tiff.get(), reason.data()) == 0)
        fail(ErrorCode::Unsupported, "it is a kind of TIFF that is not read: {}", reason.data());
    const auto width = tiff.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
               height = tiff.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    into.allocate(width, height, hasAlpha ? 4 : 3, SampleType::Uint8);
    std::vector<std::uint32_t> packed(into.pixels.view().pixelCount());
    // Asked for the file's own orientation, libtiff leaves the pixels as they are stored.
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, packed.data(), into.notes.orientation, 1) == 0)
        reject("it is damaged or cut short");
    std::uint8_t* out = into.pixels.bytes.data();
    for (const std::uint32_t pixel : packed) {
        for (int c = 0; c < into.pixels.channels; ++c) *out++ = pixel >> (8U * c);
    }
    into.notes.premultiplied = hasAlpha;
}

void readTiffSamples(const TiffFile& tiff, Pixels& pixels) {
    const TiffFile::SampleReader read = tiff.sampleReader();
    const std::size_t stored = tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) / 8;
    const std::size_t kept = bytesOf(pixels.type);
    for (int channel = 0; channel < pixels.channels; channel += tiff.interleavedSamples()) {
        const std::size_t together = tiff.interleavedSamples();
        const std::size_t stride = kept * pixels.channels / together;
        const auto take = [&](std::size_t first, std::size_t length, const std::byte* samples) {
            std::uint8_t* out = &pixels.bytes[((first * pixels.channels) + channel) * kept];
            for (std::size_t i = 0; i < length * together; ++i, out += stride) {
                if (pixels.type == SampleType::Float32) {
                    const float value = read(samples + (i * stored));
                    std::memcpy(out, &value, kept);
                } else {
                    std::memcpy(out, samples + (i * stored), kept);
                }
            }
        };
        if (!tiff.forEachRun(channel, take)) reject("it is damaged or cut short");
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
    const int samples = tiff.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    std::uint16_t extraCount = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras);
    if (photometric > PHOTOMETRIC_RGB || bits < 8 || samples > 4)
        return decodeConvertedTiff(tiff, extraCount > 0 && extras[0] != EXTRASAMPLE_UNSPECIFIED, into);

    SampleType type = SampleType::Float32;
    if (format == SAMPLEFORMAT_UINT && bits <= 16) type = bits == 8 ? SampleType::Uint8 : SampleType::Uint16;
    into.allocate(tiff.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH), tiff.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH), samples,
                  type);
    readTiffSamples(tiff, into.pixels);
    if (photometric == PHOTOMETRIC_MINISWHITE) invertGrey(into.pixels);

    into.notes.counts = type == SampleType::Float32 && format != SAMPLEFORMAT_IEEEFP;
    if (into.notes.counts) into.notes.largestCount = std::exp2(format == SAMPLEFORMAT_INT ? bits - 1 : bits) - 1;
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
