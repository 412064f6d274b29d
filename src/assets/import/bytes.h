// Values of the binary formats.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "core/failure.h"

namespace airlight::imported {

/// Each removes what it returns from the front of `bytes`.
inline std::string_view takeBytes(std::string_view& bytes, std::size_t count) {
    if (count > bytes.size()) reject("it is cut short");
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

template <class Value>
Value take(std::string_view& bytes, std::endian order = std::endian::little) {
    std::array<char, sizeof(Value)> raw{};
    std::ranges::copy(takeBytes(bytes, raw.size()), raw.begin());
    if (order != std::endian::native) std::ranges::reverse(raw);
    return std::bit_cast<Value>(raw);
}

template <class Value>
std::string bytesOf(Value value) {
    static_assert(std::endian::native == std::endian::little);
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace airlight::imported
