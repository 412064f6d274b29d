// Matching what users type against known names.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace airlight {

std::string lowercase(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);

/// Without the spaces, tabs and line ends round it.
std::string_view trimmed(std::string_view text);

/// The items of a list between commas. A bare year is no item, but ends the one before, as in "March 21, 2026".
std::vector<std::string> itemsOf(std::string_view list);

/// The whole text as a number, spaces aside.
std::optional<double> parseNumber(std::string_view text);

/// "Did you mean ...?" if one of `names` is close to `typed`; otherwise a list of them.
std::string suggest(std::string_view typed, std::span<const std::string_view> names);

/// The index of `typed` in any letter case. Fails with a suggestion, calling the unknown name a `what`.
std::size_t chooseName(std::string_view typed, std::span<const std::string_view> names, std::string_view what);

}  // namespace airlight
