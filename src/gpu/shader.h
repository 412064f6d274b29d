// SPIR-V that the build embedded.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace airlight::gpu {

struct Shader {
    std::string_view name;
    std::span<const std::uint32_t> words;
};

}  // namespace airlight::gpu
