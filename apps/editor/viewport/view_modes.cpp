#include "viewport/view_modes.h"

#include <airlight/math.h>

#include <QObject>
#include <algorithm>
#include <cmath>

namespace airlight::editor {
namespace {

Vec3 tripleAt(const std::vector<float>& layer, std::size_t first) {
    return {layer[first], layer[first + 1], layer[first + 2]};
}

Vec3 quantityAt(const Picture& picture, ViewMode mode, std::size_t pixel) {
    switch (mode) {
        case ViewMode::Surface: return tripleAt(picture.surface, 3 * pixel);
        case ViewMode::Transmittance: return tripleAt(picture.transmittance, 3 * pixel);
        case ViewMode::Inscatter: return tripleAt(picture.inscatter, 3 * pixel);
        case ViewMode::Normal: return tripleAt(picture.normal, 3 * pixel);
        case ViewMode::Albedo: return tripleAt(picture.albedo, 3 * pixel);
        case ViewMode::Depth: return Vec3{picture.depth[pixel]};
        case ViewMode::Coverage: return Vec3{picture.radiance[(4 * pixel) + 3]};
        default: return tripleAt(picture.radiance, 4 * pixel);
    }
}

QRgb codeOf(Vec3 linear) {
    static const auto codes = [] {
        std::array<int, 4096> table{};
        for (std::size_t i = 0; i < table.size(); ++i)
            table.at(i) = static_cast<int>(std::lround(255 * srgbFromLinear(static_cast<double>(i) / 4095)));
        return table;
    }();
    const glm::uvec3 index(glm::clamp(linear, 0.0, 1.0) * 4095.0);
    return qRgb(codes.at(index.r), codes.at(index.g), codes.at(index.b));
}

bool showsDisplay(ViewMode mode) { return mode == ViewMode::Shaded || mode == ViewMode::Wireframe; }

}  // namespace

PictureContent contentFor(ViewMode mode) {
    if (showsDisplay(mode)) return PictureContent::Display;
    return mode == ViewMode::Luminance || mode == ViewMode::Coverage ? PictureContent::Radiance
                                                                     : PictureContent::Layers;
}

int lowestDecade(const Picture& picture) {
    return static_cast<int>(std::lround(std::log10(0.3 * std::exp2(picture.ev100)))) - (falseColorDecades / 2);
}

QColor falseColor(double share) {
    constexpr std::array<Vec3, 7> stops{
        {{20, 8, 50}, {50, 60, 190}, {30, 170, 210}, {70, 200, 90}, {245, 215, 50}, {235, 70, 35}, {255, 235, 235}}};
    const double place = glm::clamp(share, 0.0, 0.99999) * (stops.size() - 1);
    const auto lower = static_cast<std::size_t>(place);
    const glm::ivec3 mixed(glm::mix(stops.at(lower), stops.at(lower + 1), glm::fract(place)));
    return {mixed.r, mixed.g, mixed.b};
}

QImage imageOf(const Picture& picture, ViewMode mode) {
    const auto [width, height] = picture.size;
    if (showsDisplay(mode)) {
        return QImage(picture.display.data(), width, height, QImage::Format_RGBX8888)
            .convertToFormat(QImage::Format_RGB32);
    }
    const double white = 1.2 * std::exp2(picture.ev100);
    const int lowest = lowestDecade(picture);
    const double nearest = mode == ViewMode::Depth ? std::ranges::min(picture.depth) : 0;
    QImage image(width, height, QImage::Format_RGB32);
    auto* out = reinterpret_cast<QRgb*>(image.bits());
    for (std::size_t pixel = 0; pixel < static_cast<std::size_t>(width) * height; ++pixel) {
        const Vec3 value = quantityAt(picture, mode, pixel);
        switch (mode) {
            case ViewMode::Luminance:
                out[pixel] = falseColor((std::log10(luminanceOf(value) + 1e-30) - lowest) / falseColorDecades).rgb();
                break;
            case ViewMode::Surface:
            case ViewMode::Inscatter: out[pixel] = codeOf(value / (value + 0.8 * white)); break;
            case ViewMode::Depth:
                out[pixel] = codeOf(Vec3(std::isfinite(value.x) ? nearest / glm::max(value.x, 1e-30) : 0));
                break;
            case ViewMode::Normal: out[pixel] = codeOf((value + 1.0) * (value + 1.0) / 4.0); break;
            default: out[pixel] = codeOf(value);
        }
    }
    return image;
}

QString valueAt(const Picture& picture, ViewMode mode, QPointF place) {
    if (showsDisplay(mode) || !QRectF(0, 0, 0.99999, 0.99999).contains(place)) return {};
    const auto [width, height] = picture.size;
    const Vec3 value = quantityAt(
        picture, mode,
        (static_cast<std::size_t>(place.y() * height) * width) + static_cast<std::size_t>(place.x() * width));
    const auto number = [](double v) { return v >= 1000 ? QString::number(v, 'f', 0) : QString::number(v, 'g', 3); };
    if (mode == ViewMode::Depth) return std::isfinite(value.x) ? number(value.x) + " m" : QObject::tr("sky");
    if (mode == ViewMode::Luminance || mode == ViewMode::Surface || mode == ViewMode::Inscatter)
        return number(luminanceOf(value)) + " cd/m²";
    return mode == ViewMode::Coverage ? number(value.x)
                                      : QString::asprintf("%.3f  %.3f  %.3f", value.x, value.y, value.z);
}

}  // namespace airlight::editor
