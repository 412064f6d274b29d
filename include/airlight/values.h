// The values of scene keys, and reading them as people type them. An error gives the likely meaning.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/math.h>

#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace airlight {

using Numbers = std::vector<double>;

/// A field's content without its C++ type. An optional field that is not set holds std::monostate.
using Value = std::variant<std::monostate, bool, double, std::string, Numbers>;

enum class FieldKind { Flag, Integer, Number, Vector, Size, Color, Text, Path, Choice, Table, List };

struct Interval {
    double low = -infinity, high = infinity;
};

/// A number in `unit`, from a bare one or from one in any unit of its kind: for "m", `300`, `1.5km` or `5 ft 6 in`.
/// `unit` is any that a scene key has. An empty one is a plain number, which may be given in per cent.
Result<double> readQuantity(std::string_view text, std::string_view unit = {});

/// As in `50,100,1.5km`. It refuses a list in which a comma more likely lies within a number, such as `1,500` metres.
Result<Numbers> readQuantities(std::string_view list, std::string_view unit = {});

/// From linear `0.8` or `0.7,0.75,0.8`, or sRGB `#c8c8c8` or `rgb(200, 200, 200)`.
Result<Color> readColor(std::string_view text);

/// The index of `typed` among `names`, in any letter case. The error calls it an unknown `what`, and suggests one.
Result<std::size_t> readChoice(std::string_view typed, std::span<const std::string_view> names, std::string_view what);

/// The items of a list between commas. A bare year is no item, but ends the one before, as in "March 21, 2026".
std::vector<std::string> itemsOf(std::string_view list);

/// The whole text as a number, spaces aside.
std::optional<double> parseNumber(std::string_view text);

/// "Did you mean ...?" if one of `names` is close to `typed`; otherwise a list of them.
std::string suggest(std::string_view typed, std::span<const std::string_view> names);

/// The items of `1, 2, 3` or `[1, "2 km", 3]`, without brackets, quotes and spaces.
std::vector<std::string> componentsOf(std::string_view list);

}  // namespace airlight
