#include "image/canvas.h"

#include <stb_truetype.h>

#include <cmath>
#include <codecvt>
#include <locale>

#include "core/color.h"
#include "core/failure.h"
#include "core/files.h"
#include "image/strokes.h"

namespace airlight {
namespace {

std::u32string lettersOf(std::string_view words) {
    return std::wstring_convert<std::codecvt_utf8<char32_t>, char32_t>("", U"?").from_bytes(words.begin(), words.end());
}

}  // namespace

Canvas::Canvas(Size size, Vec3 paper)
    : picture{.size = size, .display = std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height, 255)},
      fontFile_(readInstalled("fonts/truetype/dejavu/DejaVuSans.ttf", "fonts-dejavu-core")),
      font_(std::make_unique<stbtt_fontinfo>()) {
    if (stbtt_InitFont(font_.get(), reinterpret_cast<const unsigned char*>(fontFile_.data()), 0) == 0)
        fail(ErrorCode::Internal, "the font DejaVu Sans is damaged");
    fill({0, 0}, {size.width, size.height}, paper);
}

Canvas::~Canvas() = default;

void Canvas::set(glm::ivec2 pixel, Vec3 color, double opacity) {
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= picture.size.width || pixel.y >= picture.size.height) return;
    for (int channel = 0; channel < 3; ++channel) {
        std::uint8_t& code =
            picture.display[(4 * ((static_cast<std::size_t>(pixel.y) * picture.size.width) + pixel.x)) + channel];
        code = static_cast<std::uint8_t>(
            std::lround(glm::mix<double>(code, 255 * srgbFromLinear(glm::clamp(color[channel], 0.0, 1.0)), opacity)));
    }
}

void Canvas::fill(glm::ivec2 corner, glm::ivec2 size, Vec3 color) {
    for (int i = 0; i < size.x * size.y; ++i) set(corner + glm::ivec2(i % size.x, i / size.x), color);
}

void Canvas::line(Vec2 from, Vec2 to, double width, Vec3 color) { strokeLine(picture, from, to, width, {color, 1}); }

double Canvas::widthOf(std::string_view words, double height) const {
    int width = 0;
    for (const char32_t letter : lettersOf(words)) {
        int advance = 0;
        stbtt_GetCodepointHMetrics(font_.get(), static_cast<int>(letter), &advance, nullptr);
        width += advance;
    }
    return width * static_cast<double>(stbtt_ScaleForPixelHeight(font_.get(), static_cast<float>(height)));
}

void Canvas::text(std::string_view words, Vec2 anchor, double height, Vec3 color, Align align) {
    const float scale = stbtt_ScaleForPixelHeight(font_.get(), static_cast<float>(height));
    double x = anchor.x - (widthOf(words, height) * static_cast<int>(align) / 2);
    for (const char32_t letter : lettersOf(words)) {
        glm::ivec2 size;
        glm::ivec2 offset;
        unsigned char* cover =
            stbtt_GetCodepointBitmapSubpixel(font_.get(), scale, scale, static_cast<float>(glm::fract(x)), 0,
                                             static_cast<int>(letter), &size.x, &size.y, &offset.x, &offset.y);
        for (int i = 0; i < size.x * size.y; ++i) {
            set(glm::ivec2(std::floor(x), anchor.y) + offset + glm::ivec2(i % size.x, i / size.x), color,
                cover[i] / 255.0);
        }
        stbtt_FreeBitmap(cover, nullptr);
        int advance = 0;
        stbtt_GetCodepointHMetrics(font_.get(), static_cast<int>(letter), &advance, nullptr);
        x += advance * static_cast<double>(scale);
    }
}

}  // namespace airlight
