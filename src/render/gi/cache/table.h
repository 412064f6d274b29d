// Rows of items with several fields each, laid out as the layers of an image.
#pragma once

#include <vector>

#include "render/gi/probe_data.h"

namespace airlight::gi {

template <class Texel>
class Table {
public:
    Table() = default;
    Table(std::size_t items, int fields)
        : rows_(static_cast<int>(items / shared::tableWidth) + 1), texels_(itemsHeld() * fields) {}

    Texel& at(std::size_t item, int field = 0) { return texels_[(field * itemsHeld()) + item]; }
    const Texel& at(std::size_t item, int field = 0) const { return texels_[(field * itemsHeld()) + item]; }

    int rows() const { return rows_; }
    int fields() const { return static_cast<int>(texels_.size() / itemsHeld()); }
    void addFields(int more) { texels_.resize(texels_.size() + (more * itemsHeld())); }
    const std::vector<Texel>& texels() const { return texels_; }

private:
    std::size_t itemsHeld() const { return static_cast<std::size_t>(rows_) * shared::tableWidth; }

    int rows_ = 1;
    std::vector<Texel> texels_;
};

}  // namespace airlight::gi
