#include "assets/import/maps.h"

#include <tbb/parallel_for.h>

namespace airlight::imported {
namespace {

// No format says how high white stands above black. This is in widths of the map.
constexpr float relief = 0.01F;

/// Repeats beyond its edges.
const std::uint8_t* texel(const Bitmap& bitmap, int x, int y) {
    const auto [width, height] = bitmap.size;
    return &bitmap.rgba[4 * ((static_cast<std::size_t>((y + height) % height) * width) + ((x + width) % width))];
}

const std::uint8_t* texel(const Bitmap& bitmap, glm::vec2 uv) {
    const glm::vec2 within = std::isfinite(uv.x + uv.y) ? glm::fract(uv) : glm::vec2(0);
    return texel(bitmap, static_cast<int>(within.x * bitmap.size.width),
                 static_cast<int>(within.y * bitmap.size.height));
}

int greyOf(const std::uint8_t* rgba) { return (rgba[0] + rgba[1] + rgba[2]) / 3; }

/// `sources` are what `paint` reads. Some may be null.
template <class Paint>
std::shared_ptr<const Bitmap> painted(Size size, std::initializer_list<const Bitmap*> sources, const Paint& paint) {
    std::vector<std::uint8_t> rgba(std::size_t{4} * size.width * size.height, 255);
    tbb::parallel_for(0, size.height, [&](int y) {
        for (int x = 0; x < size.width; ++x) paint(x, y, &rgba[4 * ((static_cast<std::size_t>(y) * size.width) + x)]);
    });
    for (const Bitmap* source : sources) {
        if (source != nullptr) source->rgba.evict();
    }
    return storeTexture({size, std::move(rgba)});
}

/// On the whole, normals point straight out.
bool holdsNormals(const Bitmap& bitmap) {
    Vec3 sum(0);
    for (std::size_t i = 0; i < bitmap.rgba.size(); i += 4)
        sum += Vec3(bitmap.rgba[i], bitmap.rgba[i + 1], bitmap.rgba[i + 2]);
    const Vec3 mean = sum * 4.0 / static_cast<double>(bitmap.rgba.size());
    return mean.b > 1.15 * glm::min(mean.r, mean.g) && mean.b > 0.9 * glm::max(mean.r, mean.g);
}

}  // namespace

Coverage coverageOf(const Bitmap& bitmap) {
    std::size_t clear = 0, partial = 0, solid = 0;
    for (std::size_t i = 3; i < bitmap.rgba.size(); i += 4) {
        const int alpha = bitmap.rgba[i];
        ++(alpha > 240 ? solid : alpha < 16 ? clear : partial);
    }
    bitmap.rgba.evict();
    if (clear + partial == 0) return Coverage::Full;
    return clear > partial && 2 * solid > partial ? Coverage::Cutout : Coverage::Graded;
}

Texture withChannel(Texture target, int channel, const Texture& source, bool inverted) {
    const std::shared_ptr<const Bitmap> base = target.bitmap;
    if (!base) target = source;
    const Size size{glm::max(target.bitmap->size.width, source.bitmap->size.width),
                    glm::max(target.bitmap->size.height, source.bitmap->size.height)};
    const glm::mat3 toSource = source.uvTransform * glm::inverse(target.uvTransform);
    const bool fromAlpha = channel == 3 && coverageOf(*source.bitmap) != Coverage::Full;
    target.bitmap = painted(size, {base.get(), source.bitmap.get()}, [&](int x, int y, std::uint8_t* rgba) {
        const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(size.width, size.height);
        if (base) std::copy_n(texel(*base, uv), 4, rgba);
        const std::uint8_t* given = texel(*source.bitmap, glm::vec2(toSource * glm::vec3(uv, 1)));
        const int value = fromAlpha ? given[3] : greyOf(given);
        rgba[channel] = static_cast<std::uint8_t>(inverted ? 255 - value : value);
    });
    return target;
}

std::shared_ptr<const Bitmap> remapped(const Bitmap& bitmap, std::optional<int> channel, Vec2 range) {
    return painted(bitmap.size, {&bitmap}, [&](int x, int y, std::uint8_t* rgba) {
        const std::uint8_t* given = texel(bitmap, x, y);
        for (int k = 0; k < 3; ++k) {
            const double code = (255 * range.x) + (range.y * given[channel.value_or(k)]);
            rgba[k] = code > 0 ? std::lround(glm::min(code, 255.0)) : 0;
        }
        if (!channel) rgba[3] = given[3];
    });
}

std::shared_ptr<const Bitmap> asNormalMap(const std::shared_ptr<const Bitmap>& bitmap) {
    if (holdsNormals(bitmap->resident())) return bitmap;
    const auto height = [&](int x, int y) { return greyOf(texel(*bitmap, x, y)); };
    const float gain = relief * bitmap->size.width / (2 * 255);
    return painted(bitmap->size, {bitmap.get()}, [&](int x, int y, std::uint8_t* rgba) {
        // Green points up the picture.
        const glm::vec2 fall(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1));
        const glm::vec3 normal = glm::normalize(glm::vec3(fall * gain, 1));
        for (int k = 0; k < 3; ++k) rgba[k] = static_cast<std::uint8_t>(std::lround(127.5F * (normal[k] + 1)));
    });
}

}  // namespace airlight::imported
