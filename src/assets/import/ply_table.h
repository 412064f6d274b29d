// The container of a PLY file: a header that declares elements, and their rows as text or binary.
#pragma once

#include <bit>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace airlight::imported {

enum class PlyType { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float, Double };

struct PlyProperty {
    std::string name;
    PlyType type;
    std::optional<PlyType> countType;  ///< Set for a list.
};

struct PlyElement {
    std::string name;
    std::size_t count = 0;
    std::vector<PlyProperty> properties;

    /// The first property that has one of the names.
    std::optional<std::size_t> find(std::initializer_list<std::string_view> names, bool list = false) const;
};

/// The values of each property.
using PlyRow = std::vector<std::vector<double>>;

class PlyTable {
public:
    /// Reads the header, and refuses counts that `bytes` cannot hold.
    explicit PlyTable(std::string_view bytes);

    /// Rows come in the order of `elements`.
    void readRow(const PlyElement& element, PlyRow& row);

    bool isText() const { return !order_; }
    bool hasMore() const;

    std::vector<PlyElement> elements;
    std::vector<std::string> textures;  ///< From MeshLab's comments.

private:
    void declare(const std::string& keyword, std::string_view line);
    double value(PlyType type, std::string_view& from) const;

    std::string_view body_;
    std::optional<std::endian> order_;
};

}  // namespace airlight::imported
