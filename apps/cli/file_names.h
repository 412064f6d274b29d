// What a file's name says of it.
#pragma once

#include <filesystem>

namespace airlight::cli {

/// In lower case, with its dot.
inline std::string extensionOf(const std::filesystem::path& file) {
    std::string extension = file.extension();
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

}  // namespace airlight::cli
