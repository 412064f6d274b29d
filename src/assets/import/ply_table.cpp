#include "assets/import/ply_table.h"

#include "assets/import/bytes.h"
#include "assets/import/words.h"
#include "core/limits.h"
#include "core/text.h"

namespace airlight::imported {
namespace {

PlyType typeNamed(std::string_view word) {
    constexpr std::array<std::string_view, 20> names{
        "char", "uchar", "short", "ushort", "int",   "uint",   "long",  "ulong",  "float",   "double",
        "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64"};
    const auto* const found = std::ranges::find(names, lowercase(word));
    if (found == names.end()) reject("its header has the unknown type \"{}\"", printable(word.substr(0, 40)));
    return static_cast<PlyType>((found - names.begin()) % 10);
}

}  // namespace

std::optional<std::size_t> PlyElement::find(std::initializer_list<std::string_view> names, bool list) const {
    for (std::size_t i = 0; i < properties.size(); ++i) {
        if (properties[i].countType.has_value() == list && std::ranges::count(names, properties[i].name) > 0) return i;
    }
    return std::nullopt;
}

PlyTable::PlyTable(std::string_view bytes) : body_(trimmed(bytes).begin(), bytes.end()) {
    const std::string_view first = takeLine(body_);
    if (lowercase(trimmed(first)) != "ply") reject("it does not start with \"ply\"");
    const bool endsLinesWithReturn = body_.data() - first.end() == 1 && *first.end() == '\r';
    while (true) {
        if (body_.empty()) reject("it is cut short in its header");
        std::string_view line = takeLine(body_);
        const char* lineEnd = line.end();
        const std::string keyword = lowercase(takeWord(line));
        if (keyword != "end_header") {
            declare(keyword, line);
            continue;
        }
        // The first byte of the data may look like the rest of a line's end.
        if (endsLinesWithReturn && lineEnd != bytes.end()) body_ = {lineEnd + 1, bytes.end()};
        break;
    }
    for (const PlyElement& element : elements) {
        if (element.count * element.properties.size() > body_.size())
            reject("it is cut short: it cannot hold {} of \"{}\"", element.count, printable(element.name));
        limits::require(element.count, limits::meshElements, "elements");
    }
}

void PlyTable::declare(const std::string& keyword, std::string_view line) {
    if (keyword == "format") {
        const std::string format = lowercase(takeWord(line));
        if (format == "binary_little_endian") order_ = std::endian::little;
        if (format == "binary_big_endian") order_ = std::endian::big;
        if (!order_ && format != "ascii") reject("it has the unknown format \"{}\"", printable(format));
    } else if (keyword == "element") {
        const std::string name = lowercase(takeWord(line));
        const double count = takeNumber(line);
        if (!(count >= 0 && count < 1e13)) reject("it is damaged: it promises {} of \"{}\"", count, printable(name));
        elements.push_back({name, static_cast<std::size_t>(count), {}});
    } else if (keyword == "property") {
        if (elements.empty()) reject("its header has a property before any element");
        std::string_view type = takeWord(line);
        std::optional<PlyType> countType;
        if (lowercase(type) == "list") {
            countType = typeNamed(takeWord(line));
            type = takeWord(line);
        }
        elements.back().properties.push_back({lowercase(trimmed(line)), typeNamed(type), countType});
    } else if (keyword == "comment" && lowercase(takeWord(line)) == "texturefile") {
        textures.emplace_back(trimmed(line));
    }
}

double PlyTable::value(PlyType type, std::string_view& from) const {
    if (!order_) return takeNumber(from);
    switch (type) {
        case PlyType::Int8: return take<std::int8_t>(from);
        case PlyType::Uint8: return take<std::uint8_t>(from);
        case PlyType::Int16: return take<std::int16_t>(from, *order_);
        case PlyType::Uint16: return take<std::uint16_t>(from, *order_);
        case PlyType::Int32: return take<std::int32_t>(from, *order_);
        case PlyType::Uint32: return take<std::uint32_t>(from, *order_);
        case PlyType::Int64: return static_cast<double>(take<std::int64_t>(from, *order_));
        case PlyType::Uint64: return static_cast<double>(take<std::uint64_t>(from, *order_));
        case PlyType::Float: return take<float>(from, *order_);
        default: return take<double>(from, *order_);
    }
}

void PlyTable::readRow(const PlyElement& element, PlyRow& row) {
    // Text has a row on each line. Keeping to that, one stray value cannot shift all the later ones.
    std::string_view line;
    while (isText() && line.empty() && !body_.empty()) line = trimmed(takeLine(body_));
    std::string_view& from = isText() ? line : body_;
    row.resize(element.properties.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
        const PlyProperty& property = element.properties[i];
        const double count = property.countType ? value(*property.countType, from) : 1;
        if (!(count >= 0 && count <= static_cast<double>(from.size())))
            reject("it is damaged or cut short in its \"{}\" data", printable(element.name));
        row[i].resize(static_cast<std::size_t>(count));
        for (double& number : row[i]) number = value(property.type, from);
    }
}

bool PlyTable::hasMore() const { return !trimmed(body_).empty(); }

}  // namespace airlight::imported
