#include "gizmo/lettering.h"

namespace airlight::gizmo {
namespace {

/// Pairs of digits are points on a grid 4 wide and 6 tall, from the top left. A space lifts the pen.
std::string_view strokesOf(char character) {
    constexpr std::string_view known = "0123456789.-AELNSWXZ";
    constexpr std::array<std::string_view, known.size()> strokes{"103041453616050110",
                                                                 "112026 1636",
                                                                 "01103041420646",
                                                                 "0110304142334445361605 2333",
                                                                 "36300444",
                                                                 "400002324345361605",
                                                                 "3010010516364543321203",
                                                                 "004016",
                                                                 "13020110304142331304051636454433",
                                                                 "1636454130100103143443",
                                                                 "2626",
                                                                 "0343",
                                                                 "062046 1434",
                                                                 "40000646 0333",
                                                                 "000646",
                                                                 "06004640",
                                                                 "413010010213334445361605",
                                                                 "0016223640",
                                                                 "0046 0640",
                                                                 "00400646"};
    const std::size_t index = known.find(character);
    return index == std::string_view::npos ? "" : strokes.at(index);
}

}  // namespace

void addText(std::vector<Line>& lines, std::string_view text, Point middle, double height, Rgba color) {
    const double cell = height / 6;
    double left = middle[0] - (cell * ((3 * static_cast<double>(text.size())) - 1));
    for (const char character : text) {
        const std::string_view strokes = strokesOf(character);
        const auto point = [&](std::size_t at) {
            return Point{left + (cell * (strokes[at] - '0')), middle[1] + (cell * (strokes[at + 1] - '3'))};
        };
        for (std::size_t at = 0; at + 3 < strokes.size(); at += strokes[at + 2] == ' ' ? 3 : 2) {
            if (strokes[at + 2] != ' ') lines.push_back({point(at), point(at + 2), height / 7, color});
        }
        left += 6 * cell;
    }
}

}  // namespace airlight::gizmo
