#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "core/failure.h"

namespace airlight {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i <= to.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string> itemsOf(std::string_view list) {
    std::vector<std::string> items;
    for (const std::string& part : split(list, ',')) {
        const std::string_view item = trimmed(part);
        const std::string_view head = item.substr(0, item.find(".."));
        const bool endsDate = !items.empty() && head.size() == 4 && parseNumber(head) >= 1000 &&
                              items.back().find(' ') != std::string::npos;
        if (endsDate) {
            items.back() += fmt::format(", {}", item);
        } else if (!item.empty()) {
            items.emplace_back(item);
        }
    }
    return items;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end()) return std::nullopt;
    return number;
}

std::string suggest(std::string_view typed, std::span<const std::string_view> names) {
    if (names.empty()) return {};
    const std::string lower = lowercase(typed.substr(0, 100));
    const auto begins = [&](std::string_view name) { return lower.size() > 2 && name.starts_with(lower); };
    const bool abbreviates = std::ranges::count_if(names, begins) == 1;
    const auto distance = [&](std::string_view name) {
        return abbreviates && begins(name) ? 1 : editDistance(lower, lowercase(name));
    };
    const std::string_view nearest = *std::ranges::min_element(names, {}, distance);
    if (distance(nearest) <= std::max<std::size_t>(2, nearest.size() / 3)) {
        return fmt::format("Did you mean \"{}\"?", nearest);
    }
    return fmt::format("Choose from: {}", fmt::join(names, ", "));
}

std::size_t chooseName(std::string_view typed, std::span<const std::string_view> names, std::string_view what) {
    const auto match = std::ranges::find(names, lowercase(typed), lowercase);
    if (match == names.end()) {
        throw Failure({.message = fmt::format("unknown {} \"{}\"", what, typed), .remedy = suggest(typed, names)});
    }
    return static_cast<std::size_t>(match - names.begin());
}

std::string csvCellOf(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == text.find_first_not_of(' ') ? "\"'" : "\"";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

}  // namespace airlight
