#include "render/tiled_render.h"

#include <array>
#include <cmath>

namespace airlight {
namespace {

/// `weights` are the tile's, by column and by row.
template <class Sample>
void fadeIn(std::vector<Sample>& whole, Size size, const std::vector<Sample>& part, const Tile& tile,
            const std::array<std::vector<float>, 2>& weights) {
    const std::size_t channels = part.size() / tile.size.x / tile.size.y;
    whole.resize(channels * size.width * size.height);
    for (std::size_t y = 0; y < weights[1].size() && channels > 0; ++y) {
        Sample* to = &whole[channels * (((tile.corner.y + y) * size.width) + tile.corner.x)];
        const Sample* from = &part[channels * y * tile.size.x];
        for (const float across : weights[0]) {
            const float weight = across * weights[1][y];
            for (std::size_t channel = 0; channel < channels; ++channel, ++to, ++from) {
                if (weight == 1 || channels == 1) {
                    // Depths are not mixed.
                    if (weight > 0.5F) *to = *from;
                } else {
                    const float mixed = std::lerp(static_cast<float>(*to), static_cast<float>(*from), weight);
                    *to = static_cast<Sample>(std::is_integral_v<Sample> ? std::round(mixed) : mixed);
                }
            }
        }
    }
}

}  // namespace

TiledPicture::TiledPicture(Size size, int side) : picture{.size = size}, overlap_(std::max(side / 16, 8)) {
    const glm::ivec2 whole(size.width, size.height);
    const glm::ivec2 count = glm::max((whole - overlap_ + (side - overlap_ - 1)) / (side - overlap_), 1);
    const glm::ivec2 each = (whole + (count - 1) * overlap_ + count - 1) / count;
    const auto cornerOf = [&](glm::ivec2 index) { return index * (whole - each) / glm::max(count - 1, 1); };
    for (glm::ivec2 index(0); index.y < count.y; ++index.y) {
        for (index.x = 0; index.x < count.x; ++index.x) {
            const glm::ivec2 corner = cornerOf(index);
            tiles_.push_back({corner, each, Vec2(1, -1) * (Vec2(2 * corner + each) / Vec2(whole) - 1.0),
                              Vec2(each) / Vec2(whole), glm::min(index, 1) * (cornerOf(index - 1) + each - corner)});
        }
    }
}

void TiledPicture::add(const Tile& tile, const Picture& part) {
    // Passes that look at neighbouring pixels are least sure at a tile's rim, so the fade keeps clear of both rims.
    std::array<std::vector<float>, 2> weights;
    for (int axis = 0; axis < 2; ++axis) {
        const auto shared = static_cast<float>(tile.shared[axis]);
        for (int i = 0; i < tile.size[axis]; ++i)
            weights.at(axis).push_back(shared > 0 ? glm::smoothstep(0.15F, 0.85F, static_cast<float>(i) / shared) : 1);
    }
    picture.ev100 = part.ev100;
    fadeIn(picture.display, picture.size, part.display, tile, weights);
    for (const auto layer : {&Picture::radiance, &Picture::depth, &Picture::transmittance, &Picture::inscatter,
                             &Picture::surface, &Picture::normal, &Picture::albedo})
        fadeIn(picture.*layer, picture.size, part.*layer, tile, weights);
}

}  // namespace airlight
