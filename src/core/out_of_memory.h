// Keeps exhausted memory from passing for a damaged file.
#pragma once

#include <cerrno>
#include <new>

#include "core/failure.h"

namespace airlight {

/// Runs a decoder on this thread. Libraries report a failed allocation as they report damage, but malloc sets errno.
template <class Work>
decltype(auto) reportingOutOfMemory(const Work& work) {
    errno = 0;
    try {
        return work();
    } catch (const std::bad_alloc&) {
        errno = ENOMEM;
    } catch (const Failure&) {
        if (errno != ENOMEM) throw;
    }
    fail(ErrorCode::Internal, "out of memory while decoding it");
}

/// As capture(), for a part that a model can do without. A failure that is not the input's fault still unwinds.
template <class Work>
auto captureBadInput(std::string_view part, const Work& work) {
    auto result = capture([&] { return reportingOutOfMemory(work); });
    if (!result && result.error().code == ErrorCode::Internal)
        fail(ErrorCode::Internal, "{}: {}", part, result.error().message);
    return result;
}

}  // namespace airlight
