#include "almanac/coordinates.h"

#include <algorithm>
#include <regex>

#include "core/limits.h"
#include "core/text.h"

namespace airlight::almanac {

double parseCoordinate(std::string_view text, Coordinate which) {
    limits::require(text.size(), 100, "characters in a coordinate");
    static const std::regex marks("\u00b0|\u00ba|\u02da|\u2032|\u2033|\u2019|\u201d|\u00a0|deg|['\":dm\t]");
    static const std::regex hemisphereWords("([ns])o[ru]th|([ew])[ae]st");
    static const std::regex form(
        R"(([nsew]?) *([+-]?)(\d+(?:\.\d+)?)(?: +(\d+(?:\.\d+)?))?(?: +(\d+(?:\.\d+)?))? *([nsew]?))");
    const bool latitude = which == Coordinate::Latitude;
    const auto refuse = [&](std::string_view why) {
        throw Failure(
            {.message = fmt::format("cannot read \"{}\" as a {}: {}", text, latitude ? "latitude" : "longitude", why),
             .remedy = latitude ? "Write 59.91, 59.91N or 59\u00b054'36\"N" : "Write -87.9, 87.9W or 87\u00b054'W"});
    };
    const std::string lower = std::regex_replace(lowercase(text), hemisphereWords, "$1$2");
    // After "d" and "m", an "s" may be seconds or south.
    if (std::regex_search(lower, std::regex(R"(m *[\d.]+s *$)"))) refuse("its s may mean seconds or south");
    std::string plain = std::regex_replace(std::regex_replace(lower, std::regex(R"((m *[\d.]+)s)"), "$1 "), marks, " ");
    plain = trimmed(std::regex_replace(plain, std::regex("\u2212|\u2013"), "-"));
    std::ranges::replace(plain, ',', '.');
    std::smatch parts;
    if (!std::regex_match(plain, parts, form)) refuse("it is not degrees, or degrees, minutes and seconds");
    const std::string letter = parts.str(1) + parts.str(6);
    if (letter.size() + parts.length(2) > 1) refuse("it gives its side twice");
    if (!letter.empty() && latitude != (letter == "n" || letter == "s"))
        refuse("its letter belongs to the other coordinate");
    double degrees = 0;
    for (int part = 5; part >= 3; --part) {
        const double number = parseNumber(parts.str(part)).value_or(0);
        if (part > 3 && number >= 60) refuse("minutes and seconds are under 60");
        if (part < 5 && parts[part + 1].matched && parts.str(part).find('.') != std::string::npos)
            refuse("only its last number can have a fraction");
        degrees = number + (degrees / 60);
    }
    return letter == "s" || letter == "w" || parts[2] == "-" ? -degrees : degrees;
}

}  // namespace airlight::almanac
