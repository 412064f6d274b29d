#include "image/cube_lut.h"
#include <sstream>
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight {

namespace {

std::vector<float> numbersAfter(std::istringstream& words, std::size_t count, std::vector<float> numbers = {}) {
    for (std::string word; words >> word;) {
        const std::optional<double> number = parseNumber(word);
        if (!number || !(std::abs(*number) < 1e30)) reject("\"{}\" is not a number", word.substr(0, 40));
        numbers.push_back(static_cast<float>(*number));
    }
    if (numbers.size() != count) reject("expected {} numbers, but got {}", count, numbers.size());
    return numbers;
}

void readCubeLine(ColorLut& lut, const std::string& line) {
    std::istringstream words(line.substr(0, line.find('#')));
    std::string first;
    if (!(words >> first)) return;
    const auto triple = [&] {
        const std::vector<float> numbers = numbersAfter(words, 3);
        return glm::vec3(numbers[0], numbers[1], numbers[2]);
    };
    const std::string keyword = lowercase(first);
    if (keyword == "lut_3d_size" || keyword == "lut_1d_size") {
        if (lut.size.x > 1) reject("it has two tables; bake them into one");
        const bool cube = keyword == "lut_3d_size";
        const float side = numbersAfter(words, 1).front();
        if (side < 2 || side > (cube ? 129 : 65536) || side != std::floor(side))
            reject("a table cannot have {} entries a side", side);
        lut.size = {side, cube ? side : 1, cube ? side : 1};
    } else if (keyword == "domain_min" || keyword == "domain_max") {
        (keyword == "domain_min" ? lut.low : lut.high) = triple();
    } else if (keyword.ends_with("d_input_range")) {
        const std::vector<float> range = numbersAfter(words, 2);
        std::tie(lut.low, lut.high) = std::pair(glm::vec3(range[0]), glm::vec3(range[1]));
    } else if (keyword != "title") {
        words.seekg(0);
        lut.colors.emplace_back(triple(), 1);
    }
}

}  // namespace

ColorLut loadCube(const std::filesystem::path& file) {
    std::string text = readFile(file, 8 * limits::sceneFileBytes);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
    ColorLut lut;
    located({.file = file}, [&] {
        if (text.find('\0') != std::string::npos) reject("it is not UTF-8 text");
    });
    int number = 0;
    for (const std::string& line : split(text, '\n'))
        located({.file = file, .line = ++number}, [&] { readCubeLine(lut, line); });
    located({.file = file}, [&] {
        const int wanted = lut.size.x * lut.size.y * lut.size.z;
        if (wanted == 1) reject("it has no LUT_3D_SIZE or LUT_1D_SIZE");
        if (std::ssize(lut.colors) != wanted)
            reject("it has {} colours, but its size asks for {}", lut.colors.size(), wanted);
        if (glm::any(glm::lessThanEqual(lut.high, lut.low))) reject("its domain is empty");
    });
    // Not every device takes a longer row.
    constexpr int longest = 2048;
    if (lut.size.x <= longest) return lut;
    ColorLut shorter{{longest, 1, 1}, {}, lut.low, lut.high};
    for (int i = 0; i < longest; ++i)
        shorter.colors.emplace_back(lookUp(lut, glm::mix(lut.low, lut.high, static_cast<float>(i) / (longest - 1))), 1);
    return shorter;
}

glm::vec3 lookUp(const ColorLut& lut, glm::vec3 code) {
    const glm::vec3 place =
        glm::clamp((code - lut.low) / (lut.high - lut.low), 0.0F, 1.0F) * static_cast<float>(lut.size.x - 1);
    const glm::ivec3 low = glm::min(glm::ivec3(place), lut.size.x - 2);
    const glm::vec3 share = place - glm::vec3(low);
    glm::vec3 sum(0);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 step(corner % 2, corner / 2 % 2, corner / 4);
        const glm::ivec3 at = low + step;
        const glm::vec3 weights = glm::mix(1.0F - share, share, glm::vec3(step));
        const glm::vec3 color = lut.size.y > 1
                                    ? glm::vec3(lut.colors[at.x + (lut.size.x * (at.y + (lut.size.y * at.z)))])
                                    : glm::vec3(lut.colors[at.x].r, lut.colors[at.y].g, lut.colors[at.z].b);
        sum += weights.x * weights.y * weights.z * color;
    }
    return sum;
}

}  // namespace airlight
