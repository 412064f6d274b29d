#include "image/fonts.h"

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

#include <codecvt>
#include <list>
#include <locale>
#include <span>

#include "core/failure.h"
#include "core/limits.h"
#include "files/files.h"

namespace airlight {

class Fonts::Shelf {
public:
    Shelf() {
        if (!add(readInstalled("fonts/truetype/dejavu/DejaVuSans.ttf", "fonts-dejavu-core"), 0))
            fail(ErrorCode::Internal, "the font DejaVu Sans is damaged");
    }

    const stbtt_fontinfo* first() const { return &faces_.front().info; }

    const stbtt_fontinfo* fontFor(char32_t letter) {
        for (const Face& face : faces_) {
            if (stbtt_FindGlyphIndex(&face.info, static_cast<int>(letter)) != 0) return &face.info;
        }
        for (FcPattern*& font : installed()) {
            FcCharSet* letters = nullptr;
            FcChar8* file = nullptr;
            int index = 0;
            if (font == nullptr || FcPatternGetCharSet(font, FC_CHARSET, 0, &letters) != FcResultMatch ||
                FcCharSetHasChar(letters, letter) == FcFalse ||
                FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch)
                continue;
            FcPatternGetInteger(std::exchange(font, nullptr), FC_INDEX, 0, &index);
            const auto bytes = capture([&] { return readFile(reinterpret_cast<char*>(file), limits::assetFileBytes); });
            // The upper half of the index picks an instance of a variable font.
            if (bytes && add(*bytes, index % 0x10000)) return fontFor(letter);
        }
        return first();
    }

private:
    struct Face {
        std::string bytes;
        stbtt_fontinfo info{};
    };

    /// False for a font without outlines of a kind that can be read.
    bool add(std::string bytes, int index) {
        Face& face = faces_.emplace_back(std::move(bytes));
        const auto* data = reinterpret_cast<const unsigned char*>(face.bytes.data());
        const int offset = face.bytes.size() < 16 ? -1 : stbtt_GetFontOffsetForIndex(data, index);
        if (offset >= 0 && stbtt_InitFont(&face.info, data, offset) != 0) return true;
        faces_.pop_back();
        return false;
    }

    /// The nearest to the user's sans-serif come first. Those that have been tried are null.
    std::vector<FcPattern*>& installed() {
        if (config_) return untried_;
        config_.reset(FcInitLoadConfigAndFonts());
        const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
            FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
        FcConfigSubstitute(config_.get(), wanted.get(), FcMatchPattern);
        FcDefaultSubstitute(wanted.get());
        FcResult result = FcResultMatch;
        sorted_.reset(FcFontSort(config_.get(), wanted.get(), FcFalse, nullptr, &result));
        if (sorted_) untried_.assign(sorted_->fonts, sorted_->fonts + sorted_->nfont);
        return untried_;
    }

    std::list<Face> faces_;
    std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config_{nullptr, FcConfigDestroy};
    std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted_{nullptr, FcFontSetDestroy};
    std::vector<FcPattern*> untried_;
};

Fonts::Fonts() : shelf_(std::make_unique<Shelf>()) {}
Fonts::~Fonts() = default;

std::vector<Glyph> Fonts::glyphsOf(std::string_view words, double height) {
    const float em = stbtt_ScaleForPixelHeight(shelf_->first(), static_cast<float>(height)) /
                     stbtt_ScaleForMappingEmToPixels(shelf_->first(), 1);
    std::vector<Glyph> glyphs;
    for (const char32_t letter :
         std::wstring_convert<std::codecvt_utf8<char32_t>, char32_t>("", U"?").from_bytes(words.begin(), words.end())) {
        const stbtt_fontinfo* font = shelf_->fontFor(letter);
        glyphs.push_back(
            {font, stbtt_FindGlyphIndex(font, static_cast<int>(letter)), stbtt_ScaleForMappingEmToPixels(font, em)});
    }
    return glyphs;
}

}  // namespace airlight
