#include "support/photos.h"

#include <random>

#include "image/pixel_file.h"
#include "photo/veil/color_guide.h"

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
