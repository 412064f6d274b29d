#include "assets/eulumdat.h"
#include <airlight/values.h>
#include <algorithm>
#include "assets/import/words.h"
#include "core/limits.h"
#include "core/text.h"

namespace airlight {

namespace {

/// Each value has a line to itself.
class EulumdatLines {
public:
    explicit EulumdatLines(std::string text) {
        if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
        lines_ = split(text, '\n');
    }

    void skip(std::size_t count) { next_ += count; }

    double number(std::string_view what) {
        if (next_ >= lines_.size()) reject("it is cut short at its {}", what);
        std::string word(trimmed(lines_[next_++]));
        std::erase(word, '\x1A');
        std::ranges::replace(word, ',', '.');
        const std::optional<double> value = parseNumber(word);
        if (!value || !std::isfinite(*value)) {
            throw Failure({.message = fmt::format("expected its {}, but got \"{}\"", what,
                                                  imported::printable(word.substr(0, 20))),
                           .line = static_cast<int>(next_)});
        }
        return *value;
    }

    std::vector<double> numbers(std::size_t count, std::string_view what) {
        std::vector<double> values;
        while (values.size() < count) values.push_back(number(what));
        return values;
    }

private:
    std::vector<std::string> lines_;
    std::size_t next_ = 0;
};

/// Those of the planes that the file has values for.
std::vector<double> planesWith(int symmetry, std::vector<double> planes) {
    const std::size_t count = planes.size();
    // The half turn from C270 through C0 to C90.
    if (symmetry == 3)
        std::rotate(planes.begin(), planes.begin() + static_cast<std::ptrdiff_t>(3 * count / 4), planes.end());
    planes.resize(std::array{count, std::size_t{1}, (count / 2) + 1, (count / 2) + 1, (count / 4) + 1}.at(symmetry));
    return planes;
}

}  // namespace

Photometry parseEulumdat(std::string text) {
    EulumdatLines lines(imported::withoutBom(std::move(text)));
    lines.skip(2);
    const double symmetry = lines.number("kind of symmetry");
    if (symmetry < 0 || symmetry > 4 || symmetry != std::floor(symmetry))
        reject("its symmetry is {}, and not 0 to 4", symmetry);
    const std::size_t planes = countOfAngles(lines.number("number of C planes"));
    lines.skip(1);
    const std::size_t angles = countOfAngles(lines.number("number of angles in a plane"));
    limits::require(planes * angles, limits::profileValues, "candela values");

    // Names and sizes.
    lines.skip(17);
    const double factor = lines.number("conversion factor");
    lines.skip(1);
    const double sets = lines.number("number of sets of lamps");
    if (sets < 1 || sets > 1000) reject("it has {} sets of lamps", sets);
    lines.skip(2);
    const double lumens = lines.number("lamps' flux");
    // The rest of the sets, and the ten direct ratios.
    lines.skip((6 * static_cast<std::size_t>(sets)) - 3 + 10);

    Photometry data{.type = Goniometer::C,
                    .horizontal = planesWith(static_cast<int>(symmetry), lines.numbers(planes, "C angles"))};
    data.vertical = lines.numbers(angles, "gamma angles");
    data.candela = lines.numbers(data.horizontal.size() * angles, "intensities");
    // They are for each 1,000 lumens.
    for (double& value : data.candela) value = glm::max(value * factor * lumens / 1000, 0.0);
    orderPlanes(data);
    return data;
}

}  // namespace airlight
