#include "assets/gltf/baking.h"

#include <tbb/parallel_for.h>

#include <cmath>

#include "core/color.h"

namespace airlight::gltf {
namespace {

std::uint8_t codeOf(double level) { return static_cast<std::uint8_t>(std::lround(255 * glm::clamp(level, 0.0, 1.0))); }

/// Tables, because a power for every channel of every texel takes seconds.
class Srgb {
public:
    Srgb() {
        for (std::size_t i = 0; i < levels_.size(); ++i) levels_[i] = linearFromSrgb(i / 255.0);
        for (std::size_t i = 0; i < codes_.size(); ++i) codes_[i] = codeOf(srgbFromLinear((i + 0.5) / steps));
    }

    glm::dvec4 decode(const std::uint8_t* rgba) const {
        return {levels_[rgba[0]], levels_[rgba[1]], levels_[rgba[2]], rgba[3] / 255.0};
    }

    std::uint8_t encode(double level) const {
        return codes_[static_cast<std::size_t>(glm::clamp(level * steps, 0.0, steps - 1.0))];
    }

private:
    static constexpr int steps = 16384;

    std::array<double, 256> levels_{};
    std::array<std::uint8_t, steps> codes_{};
};

const Srgb& srgb() {
    static const Srgb tables;
    return tables;
}

glm::dvec4 meanOf(const Bitmap& bitmap) {
    glm::dvec4 sum(0);
    for (std::size_t i = 0; i < bitmap.rgba.size(); i += 4) sum += srgb().decode(&bitmap.rgba[i]);
    return 4.0 * sum / static_cast<double>(bitmap.rgba.size());
}

/// The bitmap stretched to `size`. It is filtered, or a small one would show as blocks.
glm::dvec4 texelOf(const Bitmap& bitmap, bool nearest, Size size, int x, int y) {
    const glm::ivec2 own(bitmap.size.width, bitmap.size.height);
    const auto fetch = [&](glm::ivec2 place) {
        place = glm::clamp(place, glm::ivec2(0), own - 1);
        return srgb().decode(&bitmap.rgba[4 * ((static_cast<std::size_t>(place.y) * own.x) + place.x)]);
    };
    if (own == glm::ivec2(size.width, size.height)) return fetch({x, y});
    const Vec2 place = (Vec2(x, y) + 0.5) * Vec2(own) / Vec2(size.width, size.height);
    if (nearest) return fetch(place);
    const glm::ivec2 low = glm::floor(place - 0.5);
    const Vec2 share = place - 0.5 - Vec2(low);
    return glm::mix(glm::mix(fetch(low), fetch(low + glm::ivec2(1, 0)), share.x),
                    glm::mix(fetch(low + glm::ivec2(0, 1)), fetch(low + 1), share.x), share.y);
}

Bitmap mixed(const Texture& lead, const Texture& other, const Baker::Recipe& recipe) {
    const bool varies = other.bitmap && lieAlike(lead, other);
    const glm::dvec4 constant = other.bitmap && !varies ? meanOf(*other.bitmap) : glm::dvec4(1);
    Size size = lead.bitmap ? lead.bitmap->size : Size{1, 1};
    if (varies) {
        size = {std::max(size.width, other.bitmap->size.width), std::max(size.height, other.bitmap->size.height)};
    }
    std::vector<std::uint8_t> rgba(std::size_t{4} * size.width * size.height);
    tbb::parallel_for(0, size.height, [&](int y) {
        std::uint8_t* out = &rgba[std::size_t{4} * size.width * y];
        for (int x = 0; x < size.width; ++x) {
            const auto from = [&](const Texture& map) {
                return texelOf(*map.bitmap, map.sampling.nearest, size, x, y);
            };
            const glm::dvec4 texel =
                recipe.mix(lead.bitmap ? from(lead) : glm::dvec4(1), varies ? from(other) : constant);
            for (int i = 0; i < 4; ++i) {
                *out++ = i < 3 && recipe.encoding == Baker::Encoding::Srgb ? srgb().encode(texel[i]) : codeOf(texel[i]);
            }
        }
    });
    for (const Texture* map : {&lead, &other}) {
        if (map->bitmap) map->bitmap->rgba.evict();
    }
    return {size, std::move(rgba)};
}

}  // namespace

bool lieAlike(const Texture& first, const Texture& second) {
    return !first.bitmap || !second.bitmap || (first.uvSet == second.uvSet && first.uvTransform == second.uvTransform);
}

Texture Baker::bake(const Texture& lead, const Texture& other, const Recipe& recipe) {
    Source& bitmap = baked_[{lead.bitmap, other.bitmap, lieAlike(lead, other), recipe.key}];
    if (!bitmap) bitmap = storeTexture(mixed(lead, other, recipe));
    Texture texture = lead.bitmap ? lead : other;
    texture.bitmap = bitmap;
    return texture;
}

}  // namespace airlight::gltf
