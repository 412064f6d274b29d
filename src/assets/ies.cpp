#include "assets/ies.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <sstream>

#include "assets/eulumdat.h"
#include "assets/photometry.h"
#include "core/limits.h"
#include "core/math.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight {
namespace {

class NumberReader {
public:
    explicit NumberReader(std::string text) {
        // DOS ends a file with Ctrl+Z.
        std::ranges::replace_if(text, [](char letter) { return letter == ',' || letter == '\x1A'; }, ' ');
        words_.str(text);
    }

    std::vector<double> take(std::size_t count, std::string_view what) {
        std::vector<double> numbers;
        for (std::string word; numbers.size() < count;) {
            if (!(words_ >> word)) reject("it is cut short in its {}", what);
            const std::optional<double> number = parseNumber(word);
            if (!number || !std::isfinite(*number)) reject("its {} hold \"{:.20}\", which is no number", what, word);
            numbers.push_back(*number);
        }
        return numbers;
    }

    bool hasMore() {
        std::string word;
        return (words_ >> word) && parseNumber(word);
    }

private:
    std::istringstream words_;
};

void checkAnglesFromBeam(const Photometry& data) {
    for (const std::vector<double>* angles : {&data.vertical, &data.horizontal}) {
        if (!std::ranges::is_sorted(*angles)) reject("its angles do not rise");
        if (angles->size() < 2 || angles->front() < -180 || angles->back() > 180)
            reject("its angles, {} to {}, do not fit type A or B", angles->front(), angles->back());
    }
}

Photometry parse(std::string text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) reject("the file is UTF-16; save it as UTF-8");
    std::ranges::replace(text, '\r', '\n');
    std::istringstream lines(lowercase(text));
    std::string line;
    bool recent = false;
    do {
        if (!std::getline(lines, line)) reject("it is not an IES file: it has no TILT= line");
        std::erase_if(line, [](char letter) { return letter == ' ' || letter == '\t' || letter < 0; });
        recent = recent || (line.find("lm-63") != std::string::npos && line.find("1991") == std::string::npos);
    } while (!line.starts_with("tilt="));
    NumberReader reader({std::istreambuf_iterator<char>(lines), {}});
    // These say how a lamp's output changes as it tilts from the way that it was measured.
    if (line == "tilt=include") reader.take(2 * countOfAngles(reader.take(2, "tilt data")[1]), "tilt data");

    const std::vector<double> header = reader.take(13, "leading numbers");
    if (header[5] != 1 && header[5] != 2 && header[5] != 3)
        reject("its photometric type is {}, and not 1, 2 or 3, which are C, B and A", header[5]);
    limits::require(countOfAngles(header[3]) * countOfAngles(header[4]), limits::profileValues, "candela values");
    Photometry data{static_cast<Goniometer>(static_cast<int>(header[5])),
                    reader.take(countOfAngles(header[3]), "vertical angles"),
                    reader.take(countOfAngles(header[4]), "horizontal angles"),
                    {}};
    data.candela = reader.take(data.vertical.size() * data.horizontal.size(), "candela values");
    if (reader.hasMore()) reject("it holds more numbers than it has angles for; a decimal comma can cause that");
    // The multiplier, the ballast factor, and before 1995 a second one.
    const double gain = header[2] * header[10] * (recent ? 1 : header[11]);
    for (double& value : data.candela) value = glm::max(value * gain, 0.0);
    data.type == Goniometer::C ? orderPlanes(data) : checkAnglesFromBeam(data);
    return data;
}

}  // namespace

LightProfile loadIes(const std::filesystem::path& file) {
    return located({.file = file}, [&] {
        const std::string text = readFile(file, limits::sceneFileBytes);
        return resampled(extensionOf(file) == ".ldt" ? parseEulumdat(text) : parse(text));
    });
}

}  // namespace airlight
