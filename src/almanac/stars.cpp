#include "almanac/stars.h"

#include <fmt/format.h>
#include <array>
#include <cmath>
#include <sstream>

#include "almanac/ephemeris.h"
#include "core/color.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::almanac {

namespace {

/// The spectral types of the stars that are bright enough to show a colour, by their numbers in the catalogue.
constexpr std::string_view spectralTypes =
    " 15:B9 21:F2 39:B2 99:K0 168:K0 188:K0 337:M0 424:F7 472:B3 603:K3 617:K2 897:A4 911:M2"
    " 936:B8 1017:F5 1142:B6 1145:B6 1149:B8 1156:B6 1165:B7 1178:B8 1231:M1 1457:K5 1708:G3 1713:B8 1790:B2"
    " 1791:B7 1829:G5 1852:O9 1865:F0 1903:B0 1948:O9 2004:B0 2061:M2 2088:A2 2294:B1 2326:F0 2421:A0 2491:A0"
    " 2618:B2 2693:F8 2891:A2 2943:F5 2990:K0 3165:O5 3307:K3 3634:K4 3685:A2 3748:K3 3982:B7 4057:K0 4295:A1"
    " 4301:K0 4534:A3 4554:A0 4630:K2 4660:A3 4662:B8 4730:B0 4763:M4 4853:B0 4905:A0 4932:G8 5054:A2 5056:B1"
    " 5062:A5 5191:B3 5267:B1 5288:K0 5291:A0 5340:K2 5459:G2 5506:K0 5531:A3 5563:K4 5793:A0 5854:K2 6134:M1"
    " 6217:K2 6378:A2 6406:M5 6527:B1 6556:A5 6603:K2 6705:K5 6879:B9 7001:A0 7106:A8 7121:B2 7178:B9 7337:B9"
    " 7343:F2 7348:B8 7417:K3 7525:K3 7557:A7 7602:G8 7790:B2 7796:F8 7924:A2 8162:A7 8238:B2 8308:K2 8414:G2"
    " 8425:B7 8728:A3 8775:M2 8781:B9";

Vec3 colorOfStar(const std::string& line) {
    int number = 0;
    std::istringstream(line.substr(line.rfind('"') + 1)) >> number;
    const std::string name = fmt::format(" {}:", number);
    const std::size_t found = spectralTypes.find(name);
    if (found == std::string_view::npos) return Vec3(1);
    // Kelvin, where each class begins.
    constexpr std::array hottest{50000.0, 30000.0, 9800.0, 7300.0, 5900.0, 5000.0, 3850.0, 2500.0};
    const std::string_view type = spectralTypes.substr(found + name.size(), 2);
    const std::size_t index = std::string_view("OBAFGKM").find(type[0]);
    return colorOfTemperature(1 / glm::mix(1 / hottest.at(index), 1 / hottest.at(index + 1), (type[1] - '0') / 10.0));
}

}  // namespace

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
            read.push_back({{round, std::sin(declination)}, luxOfMagnitude(magnitude), colorOfStar(line)});
        }
        return read;
    }();
    return all;
}

}  // namespace airlight::almanac
