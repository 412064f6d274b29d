#include "core/quantity.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/color.h"
#include "core/failure.h"
#include "core/text.h"
#include "core/units.h"

namespace airlight {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

/// Word processors and web pages have their own minus, spaces and times sign.
std::string inPlainSigns(std::string_view typed) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> signs{
        {{"\u2212", "-"}, {"\u2013", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"\u00d7", "x"}}};
    std::string text;
    while (!typed.empty()) {
        const auto* const sign =
            std::ranges::find_if(signs, [&](const auto& each) { return typed.starts_with(each.first); });
        text += sign == signs.end() ? typed.substr(0, 1) : sign->second;
        typed.remove_prefix(sign == signs.end() ? 1 : sign->first.size());
    }
    return std::string(trimmed(text));
}

std::size_t leadingDigits(std::string_view text) {
    return std::min(text.find_first_not_of(decimalDigits), text.size());
}

/// The number without the commas or spaces that group its digits, or with a point for its decimal comma.
std::string likelyNumber(std::string_view text) {
    std::string number;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t after = leadingDigits(text.substr(i + 1));
        const bool groups = after == 3 && number != "0" && number != "-0" && number.find('.') == std::string::npos;
        if (text[i] == ',' && !groups) {
            std::erase(number, '.');
            number += '.';
        } else if (!groups || (text[i] != ',' && text[i] != ' ')) {
            number += text[i];
        }
    }
    return number;
}

/// Unset unless `name` is a unit of the right kind.
std::optional<double> converted(double number, std::string_view name, std::string_view unit) {
    if (const std::size_t either = unit.find(" or "); either != std::string_view::npos) {
        const std::optional<double> first = converted(number, name, unit.substr(0, either));
        return first ? first : converted(number, name, unit.substr(either + 4));
    }
    const std::optional<Unit> from = findUnit(name);
    const std::optional<Unit> to = findUnit(unit);
    if (name.empty() || !from || !to || from->base != to->base) return std::nullopt;
    return from == to ? number : ((number + from->offset) * from->factor / to->factor) - to->offset;
}

/// So that 35 cm is 0.35, and not 0.35000000000000003.
double withoutRoundoff(double number) { return parseNumber(fmt::format("{:.14g}", number)).value_or(number); }

/// One number with its unit, or several that add up, each in a smaller unit than the last.
std::optional<double> sumOfTerms(std::string_view text, std::string_view unit) {
    const double sign = text.starts_with('-') ? -1 : 1;
    if (text.starts_with('+')) text.remove_prefix(1);
    double sum = 0;
    for (double larger = infinity;;) {
        double number = 0;
        const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
        if (error != std::errc()) return std::nullopt;
        const std::string_view rest = trimmed({end, text.end()});
        const std::size_t next =
            findUnit(rest) ? rest.size() : std::min(rest.find_first_of(decimalDigits), rest.size());
        const std::string_view name = trimmed(rest.substr(0, next));
        const std::optional<double> worth = converted(1, name, unit);
        if (!worth || *worth >= std::exchange(larger, *worth)) return std::nullopt;
        sum += *converted(sign * std::abs(number), name, unit);
        if (next == rest.size()) return withoutRoundoff(sum);
        text = rest.substr(next);
    }
}

std::optional<double> quantityIn(std::string_view text, std::string_view unit) {
    const std::optional<double> bare = parseNumber(text);
    return bare ? bare : sumOfTerms(text, unit);
}

std::optional<Vec3> srgbCodesIn(const std::string& text) {
    Vec3 codes;
    if (text.starts_with("rgb(") && text.ends_with(')')) {
        const std::vector<std::string> parts = componentsOf(text.substr(4, text.size() - 5));
        for (int i = 0; i < 3; ++i) codes[i] = parts.size() == 3 ? parseNumber(parts[i]).value_or(-1) : -1;
        const bool fits = glm::all(glm::greaterThanEqual(codes, Vec3(0))) && largest(codes) <= 255;
        return fits ? std::optional(codes) : std::nullopt;
    }
    const bool hex = text.starts_with('#') && text.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
    if (!hex || (text.size() != 4 && text.size() != 7)) return std::nullopt;
    const std::size_t width = text.size() / 3;
    for (int i = 0; i < 3; ++i) codes[i] = std::stoi(text.substr(1 + (i * width), width), nullptr, 16);
    return width == 1 ? 17.0 * codes : codes;
}

}  // namespace

double parseQuantity(std::string_view text, std::string_view unit) {
    const std::string plain = inPlainSigns(text);
    if (const std::optional<double> number = quantityIn(plain, unit)) return *number;
    Diagnostic cause{.message =
                         fmt::format("expected a number{}{}, but got \"{}\"", unit.empty() ? "" : " in ", unit, text)};
    if (const std::string likely = likelyNumber(plain); quantityIn(likely, unit))
        cause.remedy = fmt::format("Did you mean {}?", likely);
    throw Failure(cause);
}

void requireSeparateNumbers(std::string_view list, std::string_view unit) {
    const std::vector<std::string> items = split(inPlainSigns(list), ',');
    // Angles, shares and counts seldom run to thousands, so 5,100 is two of them.
    const bool runsToThousands = !unit.empty() && unit != "deg";
    for (std::size_t i = 0; i + 1 < items.size(); ++i) {
        const std::string_view first = trimmed(items[i]).substr(items[i].starts_with('-') ? 1 : 0);
        const std::string& second = items[i + 1];
        const std::size_t digits = leadingDigits(second);
        if (first.empty() || leadingDigits(first) != first.size() || digits == 0) continue;
        const bool padded = digits > 1 && second.front() == '0';
        const bool thousands = runsToThousands && first.size() == 1 && first != "0" && digits == 3;
        const bool decimal =
            items.size() == 2 && first.size() == 1 && !parseNumber(second) && second.find('.') == std::string::npos;
        if (!padded && !thousands && !decimal) continue;
        throw Failure({.message = fmt::format("\"{},{}\" may be one number or two", items[i], second),
                       .remedy = fmt::format("Did you mean {}? For two, put a space after the comma",
                                             likelyNumber(items[i] + "," + second))});
    }
}

std::vector<double> parseQuantities(std::string_view list, std::string_view unit) {
    requireSeparateNumbers(list, unit);
    std::vector<double> numbers;
    for (const std::string& item : componentsOf(list)) numbers.push_back(parseQuantity(item, unit));
    return numbers;
}

std::vector<std::string> componentsOf(std::string_view list) {
    const auto within = [](std::string_view text, char open, char close) {
        text = trimmed(text);
        return text.size() >= 2 && text.front() == open && text.back() == close ? text.substr(1, text.size() - 2)
                                                                                : text;
    };
    std::vector<std::string> items = split(within(within(list, '[', ']'), '(', ')'), ',');
    for (std::string& item : items) item = std::string(within(item, '"', '"'));
    return items;
}

bool isSameUnit(std::string_view first, std::string_view second) {
    const std::optional<Unit> unit = findUnit(trimmed(first));
    return unit && unit == findUnit(second);
}

Vec2 parsePictureSize(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 9> standards{{{"2k", "2048x1080"},
                                                                                      {"4k", "2160p"},
                                                                                      {"5k", "2880p"},
                                                                                      {"8k", "4320p"},
                                                                                      {"fhd", "1080p"},
                                                                                      {"full hd", "1080p"},
                                                                                      {"qhd", "1440p"},
                                                                                      {"uhd", "2160p"},
                                                                                      {"4k uhd", "2160p"}}};
    std::string plain = lowercase(inPlainSigns(text));
    const auto* const standard = std::ranges::find_if(standards, [&](const auto& each) { return each.first == plain; });
    if (standard != standards.end()) plain = standard->second;
    if (plain.ends_with('p') && plain.size() > 1 && leadingDigits(plain) == plain.size() - 1) {
        const double rows = parseNumber(plain.substr(0, plain.size() - 1)).value_or(infinity);
        // Video needs an even width, so 480p is 854 wide.
        return {2 * std::round(rows * 8 / 9), rows};
    }
    for (std::size_t i = 1; i < plain.size(); ++i) {
        if (plain[i] == '*' || (plain[i] == 'x' && plain[i - 1] != 'p' && plain[i - 1] != 'i')) plain[i] = ',';
    }
    const std::vector<std::string> sides = componentsOf(plain);
    const std::optional<double> width = quantityIn(sides.front(), "px");
    const std::optional<double> height = quantityIn(sides.back(), "px");
    if (sides.size() != 2 || !width || !height)
        reject("expected a width and a height in whole pixels, as in 1920x1080, 1080p or 4K, but got \"{}\"", text);
    return {*width, *height};
}

bool resemblesColorCodes(std::span<const double> channels) {
    // A light may well be doubled through its colour, and a code of 10 or less is all but black.
    constexpr double largestLikelyGain = 10;
    const auto isCode = [](double number) { return number >= 0 && number <= 255 && number == std::floor(number); };
    return !channels.empty() && std::ranges::all_of(channels, isCode) && std::ranges::max(channels) > largestLikelyGain;
}

Vec3 parseColor(std::string_view text, std::string_view unit) {
    const std::string lower = lowercase(trimmed(text));
    if (const std::optional<Vec3> codes = srgbCodesIn(lower))
        return {linearFromSrgb(codes->r / 255), linearFromSrgb(codes->g / 255), linearFromSrgb(codes->b / 255)};
    const std::vector<std::string> items = componentsOf(inPlainSigns(text));
    std::vector<double> channels;
    for (const std::string& item : items) {
        if (const std::optional<double> number = quantityIn(item, unit)) channels.push_back(*number);
    }
    if (channels.size() != items.size() || (items.size() != 1 && items.size() != 3)) {
        const std::string likely = srgbCodesIn("#" + lower) ? "\"#" + lower + '"' : likelyNumber(lower);
        const bool helps = likely.starts_with("\"#") || quantityIn(likely, unit);
        throw Failure({.message = fmt::format(R"(expected [r, g, b], one number or "#rrggbb", but got "{}")", text),
                       .remedy = helps ? fmt::format("Did you mean {}?", likely) : ""});
    }
    const Vec3 color = items.size() == 1 ? Vec3(channels[0]) : Vec3(channels[0], channels[1], channels[2]);
    if (unit.empty() && resemblesColorCodes(channels) && lower.find_first_of(".e") == std::string::npos) {
        const glm::ivec3 codes(color);
        throw Failure(
            {.message = fmt::format("colours are linear, so {} is up to {} times white", text, largest(color)),
             .remedy = fmt::format("Did you mean \"#{:02x}{:02x}{:02x}\"? If not, write {}.0", codes.r, codes.g,
                                   codes.b, codes.r)});
    }
    return color;
}

}  // namespace airlight
