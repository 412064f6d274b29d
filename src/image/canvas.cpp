#include "image/canvas.h"

#include <stb_truetype.h>

#include <cmath>

#include "core/color.h"
#include "image/strokes.h"

namespace airlight {
namespace {

double advanceOf(const Glyph& glyph) {
    int advance = 0;
    stbtt_GetGlyphHMetrics(glyph.font, glyph.index, &advance, nullptr);
    return advance * static_cast<double>(glyph.scale);
}

}  // namespace

Canvas::Canvas(Size size, Vec3 paper)
    : picture{.size = size, .display = std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height, 255)} {
    fill({0, 0}, {size.width, size.height}, paper);
}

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

double Canvas::widthOf(std::string_view words, double height) {
    double width = 0;
    for (const Glyph& glyph : fonts_.glyphsOf(words, height)) width += advanceOf(glyph);
    return width;
}

void Canvas::text(std::string_view words, Vec2 anchor, double height, Vec3 color, Align align) {
    double x = anchor.x - (widthOf(words, height) * static_cast<int>(align) / 2);
    for (const Glyph& glyph : fonts_.glyphsOf(words, height)) {
        glm::ivec2 size;
        glm::ivec2 offset;
        unsigned char* cover =
            stbtt_GetGlyphBitmapSubpixel(glyph.font, glyph.scale, glyph.scale, static_cast<float>(glm::fract(x)), 0,
                                         glyph.index, &size.x, &size.y, &offset.x, &offset.y);
        for (int i = 0; i < size.x * size.y; ++i) {
            set(glm::ivec2(std::floor(x), anchor.y) + offset + glm::ivec2(i % size.x, i / size.x), color,
                cover[i] / 255.0);
        }
        stbtt_FreeBitmap(cover, nullptr);
        x += advanceOf(glyph);
    }
}

}  // namespace airlight
