// SPIR-V that the build embedded, and what it found in it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace airlight::gpu {

struct ShaderBinding {
    int slot;
    bool reads, writes;
};

/// A member of a uniform block that the shader reads.
struct UniformRange {
    int slot;
    std::size_t offset, size;
};

struct Shader {
    std::string_view name;
    std::span<const std::uint32_t> words;
    std::span<const ShaderBinding> bindings{};
    std::span<const UniformRange> uniforms{};
    std::span<const std::uint32_t> constants{};  ///< The ids of its specialization constants.
};

}  // namespace airlight::gpu
