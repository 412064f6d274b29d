// A large picture, as tiles of one size that overlap and fade into each other.
#pragma once

#include <airlight/picture.h>

#include "core/math.h"

namespace airlight {

struct Tile {
    glm::ivec2 corner, size;
    Vec2 centre, half;  ///< As Viewpoint::cropped() takes them.
    glm::ivec2 shared;  ///< The columns and rows that earlier tiles have drawn too.
};

class TiledPicture {
public:
    TiledPicture(Size size, int side);

    const std::vector<Tile>& tiles() const { return tiles_; }

    /// In the order of tiles().
    void add(const Tile& tile, const Picture& part);

    Picture picture;

private:
    int overlap_;
    std::vector<Tile> tiles_;
};

}  // namespace airlight
