// NumPy's array file: a magic word, a version, a Python dictionary as text, and the elements.
#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/gtc/packing.hpp>

#include "assets/volume/formats.h"
#include "core/files.h"
#include "core/limits.h"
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

struct Element {
    char kind;
    std::size_t bytes;
    bool bigEndian;

    /// 8 and 16-bit codes run from 0 to 1, as in a picture.
    float densityOf(std::uint64_t word) const {
        if (kind == 'f' && bytes == 2) return glm::unpackHalf1x16(static_cast<std::uint16_t>(word));
        if (kind == 'f' && bytes == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(word));
        if (kind == 'f') return static_cast<float>(std::bit_cast<double>(word));
        const float white = bytes == 1 ? 255 : 65535;
        return static_cast<float>(word) / (kind == 'u' ? white : 1);
    }
};

Element elementOf(std::string_view type) {
    constexpr std::array<std::string_view, 6> known{"f2", "f4", "f8", "u1", "u2", "b1"};
    if (type.empty() || std::ranges::count(known, type.substr(1)) == 0) {
        throw Failure(
            {.code = ErrorCode::Unsupported,
             .message = fmt::format("its elements are \"{}\", not floats, uint8, uint16 or bool", type.substr(0, 20)),
             .remedy = "Save it as float32"});
    }
    return {type[1], static_cast<std::size_t>(type[2] - '0'), type[0] == '>'};
}

glm::ivec3 sizeOf(std::string_view shape) {
    std::vector<double> sides;
    for (const std::string& part : split(shape, ',')) {
        if (const std::optional<double> side = parseNumber(part)) sides.push_back(*side);
    }
    if (sides.size() == 4 && sides.back() == 1) sides.pop_back();
    if (sides.size() != 3) reject("its shape is ({}), and a volume's is (z, y, x)", shape.substr(0, 60));
    for (const double side : sides) {
        if (!(side >= 1)) reject("the volume is empty: its shape is ({})", shape.substr(0, 60));
        limits::require(static_cast<std::size_t>(glm::min(side, 1e18)), limits::volumeSide, "voxels along a side");
    }
    return {sides[2], sides[1], sides[0]};
}

}  // namespace

DensityGrid readNpy(const std::filesystem::path& file) {
    const std::string whole = readFile(file, limits::assetFileBytes);
    const std::string_view bytes = whole;
    if (bytes.size() < 12 || !bytes.starts_with("\x93NUMPY")) reject("it is not a .npy file");
    const std::size_t start = bytes[6] == 1 ? 10 : 12;
    const std::size_t headerLength = wordOf(bytes.substr(8, start - 8));
    if (start + headerLength > bytes.size()) reject("it is cut short in its header");
    const std::string_view header = bytes.substr(start, headerLength);
    const std::string_view data = bytes.substr(start + headerLength);
    const Element element = elementOf(entryOf(header, "descr", "'\"", "'\""));
    const bool zFastest = entryOf(header, "fortran_order", ":", ",}").find("True") != std::string_view::npos;

    DensityGrid grid{.size = sizeOf(entryOf(header, "shape", "(", ")"))};
    const std::size_t count = voxelCount(grid.size);
    limits::require(count, limits::rasterValues, "voxels");
    if (data.size() < count * element.bytes) {
        reject("it is cut short: it has {} of its {} voxels", data.size() / element.bytes, count);
    }
    grid.values.resize(count);
    const glm::u64vec3 size(grid.size);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t to = zFastest ? grid.indexOf({i / size.z / size.y, i / size.z % size.y, i % size.z}) : i;
        grid.values[to] = element.densityOf(wordOf(data.substr(i * element.bytes, element.bytes), element.bigEndian));
    }
    return grid;
}

}  // namespace airlight
