// Drawings with text, as a PDF or as a picture.
#pragma once

#include <airlight/picture.h>
#include <functional>
#include <memory>
#include <span>
#include "core/math.h"
#include "image/canvas.h"

struct _cairo;  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming): Cairo names it.

namespace airlight {

/// A4, lying down, in points.
constexpr Vec2 pageSize(842, 595);

/// Positions are in points from the top left. Colours are linear, and text is UTF-8.
class Page {
public:
    explicit Page(_cairo* context) : context_(context) {}

    void fill(Vec2 corner, Vec2 size, Vec3 color) const;
    void lines(std::span<const std::array<Vec2, 2>> ends, double width, Vec3 color) const;
    void line(Vec2 from, Vec2 to, double width, Vec3 color) const {
        lines(std::array<std::array<Vec2, 2>, 1>{{{from, to}}}, width, color);
    }
    /// Stretched, with its pixels as squares. Only its `display` is read.
    void picture(const Picture& picture, Vec2 corner, Vec2 size) const;
    /// What `draw` draws shows only there.
    void within(Vec2 corner, Vec2 size, const std::function<void()>& draw) const;

    /// `anchor` lies on the baseline. Words that are wider than `room` are set smaller.
    void text(const std::string& words, Vec2 anchor, double height, Vec3 color, Align align = Align::Left,
              double room = infinity) const;
    /// Breaks it into lines, and returns the height that it took.
    double paragraph(const std::string& words, Vec2 anchor, double height, Vec3 color, double room) const;

private:
    double widthOf(const std::string& words, double height) const;

    _cairo* context_;
};

using Pages = std::vector<std::function<void(const Page&)>>;

std::string encodePdf(const Pages& pages, const std::string& title);

/// On one page, as large as fits.
std::string encodePdf(const Picture& picture);

/// One under another.
Picture pictureOf(const Pages& pages);

}  // namespace airlight
