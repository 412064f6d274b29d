#include "image/bitmap.h"

#include <gtest/gtest.h>

namespace airlight::test {
namespace {

/// White in every `period`th column, and else black.
std::vector<std::uint8_t> stripedTexels(Size size, int period) {
    std::vector<std::uint8_t> rgba(std::size_t{4} * size.width * size.height);
    for (std::size_t i = 0; i < rgba.size(); ++i) rgba[i] = i / 4 % size.width % period == 0 ? 255 : 0;
    return rgba;
}

TEST(StoredTextures, ASmallOneIsKeptAsItIs) {
    const auto texture = storeTexture({{64, 8}, stripedTexels({64, 8}, 2)});
    EXPECT_EQ(&texture->resident(), texture.get());
}

TEST(StoredTextures, ALargeOneKeepsEveryTexelAndItsReducedCopyTheirShares) {
    constexpr Size size{4101, 400};
    for (const int period : {2, 4}) {
        const std::vector<std::uint8_t> rgba = stripedTexels(size, period);
        const auto texture = storeTexture({size, rgba});
        EXPECT_TRUE(texture->rgba == rgba);
        texture->rgba.evict();
        EXPECT_TRUE(texture->rgba == rgba);

        const Texels& reduced = texture->resident().rgba;
        EXPECT_LE(4 * reduced.size(), rgba.size());
        const auto share = [&](std::uint8_t code) { return 1.0 * std::ranges::count(reduced, code) / reduced.size(); };
        EXPECT_NEAR(share(255), 1.0 / period, 0.005);
        EXPECT_NEAR(share(0), 1 - (1.0 / period), 0.005);
    }
}

}  // namespace
}  // namespace airlight::test
