#include "image/encoding.h"

#include <Imath/half.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMatrixAttribute.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfStringVectorAttribute.h>
#include <png.h>
#include <stb_image_write.h>

#include "core/failure.h"

namespace airlight {
namespace {

void appendTo(void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
}

void writeExr(Imf::OStream& stream, Size size, const std::vector<ExrLayer>& layers, ExrUnits units,
              const ExrNotes& notes) {
    Imf::Header header(size.width, size.height);
    if (units == ExrUnits::Nits) Imf::addWhiteLuminance(header, 1);
    if (!notes.idNames.empty()) header.insert("idNames", Imf::StringVectorAttribute(notes.idNames));
    if (notes.camera) {
        Imath::M33d intrinsics;
        Imath::M44d extrinsics;
        for (int i = 0; i < 9; ++i) intrinsics[i / 3][i % 3] = notes.camera->intrinsics[i % 3][i / 3];
        for (int i = 0; i < 16; ++i) extrinsics[i / 4][i % 4] = notes.camera->cameraFromWorld[i % 4][i / 4];
        header.insert("intrinsics", Imf::M33dAttribute(intrinsics));
        header.insert("extrinsics", Imf::M44dAttribute(extrinsics));
    }
    Imf::FrameBuffer slices;
    std::vector<std::vector<Imath::half>> halves;
    for (const auto& [values, prefix, channels, half] : layers) {
        if (values.empty()) continue;
        const std::size_t count = std::max<std::size_t>(channels.size(), 1);
        if (values.size() != count * size.width * size.height) reject("a layer is not of the picture's size");
        const Imf::PixelType type = half ? Imf::HALF : Imf::FLOAT;
        const std::size_t sampleBytes = half ? sizeof(Imath::half) : sizeof(float);
        const void* samples = values.data();
        if (half) samples = halves.emplace_back(values.begin(), values.end()).data();
        for (std::size_t i = 0; i < count; ++i) {
            header.channels().insert(prefix + std::string(channels.substr(i, 1)), Imf::Channel(type));
            slices.insert(prefix + std::string(channels.substr(i, 1)),
                          Imf::Slice::Make(type, static_cast<const char*>(samples) + (i * sampleBytes),
                                           header.dataWindow(), count * sampleBytes));
        }
    }
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(slices);
    file.writePixels(size.height);
}

}  // namespace

std::string encodeGreyPng(Size size, std::span<const std::uint16_t> codes) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = size.width;
    image.height = size.height;
    image.format = PNG_FORMAT_LINEAR_Y;
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(length, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &length, 0, codes.data(), 0, nullptr) == 0)
        fail(ErrorCode::Output, "cannot encode PNG: {}", image.message);
    bytes.resize(length);
    return bytes;
}

std::string encodeJpeg(Size size, std::span<const std::uint8_t> rgb) {
    constexpr int quality = 95;
    std::string bytes;
    if (stbi_write_jpg_to_func(appendTo, &bytes, size.width, size.height, 3, rgb.data(), quality) == 0)
        fail(ErrorCode::Output, "cannot encode JPEG");
    return bytes;
}

std::string encodeRgbe(Size size, std::span<const float> rgb) {
    std::string bytes;
    if (stbi_write_hdr_to_func(appendTo, &bytes, size.width, size.height, 3, rgb.data()) == 0)
        fail(ErrorCode::Output, "cannot encode HDR");
    return bytes;
}

std::string encodeExr(Size size, const std::vector<ExrLayer>& layers, ExrUnits units, const ExrNotes& notes) {
    Imf::StdOSStream stream;
    writeExr(stream, size, layers, units, notes);
    return stream.str();
}

void streamExr(std::ofstream& file, Size size, const std::vector<ExrLayer>& layers, const ExrNotes& notes) {
    Imf::StdOFStream stream(file, "the picture");
    writeExr(stream, size, layers, ExrUnits::Nits, notes);
}

}  // namespace airlight
