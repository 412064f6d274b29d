#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <airlight/picture.h>
#include <png.h>
#include <stb_image_write.h>

#include <array>

#include "core/failure.h"
#include "core/files.h"
#include "core/text.h"

namespace airlight {
namespace {

std::size_t pixelCount(const Picture& picture) {
    return static_cast<std::size_t>(picture.size.width) * picture.size.height;
}

std::vector<std::uint8_t> displayRgb(const Picture& picture) {
    if (picture.display.size() != 4 * pixelCount(picture)) reject("the picture has no display layer of its size");
    std::vector<std::uint8_t> rgb(3 * pixelCount(picture));
    for (std::size_t i = 0; i < pixelCount(picture); ++i) std::copy_n(&picture.display[4 * i], 3, &rgb[3 * i]);
    return rgb;
}

std::string encodePng(const Picture& picture) {
    const std::vector<std::uint8_t> rgb = displayRgb(picture);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.size.width;
    image.height = picture.size.height;
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, rgb.data(), 0, nullptr) == 0) {
        fail(ErrorCode::Output, "cannot encode PNG: {}", image.message);
    }
    bytes.resize(size);
    return bytes;
}

std::string encodeJpeg(const Picture& picture) {
    constexpr int quality = 95;
    std::string bytes;
    const auto append = [](void* sink, void* data, int size) {
        static_cast<std::string*>(sink)->append(static_cast<const char*>(data), size);
    };
    const auto [width, height] = picture.size;
    if (stbi_write_jpg_to_func(append, &bytes, width, height, 3, displayRgb(picture).data(), quality) == 0) {
        fail(ErrorCode::Output, "cannot encode JPEG");
    }
    return bytes;
}

std::string encodeExr(const Picture& picture) {
    if (picture.radiance.empty()) reject("the picture has no radiance layer");
    Imf::Header header(picture.size.width, picture.size.height);
    Imf::addWhiteLuminance(header, 1);
    Imf::FrameBuffer slices;
    const auto addLayer = [&](const std::vector<float>& values, const std::string& prefix, std::string_view channels) {
        if (values.empty()) return;
        if (values.size() != channels.size() * pixelCount(picture)) reject("a layer is not of the picture's size");
        for (std::size_t i = 0; i < channels.size(); ++i) {
            header.channels().insert(prefix + channels[i], Imf::Channel(Imf::FLOAT));
            slices.insert(prefix + channels[i], Imf::Slice::Make(Imf::FLOAT, &values[i], header.dataWindow(),
                                                                 channels.size() * sizeof(float)));
        }
    };
    addLayer(picture.radiance, "", "RGBA");
    addLayer(picture.depth, "", "Z");
    addLayer(picture.transmittance, "transmittance.", "RGB");
    addLayer(picture.inscatter, "inscatter.", "RGB");
    addLayer(picture.surface, "surface.", "RGB");
    addLayer(picture.normal, "normal.", "XYZ");
    addLayer(picture.albedo, "albedo.", "RGB");
    addLayer(picture.noise, "noise.", "Y");
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(slices);
        file.writePixels(picture.size.height);
    }
    return stream.str();
}

constexpr std::array<std::string_view, 4> extensions{".png", ".jpg", ".jpeg", ".exr"};
constexpr std::array encoders{encodePng, encodeJpeg, encodeJpeg, encodeExr};

auto encoderFor(const std::filesystem::path& file) {
    return located({.file = file},
                   [&] { return encoders.at(chooseName(extensionOf(file), extensions, "picture format")); });
}

}  // namespace

Result<PictureContent> contentFor(const std::filesystem::path& file) {
    return capture([&] { return encoderFor(file) == encodeExr ? PictureContent::Radiance : PictureContent::Display; });
}

Result<void> savePicture(const Picture& picture, const std::filesystem::path& file) {
    return capture([&] { located({.file = file}, [&] { writeFileAtomically(file, encoderFor(file)(picture)); }); });
}

}  // namespace airlight
