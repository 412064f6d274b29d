// NumPy's array file: a magic word, a version, a Python dictionary as text, and the elements.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace airlight {

/// A view of the file's bytes.
struct NpyArray {
    std::string_view type;       ///< As NumPy writes it, without the byte order: "f4", "u2".
    std::string_view shapeText;  ///< For messages.
    std::vector<std::size_t> shape;
    bool firstAxisFastest = false;
    bool bigEndian = false;
    std::string_view data;

    /// Fails unless its elements are floats, integers or bools.
    static NpyArray parse(std::string_view file);

    std::size_t elementBytes() const { return type[1] - '0'; }

    /// Of those that are there, whatever the shape says.
    std::size_t storedCount() const { return data.size() / elementBytes(); }

    /// In the file's order.
    double at(std::size_t index) const;
};

}  // namespace airlight
