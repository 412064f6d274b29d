// Inside the library an error unwinds as a Failure; capture() turns it into a value at the public edge.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/types.h>
#include <fmt/core.h>

#include <exception>
#include <type_traits>
#include <utility>

namespace airlight {

class Failure : public std::exception {
public:
    explicit Failure(Diagnostic cause) : diagnostic(std::move(cause)) {}
    const char* what() const noexcept override { return diagnostic.message.c_str(); }

    Diagnostic diagnostic;
};

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> message, Args&&... args) {
    throw Failure({.code = code, .message = fmt::format(message, std::forward<Args>(args)...)});
}

template <class... Args>
[[noreturn]] void reject(fmt::format_string<Args...> message, Args&&... args) {
    fail(ErrorCode::BadInput, message, std::forward<Args>(args)...);
}

template <class Work>
Result<std::invoke_result_t<Work>> capture(const Work& work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Failure& failure) {
        return tl::unexpected(failure.diagnostic);
    } catch (const std::bad_alloc&) {
        return tl::unexpected(Diagnostic{.code = ErrorCode::Internal, .message = "out of memory"});
    } catch (const std::exception& error) {
        return tl::unexpected(Diagnostic{.code = ErrorCode::Internal, .message = error.what()});
    }
}

/// The inverse of capture().
template <class T>
T unwrap(Result<T> result) {
    if (!result) throw Failure(std::move(result).error());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Fails as `Cancelled` if the caller says so.
inline void report(const Progress& progress, double done, std::string_view work) {
    if (progress && !progress(done)) fail(ErrorCode::Cancelled, "the {} was cancelled", work);
}

/// Runs `work`, and fills whatever of the key, file and line its failure leaves empty.
template <class Work>
decltype(auto) located(const Diagnostic& place, const Work& work) {
    try {
        return work();
    } catch (Failure& failure) {
        Diagnostic& cause = failure.diagnostic;
        if (cause.file.empty()) {
            if (cause.key.empty()) cause.key = place.key;
            if (cause.line == 0) cause.line = place.line;
            cause.file = place.file;
        }
        throw;
    }
}

}  // namespace airlight
