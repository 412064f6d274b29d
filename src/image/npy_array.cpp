#include "image/npy_array.h"

#include <algorithm>
#include <array>
#include <bit>
#include <glm/gtc/packing.hpp>

#include "core/failure.h"
#include "core/text.h"

namespace airlight {
namespace {

std::uint64_t wordOf(std::string_view bytes, bool bigEndian = false) {
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        word = (word << 8U) | static_cast<std::uint8_t>(bytes[bigEndian ? i : bytes.size() - 1 - i]);
    }
    return word;
}

/// The text of a dictionary's value, between two of the given marks.
std::string_view entryOf(std::string_view header, std::string_view key, std::string_view opens,
                         std::string_view closes) {
    const std::size_t first = header.find_first_of(opens, header.find(':', header.find(key)));
    const std::size_t last = first == std::string_view::npos ? first : header.find_first_of(closes, first + 1);
    if (last == std::string_view::npos) reject("its .npy header has no {}", key);
    return header.substr(first + 1, last - first - 1);
}

}  // namespace

NpyArray NpyArray::parse(std::string_view file) {
    if (file.size() < 12 || !file.starts_with("\x93NUMPY")) reject("it is not a .npy file");
    const std::size_t start = file[6] == 1 ? 10 : 12;
    const std::size_t headerLength = wordOf(file.substr(8, start - 8));
    if (start + headerLength > file.size()) reject("it is cut short in its header");
    const std::string_view header = file.substr(start, headerLength);
    const std::string_view type = entryOf(header, "descr", "'\"", "'\"");
    constexpr std::array<std::string_view, 12> known{"f2", "f4", "f8", "u1", "u2", "u4",
                                                     "u8", "i1", "i2", "i4", "i8", "b1"};
    if (type.empty() || std::ranges::count(known, type.substr(1)) == 0) {
        throw Failure({.code = ErrorCode::Unsupported,
                       .message = fmt::format("its elements are \"{}\", not floats or integers", type.substr(0, 20)),
                       .remedy = "Save it as float32"});
    }
    const std::string_view shape = entryOf(header, "shape", "(", ")");
    NpyArray array{.type = type.substr(1),
                   .shapeText = shape.substr(0, 60),
                   .firstAxisFastest = entryOf(header, "fortran_order", ":", ",}").find("True") != header.npos,
                   .bigEndian = type[0] == '>',
                   .data = file.substr(start + headerLength)};
    for (const std::string& part : split(shape, ',')) {
        if (const std::optional<double> side = parseNumber(part)) {
            array.shape.push_back(*side >= 1 ? static_cast<std::size_t>(std::min(*side, 1e18)) : 0);
        }
    }
    return array;
}

double NpyArray::at(std::size_t index) const {
    const std::size_t bytes = elementBytes();
    const std::uint64_t word = wordOf(data.substr(index * bytes, bytes), bigEndian);
    if (type[0] == 'i') {
        const std::size_t spare = 64 - (8 * bytes);
        return static_cast<double>(static_cast<std::int64_t>(word << spare) >> spare);
    }
    if (type[0] != 'f') return static_cast<double>(word);
    if (bytes == 2) return glm::unpackHalf1x16(static_cast<std::uint16_t>(word));
    return bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(word)) : std::bit_cast<double>(word);
}

}  // namespace airlight
