#include "image/bitmap.h"

#include <algorithm>
#include <cmath>
#include <pcg_random.hpp>

#include "core/color.h"
#include "core/out_of_memory.h"
#include "image/downsampling.h"
#include "image/pixel_file.h"

namespace airlight {
namespace {

std::uint8_t codeOf(double share) { return share > 0 ? std::lround(255 * std::min(share, 1.0)) : 0; }

/// To 8 bits, with straight alpha.
void quantize(PixelFile& file, TextureContent content) {
    Pixels& pixels = file.pixels;
    if (pixels.type == SampleType::Uint8 && !file.notes.premultiplied) return;
    const bool isColor = content == TextureContent::Color;
    const bool encodes = isColor && pixels.type == SampleType::Float32 && !file.notes.counts;
    const int colors = pixels.channels < 3 ? 1 : 3;
    const double white = whiteOf(file);
    std::vector<std::uint8_t> codes(pixels.view().pixelCount() * pixels.channels);
    for (std::size_t i = 0; i < codes.size(); i += pixels.channels) {
        const double alpha = pixels.channels > colors ? sampleOf(pixels, i + colors) / white : 1;
        if (pixels.channels > colors) codes[i + colors] = codeOf(alpha);
        const double scale = 1 / (isColor && file.notes.premultiplied && alpha > 0 ? white * alpha : white);
        for (int c = 0; c < colors; ++c) {
            const double share = scale * sampleOf(pixels, i + c);
            codes[i + c] = codeOf(encodes ? srgbFromLinear(share) : share);
        }
    }
    pixels.type = SampleType::Uint8;
    pixels.bytes = std::move(codes);
}

std::vector<std::uint8_t> rgbaOf(Pixels pixels) {
    if (pixels.channels == 4) return std::move(pixels.bytes);
    std::vector<std::uint8_t> rgba(4 * pixels.view().pixelCount());
    const int step = pixels.channels < 3 ? 0 : 1;
    const std::uint8_t* from = pixels.bytes.data();
    for (std::size_t i = 0; i < rgba.size(); i += 4, from += pixels.channels) {
        for (int c = 0; c < 3; ++c) rgba[i + c] = from[c * step];
        rgba[i + 3] = pixels.channels == 2 ? from[1] : 255;
    }
    return rgba;
}

/// One texel at random from each block. Unlike their mean, that is unbiased whatever the codes stand for: sRGB,
/// normals, or alpha that a cutoff is applied to.
Bitmap subsampled(const Bitmap& bitmap, Size size) {
    pcg32 rng;
    const auto pick = [&](std::size_t block, int blocks, int texels) {
        return ((block * texels) + rng(texels)) / blocks;
    };
    std::vector<std::uint8_t> rgba(std::size_t{4} * size.width * size.height);
    for (std::size_t i = 0; i < rgba.size() / 4; ++i) {
        const std::size_t x = pick(i % size.width, size.width, bitmap.size.width);
        const std::size_t y = pick(i / size.width, size.height, bitmap.size.height);
        std::copy_n(&bitmap.rgba[4 * ((y * bitmap.size.width) + x)], 4, &rgba[4 * i]);
    }
    return {size, std::move(rgba)};
}

}  // namespace

std::shared_ptr<const Bitmap> storeTexture(Bitmap bitmap) {
    constexpr std::int64_t mostResidentTexels = std::int64_t{1024} * 1024;
    Size size = bitmap.size;
    while (std::int64_t{size.width} * size.height > mostResidentTexels) size = halvedSize(size, 1);
    if (size != bitmap.size) {
        // Also where no file can be made, so that pictures do not depend on the disk.
        bitmap.reduced = std::make_shared<Bitmap>(subsampled(bitmap, size));
        bitmap.rgba = bitmap.rgba.mapped().value_or(bitmap.rgba);
    }
    return std::make_shared<Bitmap>(std::move(bitmap));
}

Bitmap decodeBitmap(std::span<const std::uint8_t> bytes, TextureContent content) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return reportingOutOfMemory([&] {
        PixelFile file{.pixelLimit = texturePixels};
        decodePixels(text, content == TextureContent::Color ? PixelUse::Color : PixelUse::Data, file);
        // A TIFF's orientation is part of the format. Elsewhere it is EXIF's, which modellers ignore.
        if (isTiff(text)) turnUpright(file.pixels, file.notes.orientation);
        quantize(file, content);
        return Bitmap{file.pixels.size, rgbaOf(std::move(file.pixels))};
    });
}

}  // namespace airlight
