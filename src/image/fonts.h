// DejaVu Sans, and for the letters that it lacks whichever installed font has them.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

struct stbtt_fontinfo;  // NOLINT(readability-identifier-naming)

namespace airlight {

struct Glyph {
    const stbtt_fontinfo* font;
    int index;    ///< 0, which draws a box, if no font has the letter.
    float scale;  ///< Pixels for each of the font's units.
};

class Fonts {
public:
    Fonts();
    ~Fonts();

    /// `words` is UTF-8, and `height` the pixels from DejaVu's descenders to its ascenders.
    std::vector<Glyph> glyphsOf(std::string_view words, double height);

private:
    class Shelf;
    std::unique_ptr<Shelf> shelf_;
};

}  // namespace airlight
