#include "almanac/stars.h"

#include <cmath>
#include <sstream>

#include "almanac/ephemeris.h"
#include "core/files.h"
#include "core/text.h"

namespace airlight::almanac {

const std::vector<Star>& stars() {
    static const std::vector<Star> all = [] {
        std::vector<Star> read;
        for (const std::string& line : split(readInstalled("xplanet/stars/BSC", "xplanet"), '\n')) {
            double degrees = 0;
            double hours = 0;
            double magnitude = 0;
            if (!(std::istringstream(line) >> degrees >> hours >> magnitude)) continue;
            const double declination = glm::radians(degrees);
            const Vec2 round = std::cos(declination) * Vec2(std::cos(pi * hours / 12), std::sin(pi * hours / 12));
            read.push_back({{round, std::sin(declination)}, luxOfMagnitude(magnitude)});
        }
        return read;
    }();
    return all;
}

}  // namespace airlight::almanac
