// Numeric flags, read as a scene's keys are.
#pragma once

#include <airlight/values.h>

#include <fmt/core.h>

#include <CLI/CLI.hpp>

namespace airlight::cli {

/// For `Option::transform()`, which runs before any `check()`. The unit is one that readQuantity() takes.
inline CLI::Validator inUnit(std::string_view unit = {}) {
    const auto convert = [unit](std::string& text) {
        // A whole number may have more digits than a double holds.
        if (!text.empty() && text.find_first_not_of("0123456789") == std::string::npos) {
            // CLI11 would read a leading zero as octal.
            text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
            return std::string();
        }
        const Result<double> number = readQuantity(text, unit);
        if (!number) return describe(number.error());
        text = fmt::format("{}", *number);
        return std::string();
    };
    return {convert, ""};
}

}  // namespace airlight::cli
