// Finds the texture that a model names, though the model was saved on another machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace airlight {

/// Takes backslashes as separators and ignores letter case. If the whole path leads nowhere, ever shorter ends of it
/// are tried, beside the model and then in the folders where textures are usually kept.
std::optional<std::filesystem::path> findTexture(const std::filesystem::path& modelFolder, std::string named);

/// A URL's text with each `%XX` as its byte. Any other percent sign stays.
std::string percentDecoded(std::string_view text);

}  // namespace airlight
