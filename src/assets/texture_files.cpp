#include "assets/texture_files.h"

#include <algorithm>
#include <charconv>
#include <clocale>
#include <cstdint>
#include <cwchar>
#include <cwctype>
#include <span>

#include "assets/found_files.h"
#include "core/text.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

/// In lower case in any script, whatever the program's own locale.
std::wstring folded(const std::string& name) {
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    std::wstring letters(name.size(), L'\0');
    const locale_t usual = uselocale(unicode);
    const std::size_t count = std::mbstowcs(letters.data(), name.c_str(), letters.size());
    count <= letters.size() ? letters.resize(count) : void(letters.assign(name.begin(), name.end()));
    for (wchar_t& letter : letters) letter = static_cast<wchar_t>(std::towlower(letter));
    uselocale(usual);
    return letters;
}

/// To a file or a folder, as `wanted` says.
std::optional<fs::path> follow(const fs::path& from, std::span<const std::string> parts,
                               fs::file_type wanted = fs::file_type::regular) {
    std::error_code error;
    if (parts.empty()) {
        if (fs::status(from, error).type() != wanted) return std::nullopt;
        return wanted == fs::file_type::regular ? FoundFiles::note(from) : from;
    }
    if (fs::exists(from / parts[0], error)) {
        if (auto exact = follow(from / parts[0], parts.subspan(1), wanted)) return exact;
    }
    if (parts[0] == "..") return std::nullopt;
    std::vector<fs::path> entries(fs::directory_iterator(from, error), fs::directory_iterator{});
    std::ranges::sort(entries);
    for (const fs::path& entry : entries) {
        if (entry.filename() == parts[0] || folded(entry.filename()) != folded(parts[0])) continue;
        if (std::optional<fs::path> found = follow(entry, parts.subspan(1), wanted)) return found;
    }
    return std::nullopt;
}

}  // namespace

std::optional<fs::path> findTexture(const fs::path& modelFolder, std::string named) {
    std::ranges::replace(named, '\\', '/');
    std::vector<std::string> parts = split(named, '/');
    std::erase(parts, "");
    // The search lists folders as the square of the path's depth.
    constexpr std::size_t deepestPath = 64;
    if (parts.empty() || parts.size() > deepestPath) return std::nullopt;
    if (auto absolute = named.starts_with('/') ? follow("/", parts) : std::nullopt) return absolute;
    const fs::path folder = modelFolder.empty() ? "." : modelFolder;
    const auto searchEnds = [&](const std::vector<fs::path>& places) -> std::optional<fs::path> {
        for (std::size_t skipped = 0; skipped < parts.size(); ++skipped) {
            for (const fs::path& place : places) {
                if (std::optional<fs::path> found = follow(place, std::span(parts).subspan(skipped))) return found;
            }
        }
        return std::nullopt;
    };
    if (std::optional<fs::path> found = searchEnds({folder})) return found;
    // Stores put `textures` beside the model's folder, and Gazebo puts `materials` there.
    std::vector<fs::path> places;
    for (const std::string up : {"", "../"}) {
        for (const char* usual : {"textures", "materials/textures", "materials", "images", "maps"}) {
            if (auto place = follow(folder, split(up + usual, '/'), fs::file_type::directory)) places.push_back(*place);
        }
    }
    return searchEnds(places);
}

std::string percentDecoded(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        std::uint8_t code = 0;
        const char* digits = text.data() + i + 1;
        const bool escape =
            text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        plain += escape ? static_cast<char>(code) : text[i];
        if (escape) i += 2;
    }
    return plain;
}

}  // namespace airlight
