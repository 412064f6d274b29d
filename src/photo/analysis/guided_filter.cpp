#include "photo/analysis/guided_filter.h"

#include <glm/glm.hpp>

namespace airlight {
namespace {

/// The colour's and the share's sums that a window's linear model is fitted from.
struct WindowSums {
    glm::dvec4 values{0};  ///< The colour, and then the share.
    glm::dvec3 byShare{0}, squares{0}, products{0};

    WindowSums& operator+=(const WindowSums& other) {
        return *this = {values + other.values, byShare + other.byShare, squares + other.squares,
                        products + other.products};
    }
    WindowSums operator*(double k) const { return {values * k, byShare * k, squares * k, products * k}; }
};

/// Gives `take` each pixel's index and the mean of `termAt` over the part of its window that is in the picture.
template <class Sum, class TermAt, class Take>
void forEachWindow(Size size, const TermAt& termAt, const Take& take) {
    constexpr int radius = 20;
    const auto extent = [](int at, int length) {
        return std::min(at + radius, length - 1) - std::max(at - radius, 0) + 1;
    };
    std::vector<Sum> columns(size.width, Sum{});
    const auto addRow = [&](int y, double sign) {
        if (y < 0 || y >= size.height) return;
        for (int x = 0; x < size.width; ++x) columns[x] += termAt((std::size_t{1} * y * size.width) + x) * sign;
    };
    for (int y = -radius; y < size.height; ++y) {
        addRow(y + radius, 1);
        addRow(y - radius - 1, -1);
        Sum sum{};
        for (int x = -radius; y >= 0 && x < size.width; ++x) {
            if (x + radius < size.width) sum += columns[x + radius];
            if (x > radius) sum += columns[x - radius - 1] * -1.0;
            if (x < 0) continue;
            take((std::size_t{1} * y * size.width) + x, sum * (1.0 / (extent(x, size.width) * extent(y, size.height))));
        }
    }
}

/// The weights of red, green and blue, and a constant.
glm::dvec4 linearModelOf(const WindowSums& mean) {
    constexpr double epsilon = 1e-3;
    const glm::dvec3 color(mean.values);
    const glm::dvec3 variance = mean.squares - (color * color) + epsilon;
    const glm::dvec3 cross = mean.products - (color * glm::dvec3(color.g, color.b, color.r));
    const glm::dmat3 covariance(variance.r, cross.r, cross.b, cross.r, variance.g, cross.g, cross.b, cross.g,
                                variance.b);
    const glm::dvec3 weights = glm::inverse(covariance) * (mean.byShare - (color * mean.values.w));
    return {weights, mean.values.w - glm::dot(weights, color)};
}

}  // namespace

void applyGuidedFilter(const ColorGuide& guide, std::span<float> shares) {
    const auto colorAt = [&](std::size_t i) { return glm::dvec3(guide[i].r, guide[i].g, guide[i].b) * (1 / 255.0); };
    std::vector<glm::vec4> models(shares.size());
    forEachWindow<WindowSums>(
        guide.size,
        [&](std::size_t i) {
            const glm::dvec3 color = colorAt(i);
            const double share = shares[i];
            return WindowSums{
                {color, share}, color * share, color * color, color * glm::dvec3(color.g, color.b, color.r)};
        },
        [&](std::size_t i, const WindowSums& mean) { models[i] = linearModelOf(mean); });
    forEachWindow<glm::dvec4>(
        guide.size, [&](std::size_t i) { return glm::dvec4(models[i]); },
        [&](std::size_t i, const glm::dvec4& model) {
            shares[i] = static_cast<float>(std::clamp(glm::dot(model, glm::dvec4(colorAt(i), 1)), 0.0, 1.0));
        });
}

}  // namespace airlight
