// Matching what users type against known names.
#pragma once

#include <airlight/values.h>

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

/// The index of `typed` in any letter case. Fails with a suggestion, calling the unknown name a `what`.
std::size_t chooseName(std::string_view typed, std::span<const std::string_view> names, std::string_view what);

/// In quotes, and marked as text where a spreadsheet would run it as a formula.
std::string csvCellOf(std::string_view text);

}  // namespace airlight
