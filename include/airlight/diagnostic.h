// How Airlight reports trouble. No public function throws, prints or exits.
#pragma once

#include <filesystem>
#include <string>
#include <tl/expected.hpp>
#include <vector>

namespace airlight {

enum class ErrorCode {
    BadInput,     ///< A scene, model, picture or argument is wrong.
    Unsupported,  ///< The input is valid, but asks for something that Airlight cannot do.
    OverLimit,    ///< The input passes a stated limit.
    Output,       ///< A result could not be written.
    Device,       ///< Vulkan is missing, lost or out of memory.
    Cancelled,    ///< The caller asked to stop.
    Internal,     ///< Anything else, such as exhausted memory.
};

/// An error or a warning. Every member but `message` may be empty.
struct Diagnostic {
    ErrorCode code = ErrorCode::BadInput;
    std::string message{};
    std::string remedy{};
    std::string key{};  ///< Dotted, as in "fog.0.visibility".
    std::filesystem::path file{};
    int line = 0;  ///< Counts from 1.

    bool operator==(const Diagnostic&) const = default;
};

/// One line: "file:line: key: message. Remedy".
std::string describe(const Diagnostic& diagnostic);

template <class T>
using Result = tl::expected<T, Diagnostic>;

using Warnings = std::vector<Diagnostic>;

/// The library's version, such as "0.1.0".
const char* version();

}  // namespace airlight
