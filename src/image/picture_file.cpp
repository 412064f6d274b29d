#include "image/picture_file.h"

#include <array>

#include "core/failure.h"
#include "core/text.h"
#include "files/files.h"
#include "image/encoding.h"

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

std::string asPng(const Picture& picture) { return encodePng(picture.size, displayRgb(picture)); }
std::string asJpeg(const Picture& picture) { return encodeJpeg(picture.size, displayRgb(picture)); }

std::vector<ExrLayer> exrLayersOf(const Picture& picture) {
    if (picture.radiance.empty()) reject("the picture has no radiance layer");
    std::vector<ExrLayer> layers{{picture.radiance, "", "RGBA"},
                                 {picture.depth, "", "Z"},
                                 {picture.transmittance, "transmittance.", "RGB"},
                                 {picture.inscatter, "inscatter.", "RGB"},
                                 {picture.surface, "surface.", "RGB"},
                                 {picture.normal, "normal.", "XYZ"},
                                 {picture.albedo, "albedo.", "RGB"},
                                 {picture.noise, "noise.", "Y"},
                                 {picture.raw, "raw.", "RGB"},
                                 {picture.id, "id", ""},
                                 {picture.motion, "motion.", "XY"}};
    for (const LightLayer& light : picture.lights)
        layers.push_back({light.radiance, "light." + light.name + ".", "RGB"});
    return layers;
}

std::string asExr(const Picture& picture) {
    return encodeExr(picture.size, exrLayersOf(picture), ExrUnits::Nits, {picture.idNames, picture.camera});
}

constexpr std::array<std::string_view, 4> extensions{".png", ".jpg", ".jpeg", ".exr"};
constexpr std::array encoders{asPng, asJpeg, asJpeg, asExr};

auto encoderFor(const std::filesystem::path& file) {
    return located({.file = file},
                   [&] { return encoders.at(chooseName(extensionOf(file), extensions, "picture format")); });
}

}  // namespace

std::string encodePicture(const Picture& picture, const std::filesystem::path& file) {
    return encoderFor(file)(picture);
}

Result<PictureContent> contentFor(const std::filesystem::path& file) {
    return capture([&] { return encoderFor(file) == asExr ? PictureContent::Radiance : PictureContent::Display; });
}

void writePicture(Outputs& outputs, const Picture& picture, const std::filesystem::path& file) {
    located({.file = file}, [&] {
        if (encoderFor(file) != asExr) return outputs.write(file, encodePicture(picture, file));
        // The largest pictures leave no room for a second copy of their floats.
        outputs.stream(file, [&](std::ofstream& stream) {
            streamExr(stream, picture.size, exrLayersOf(picture), {picture.idNames, picture.camera});
        });
    });
}

Result<void> savePicture(const Picture& picture, const std::filesystem::path& file) {
    return capture([&] {
        Outputs outputs;
        writePicture(outputs, picture, file);
        outputs.commit();
    });
}

}  // namespace airlight
