// Text and simple marks on an 8-bit picture.
#pragma once

#include <airlight/picture.h>

#include "core/math.h"
#include "image/fonts.h"

namespace airlight {

enum class Align : std::uint8_t { Left, Centre, Right };

/// Colours are linear. Text is UTF-8.
class Canvas {
public:
    Canvas(Size size, Vec3 paper);

    void set(glm::ivec2 pixel, Vec3 color, double opacity = 1);
    void fill(glm::ivec2 corner, glm::ivec2 size, Vec3 color);
    void line(Vec2 from, Vec2 to, double width, Vec3 color);

    /// `anchor` lies on the baseline.
    void text(std::string_view words, Vec2 anchor, double height, Vec3 color, Align align = Align::Left);
    double widthOf(std::string_view words, double height);

    Picture picture;

private:
    Fonts fonts_;
};

}  // namespace airlight
