// Which of the foci light each part of a scene, and how much aiming at them helps there, as earlier paths found it.
#pragma once

#include <cstdint>

#include "reference/foci.h"

namespace airlight::reference {

/// One ray that left a surface or a fog. Its luminances are as they reached the pixel.
struct GuideSample {
    /// From the camera. Its light is what a guided ray could find too, times `weight`.
    BrightRay ray;
    std::uint8_t side = 0;
    float density = 0;  ///< Of a path's own ray going that way.
    float weight = 0;   ///< By MIS, between the path's own ray and the guided one.
    float before = 0;   ///< All that its path had gathered until then,
    float after = 0;    ///< and gathered afterward.
};

/// A k-d tree of places. Positions are from the camera.
class Guide {
public:
    struct Cell {
        double chance = 0;  ///< That a guided ray is worth its cost here.
        Foci::Values shares{};
    };

    /// Surfaces that face different ways see different light, and so does fog, which has no normal.
    static std::uint8_t sideOf(Vec3 normal);

    Guide() = default;

    /// Reorders the samples.
    explicit Guide(std::span<GuideSample> samples);

    /// Null where a path's own rays do well enough.
    const Cell* cellAt(Vec3 position, std::uint8_t side) const;

    const Foci& foci() const { return foci_; }

private:
    static constexpr std::uint8_t sides = 7, leaf = 3;

    /// A node's first child follows it.
    struct Node {
        float split = 0;
        std::uint8_t axis = leaf;
        std::uint32_t index = 0;  ///< Of the second child, or of a leaf's cell.
    };

    /// Each leaf's node, and its samples.
    using Leaves = std::vector<std::pair<std::size_t, std::span<const GuideSample>>>;

    void build(std::span<GuideSample> samples, std::size_t mostInCell, Leaves& leaves);

    Foci foci_;
    std::array<std::uint32_t, sides> roots_{};
    std::vector<Node> nodes_{Node{}};
    std::vector<Cell> cells_{Cell{}};
};

}  // namespace airlight::reference
