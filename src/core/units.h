// The names of units, and what each is worth.
#pragma once

#include <optional>
#include <string_view>

namespace airlight {

struct Unit {
    std::string_view base;  ///< Units of one kind share it.
    double factor = 1;      ///< In the base, x of this unit is (x + offset) * factor.
    double offset = 0;

    bool operator==(const Unit&) const = default;
};

/// By symbol or name, with any SI prefix. Letter case matters only between milli and mega.
std::optional<Unit> findUnit(std::string_view name);

}  // namespace airlight
