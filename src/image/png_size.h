// stb refuses a huge PNG without saying why, so its header is read first.
#pragma once

#include <string_view>

#include "core/limits.h"

namespace airlight {

/// Passes any other kind of file.
inline void requirePngWithinLimit(std::string_view file) {
    if (file.size() < 24 || !file.starts_with("\x89PNG") || file.substr(12, 4) != "IHDR") return;
    for (const std::size_t at : {16, 20}) {
        std::size_t side = 0;
        for (const char byte : file.substr(at, 4)) side = (side << 8U) | static_cast<unsigned char>(byte);
        limits::require(side, limits::textureSide, "pixels along a side");
    }
}

}  // namespace airlight
