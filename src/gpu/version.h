// Versions name contents by how they were made, so equal versions mean equal contents.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>

namespace airlight::gpu {

using Version = std::uint64_t;

inline Version versionOfBytes(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// Of plain values, in their order. Padding within one is harmless, but may keep equal values apart.
template <class... Values>
    requires(std::is_trivially_copyable_v<Values> && ...)
Version versionOf(const Values&... values) {
    const Version each[]{versionOfBytes(std::as_bytes(std::span(&values, 1)))...};
    return versionOfBytes(std::as_bytes(std::span(each)));
}

/// One that nothing else in the process has.
Version uniqueVersion();

}  // namespace airlight::gpu
