// The programs unwind on an error, which the library gives them as a value.
#pragma once

#include <airlight/diagnostic.h>
#include <fmt/core.h>

#include <stdexcept>

namespace airlight::cli {

struct Failure : std::runtime_error {
    explicit Failure(Diagnostic cause) : std::runtime_error(cause.message), diagnostic(std::move(cause)) {}

    Diagnostic diagnostic;
};

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> text, Args&&... args) {
    throw Failure({code, fmt::format(text, std::forward<Args>(args)...)});
}

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> text, Args&&... args) {
    fail(ErrorCode::BadInput, text, std::forward<Args>(args)...);
}

/// An error that names no key and no file is laid to `flag`.
template <class T>
T unwrap(Result<T> result, std::string_view flag = {}) {
    if (result) {
        if constexpr (std::is_void_v<T>) {
            return;
        } else {
            return *std::move(result);
        }
    }
    if (result.error().key.empty() && result.error().file.empty()) result.error().key = flag;
    throw Failure(result.error());
}

/// The inverse of unwrap().
template <class Work>
auto capture(const Work& work) -> Result<decltype(work())> try {
    return Result<void>().map(work);
} catch (const Failure& failure) {
    return tl::unexpected(failure.diagnostic);
} catch (const std::exception& other) {
    const bool outOfMemory = dynamic_cast<const std::bad_alloc*>(&other) != nullptr;
    return tl::unexpected(Diagnostic{ErrorCode::Internal, outOfMemory ? "out of memory" : other.what()});
}

}  // namespace airlight::cli

namespace airlight::editor {

using cli::capture, cli::Failure, cli::unwrap;

}  // namespace airlight::editor
