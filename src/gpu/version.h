// Versions name contents by how they were made, so equal versions mean equal contents.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string_view>
#include <type_traits>

namespace airlight::gpu {

using Version = std::uint64_t;

inline Version versionOfBytes(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// Stirs a word in, by the finaliser of MurmurHash3.
inline Version stirred(Version version, std::uint64_t word) {
    version = (version * 0x9e3779b97f4a7c15) + word + 1;
    version = (version ^ (version >> 33U)) * 0xff51afd7ed558ccd;
    version = (version ^ (version >> 33U)) * 0xc4ceb9fe1a85ec53;
    return version ^ (version >> 33U);
}

/// Of plain values, in their order. Padding within one is harmless, but may keep equal values apart.
template <class... Values>
    requires(std::is_trivially_copyable_v<Values> && ...)
Version versionOf(const Values&... values) {
    Version version = 0;
    const auto add = [&](std::span<const std::byte> bytes) {
        std::uint64_t word = 0;
        if (bytes.size() <= sizeof(word)) std::memcpy(&word, bytes.data(), bytes.size());
        version = stirred(version, bytes.size() <= sizeof(word) ? word : versionOfBytes(bytes));
    };
    (add(std::as_bytes(std::span(&values, 1))), ...);
    return version;
}

/// One that nothing else in the process has.
Version uniqueVersion();

}  // namespace airlight::gpu
