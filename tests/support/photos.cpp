#include "support/photos.h"

#include <tiffio.h>
#include <zlib.h>

#include <fstream>
#include <random>

#include "image/pixel_file.h"
#include "photo/analysis/color_guide.h"

namespace airlight::test {

Pixels pixelsOf(Size size, int channels, SampleType type, const std::function<double(int, int, int)>& valueAt) {
    Pixels pixels{size, channels, type};
    pixels.bytes.resize(pixels.view().rowBytes() * size.height);
    std::uint8_t* bytes = pixels.bytes.data();
    for (int i = 0; i < size.width * size.height * channels; ++i) {
        const double value = valueAt(i / channels % size.width, i / channels / size.width, i % channels);
        if (type == SampleType::Uint8) bytes[i] = std::lround(value);
        if (type == SampleType::Uint16) reinterpret_cast<std::uint16_t*>(bytes)[i] = std::lround(value);
        if (type == SampleType::Float32) reinterpret_cast<float*>(bytes)[i] = static_cast<float>(value);
    }
    return pixels;
}

Pixels mapOf(Size size, const std::function<double(int, int)>& valueAt) {
    return pixelsOf(size, 1, SampleType::Float32, [&](int x, int y, int) { return valueAt(x, y); });
}

double storedAt(const Pixels& pixels, int x, int y, int channel) {
    return sampleAt(pixels.view(), (((y * pixels.size.width) + x) * pixels.channels) + channel);
}

Pixels noisePixels(Size size, int channels, SampleType type) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> level(0, whiteOf(type));
    return pixelsOf(size, channels, type, [&](int, int, int) { return level(random); });
}

fs::path savePixels(const fs::path& file, const Pixels& pixels) {
    fs::create_directories(file.parent_path());
    CodecBuffers buffers;
    writePixelFile(file, {pixels}, buffers);
    return file;
}

std::string exifBlockOf(int orientation, bool bigEndian) {
    using namespace std::string_literals;
    const auto value = static_cast<char>(orientation);
    return (bigEndian ? "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0"s + value
                      : "II*\0\x08\0\0\0\1\0\x12\x01\3\0\1\0\0\0"s + value + '\0') +
           std::string(6, '\0');
}

std::string pngChunkOf(const std::string& type, const std::string& data) {
    const auto bigEndian = [](std::size_t word) {
        std::string bytes;
        for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes.push_back(static_cast<char>(word >> shift));
        return bytes;
    };
    const std::string body = type + data;
    return bigEndian(data.size()) + body +
           bigEndian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

fs::path saveOriented(const fs::path& file, const Pixels& stored, int orientation) {
    using namespace std::string_literals;
    std::string bytes = contentsOf(savePixels(file, stored));
    if (file.extension() == ".tif") {
        TIFF* tiff = TIFFOpen(file.c_str(), "r+");
        TIFFSetField(tiff, TIFFTAG_ORIENTATION, orientation);
        TIFFRewriteDirectory(tiff);
        TIFFClose(tiff);
        return file;
    }
    constexpr std::size_t afterPngHeader = 33;
    if (file.extension() == ".png") bytes.insert(afterPngHeader, pngChunkOf("eXIf", exifBlockOf(orientation)));
    if (file.extension() == ".jpg") bytes.insert(2, "\xFF\xE1\0\x22"s + "Exif\0\0"s + exifBlockOf(orientation));
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

Pixels loadPixels(const fs::path& file) {
    CodecBuffers buffers;
    PixelFile read;
    readColorFile(file, read, buffers);
    return read.pixels;
}

Pixels loadMap(const fs::path& file) {
    CodecBuffers buffers;
    PixelFile read;
    readMapFile(file, read, buffers);
    return read.pixels;
}

}  // namespace airlight::test
