// The files of a ZIP archive.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace airlight::imported {

/// By their paths, in lower case.
using Archive = std::map<std::string, std::string>;

Archive readArchive(const std::filesystem::path& file);

/// The file whose path shares the longest end with this one, which may be a URL. Empty if none has its name.
std::string_view findInArchive(const Archive& archive, const std::string& named);

}  // namespace airlight::imported
