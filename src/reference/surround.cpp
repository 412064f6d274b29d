#include "reference/surround.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>
#include <numeric>

#include "core/color.h"

namespace airlight::reference {

Surround::Surround(const Sky& sky, std::shared_ptr<const Panorama> panorama)
    : turn_(sky.rotation / 360), panorama_(std::move(panorama)) {
    if (sky.model == SkyModel::Uniform) gain_ = toVector(sky.luminance);
    if (!panorama_) return;
    gain_ = toVector(sky.luminance) * panorama_->unit;
    const auto [width, height] = panorama_->size;
    cells_ = {std::min(width, 512), std::min(height, 256)};
    sums_.resize((static_cast<std::size_t>(cells_.width) * cells_.height) + 1);
    for (int y = 0; y < height; ++y) {
        const double area = std::sin(pi * (y + 0.5) / height);
        // Filtering spreads light into dark cells, so none is left without a chance.
        for (int x = 0; x < width; ++x) {
            sums_[1 + (y * cells_.height / height * cells_.width) + (x * cells_.width / width)] +=
                area * (luminanceOf(texel(x, y)) + 1e-3);
        }
    }
    std::partial_sum(sums_.begin(), sums_.end(), sums_.begin());
    for (double& sum : sums_) sum /= sums_.back();
}

Vec3 Surround::texel(int x, int y) const {
    const auto [width, height] = panorama_->size;
    return glm::unpackHalf4x16(
        panorama_->texels[(static_cast<std::size_t>(glm::clamp(y, 0, height - 1)) * width) + ((x + width) % width)]);
}

Vec2 Surround::uvOf(Vec3 direction) const {
    return {glm::fract(0.5 + (std::atan2(direction.x, -direction.z) / (2 * pi)) - turn_),
            std::acos(glm::clamp(direction.y, -1.0, 1.0)) / pi};
}

Vec3 Surround::toward(Vec3 direction) const {
    if (!panorama_) return gain_;
    const Vec2 place = uvOf(direction) * Vec2(panorama_->size.width, panorama_->size.height) - 0.5;
    const glm::ivec2 low(glm::floor(place));
    const auto row = [&](int y) { return glm::mix(texel(low.x, y), texel(low.x + 1, y), glm::fract(place.x)); };
    return gain_ * glm::mix(row(low.y), row(low.y + 1), glm::fract(place.y));
}

Vec3 Surround::sample(Vec2 u) const {
    const auto after = std::ranges::upper_bound(sums_, u.x);
    const auto [row, column] = std::div(static_cast<int>(after - sums_.begin() - 1), cells_.width);
    const Vec2 uv =
        Vec2(column + ((u.x - after[-1]) / (*after - after[-1])), row + u.y) / Vec2(cells_.width, cells_.height);
    return directionOf({360 * (uv.x - 0.5 + turn_), 90 - (180 * uv.y)});
}

double Surround::densityToward(Vec3 direction) const {
    if (!isSampled()) return 0;
    const Vec2 uv = uvOf(direction);
    const glm::ivec2 size(cells_.width, cells_.height);
    const glm::ivec2 cell = glm::min(glm::ivec2(uv * Vec2(size)), size - 1);
    const std::size_t index = (cell.y * size.x) + cell.x;
    return (sums_[index + 1] - sums_[index]) * size.x * size.y / (2 * pi * pi * glm::max(std::sin(pi * uv.y), 1e-12));
}

}  // namespace airlight::reference
