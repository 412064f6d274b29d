#include "image/pages.h"
#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <codecvt>
#include <locale>
#include "core/color.h"
#include "core/failure.h"
#include "core/limits.h"
#include "core/text.h"

namespace airlight {

namespace {

using CairoSurface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using CairoContext = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

void requireDrawn(cairo_status_t status) {
    if (status == CAIRO_STATUS_NO_MEMORY) throw std::bad_alloc();
    if (status != CAIRO_STATUS_SUCCESS)
        fail(ErrorCode::Internal, "cannot draw the sheet: {}", cairo_status_to_string(status));
}

void useColor(cairo_t* context, Vec3 color) {
    cairo_set_source_rgb(context, srgbFromLinear(color.r), srgbFromLinear(color.g), srgbFromLinear(color.b));
}

/// Selects DejaVu Sans, or a font that has letters that it lacks. Returns the words as Cairo takes them.
std::string useFontFor(cairo_t* context, const std::string& words, double height) {
    std::wstring_convert<std::codecvt_utf8<char32_t>, char32_t> converter("?", U"?");
    std::u32string letters = converter.from_bytes(words);
    std::ranges::replace_if(letters, [](char32_t letter) { return letter < U' '; }, U' ');
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("DejaVu Sans")), FcPatternDestroy);
    const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> needed(FcCharSetCreate(), FcCharSetDestroy);
    for (const char32_t letter : letters) {
        if (letter >= U'\u0530') FcCharSetAddChar(needed.get(), letter);
    }
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, needed.get());
    cairo_font_face_t* face = cairo_ft_font_face_create_for_pattern(wanted.get());
    cairo_set_font_face(context, face);
    cairo_font_face_destroy(face);
    cairo_set_font_size(context, height);
    return converter.to_bytes(letters);
}

CairoContext contextOn(const CairoSurface& surface) {
    CairoContext context(cairo_create(surface.get()), cairo_destroy);
    // So that a picture has the PDF's own line breaks.
    const std::unique_ptr<cairo_font_options_t, decltype(&cairo_font_options_destroy)> options(
        cairo_font_options_create(), cairo_font_options_destroy);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(context.get(), options.get());
    cairo_set_line_cap(context.get(), CAIRO_LINE_CAP_ROUND);
    return context;
}

}  // namespace

void Page::fill(Vec2 corner, Vec2 size, Vec3 color) const {
    useColor(context_, color);
    cairo_rectangle(context_, corner.x, corner.y, size.x, size.y);
    cairo_fill(context_);
}

void Page::lines(std::span<const std::array<Vec2, 2>> ends, double width, Vec3 color) const {
    useColor(context_, color);
    cairo_set_line_width(context_, width);
    for (const auto& [from, to] : ends) {
        cairo_move_to(context_, from.x, from.y);
        cairo_line_to(context_, to.x, to.y);
    }
    cairo_stroke(context_);
}

void Page::picture(const Picture& picture, Vec2 corner, Vec2 size) const {
    const auto [width, height] = picture.size;
    const CairoSurface source(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height), cairo_surface_destroy);
    requireDrawn(cairo_surface_status(source.get()));
    unsigned char* bytes = cairo_image_surface_get_data(source.get());
    for (std::size_t i = 0; i < picture.display.size(); i += 4)
        std::reverse_copy(&picture.display[i], &picture.display[i + 3], &bytes[i]);
    cairo_surface_mark_dirty(source.get());
    within(corner, size, [&] {
        cairo_translate(context_, corner.x, corner.y);
        cairo_scale(context_, size.x / width, size.y / height);
        cairo_set_source_surface(context_, source.get(), 0, 0);
        cairo_pattern_set_filter(cairo_get_source(context_), CAIRO_FILTER_NEAREST);
        cairo_paint(context_);
    });
}

void Page::within(Vec2 corner, Vec2 size, const std::function<void()>& draw) const {
    cairo_save(context_);
    cairo_rectangle(context_, corner.x, corner.y, size.x, size.y);
    cairo_clip(context_);
    draw();
    cairo_restore(context_);
}

double Page::widthOf(const std::string& words, double height) const {
    cairo_text_extents_t extents{};
    cairo_text_extents(context_, useFontFor(context_, words, height).c_str(), &extents);
    return extents.x_advance;
}

void Page::text(const std::string& words, Vec2 anchor, double height, Vec3 color, Align align, double room) const {
    const double width = widthOf(words, height);
    const double scale = width > room ? room / width : 1;
    useColor(context_, color);
    cairo_move_to(context_, anchor.x - (scale * width * static_cast<int>(align) / 2), anchor.y);
    cairo_show_text(context_, useFontFor(context_, words, scale * height).c_str());
    cairo_new_path(context_);
}

double Page::paragraph(const std::string& words, Vec2 anchor, double height, Vec3 color, double room) const {
    std::vector<std::string> rows;
    for (const std::string& word : split(words, ' ')) {
        if (word.empty()) continue;
        const bool fits = !rows.empty() && widthOf(rows.back() + " " + word, height) <= room;
        fits ? void(rows.back() += " " + word) : rows.push_back(word);
    }
    double taken = 0;
    for (const std::string& row : rows) {
        text(row, anchor + Vec2(0, taken), height, color, Align::Left, room);
        taken += 1.4 * height;
    }
    return taken;
}

std::string encodePdf(const Pages& pages, const std::string& title) {
    std::string bytes;
    const auto append = [](void* to, const unsigned char* data, unsigned size) {
        return capture([&] { static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(data), size); })
                   ? CAIRO_STATUS_SUCCESS
                   : CAIRO_STATUS_NO_MEMORY;
    };
    const CairoSurface surface(cairo_pdf_surface_create_for_stream(append, &bytes, pageSize.x, pageSize.y),
                               cairo_surface_destroy);
    const CairoContext context = contextOn(surface);
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE,
                                   useFontFor(context.get(), title, 1).c_str());
    for (const auto& draw : pages) {
        draw(Page(context.get()));
        cairo_show_page(context.get());
    }
    requireDrawn(cairo_status(context.get()));
    cairo_surface_finish(surface.get());
    requireDrawn(cairo_surface_status(surface.get()));
    return bytes;
}

std::string encodePdf(const Picture& picture) {
    const Vec2 pixels(picture.size.width, picture.size.height);
    const Vec2 size = pixels * (0.94 * glm::min(pageSize.x / pixels.x, pageSize.y / pixels.y));
    return encodePdf({[&](const Page& page) { page.picture(picture, (pageSize - size) / 2.0, size); }}, "");
}

Picture pictureOf(const Pages& pages) {
    constexpr double pixelsPerPoint = 2;
    const Vec2 size = pixelsPerPoint * pageSize * Vec2(1, pages.size());
    if (size.y > limits::pictureSide)
        fail(ErrorCode::OverLimit, "{} pages are too many for one picture; save a PDF", pages.size());
    Picture picture{.size = {static_cast<int>(size.x), static_cast<int>(size.y)}};
    picture.display.assign(std::size_t{4} * picture.size.width * picture.size.height, 255);
    const CairoSurface surface(
        cairo_image_surface_create_for_data(picture.display.data(), CAIRO_FORMAT_ARGB32, picture.size.width,
                                            picture.size.height, 4 * picture.size.width),
        cairo_surface_destroy);
    const CairoContext context = contextOn(surface);
    cairo_scale(context.get(), pixelsPerPoint, pixelsPerPoint);
    for (const auto& draw : pages) {
        draw(Page(context.get()));
        cairo_translate(context.get(), 0, pageSize.y);
    }
    requireDrawn(cairo_status(context.get()));
    cairo_surface_flush(surface.get());
    // Cairo has blue first.
    for (std::size_t i = 0; i < picture.display.size(); i += 4) std::swap(picture.display[i], picture.display[i + 2]);
    return picture;
}

}  // namespace airlight
