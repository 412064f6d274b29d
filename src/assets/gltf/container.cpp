#include "assets/gltf/container.h"

#include <array>
#include <cstring>

#include "assets/texture_files.h"
#include "core/files.h"
#include "core/limits.h"
#include "core/text.h"

namespace airlight::gltf {
namespace {

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (bytes.size() < offset + sizeof(word)) reject("the file is cut short");
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return word;
}

std::vector<std::uint8_t> base64Decoded(std::string_view text) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    constexpr std::uint8_t foreign = 64;
    std::array<std::uint8_t, 256> digits{};
    digits.fill(foreign);
    for (std::size_t i = 0; i < alphabet.size(); ++i) digits[static_cast<std::uint8_t>(alphabet[i])] = i;
    std::vector<std::uint8_t> bytes;
    bytes.reserve(text.size() / 4 * 3);
    unsigned held = 0;
    unsigned bits = 0;
    for (const char letter : text) {
        const std::uint8_t digit = digits[static_cast<std::uint8_t>(letter)];
        if (digit == foreign) {
            if (std::string_view("= \r\n").find(letter) == std::string_view::npos) reject("its base64 is damaged");
            continue;
        }
        held = (held << 6U) | digit;
        bits += 6;
        if (bits >= 8) bytes.push_back(static_cast<std::uint8_t>(held >> (bits -= 8)));
    }
    return bytes;
}

}  // namespace

Container openContainer(std::string_view bytes) {
    if (bytes.empty()) reject("the file is empty");
    if (!bytes.starts_with("glTF")) return {bytes, {}};
    const std::uint32_t version = wordAt(bytes, 4);
    if (version != 2) fail(ErrorCode::Unsupported, "it is glTF {}; only glTF 2 can be read", version);
    const std::size_t length = wordAt(bytes, 8);
    if (length > bytes.size()) reject("the file is cut short: it has {} of {} bytes", bytes.size(), length);
    Container container;
    for (std::size_t offset = 12; offset + 8 <= length;) {
        const std::size_t size = wordAt(bytes, offset);
        if (size > length - offset - 8) reject("the file is cut short: a chunk runs past its end");
        const std::string_view type = bytes.substr(offset + 4, 4);
        if (type == "JSON" && container.json.empty()) container.json = bytes.substr(offset + 8, size);
        if (type.starts_with("BIN") && container.binary.empty()) container.binary = bytes.substr(offset + 8, size);
        offset += 8 + size;
    }
    if (container.json.empty()) reject("it is not valid glTF: it has no JSON chunk");
    return container;
}

bool isDataUri(std::string_view uri) { return lowercase(uri.substr(0, 5)) == "data:"; }

std::vector<std::uint8_t> readUri(const std::string& uri, const std::filesystem::path& folder) {
    std::string bytes;
    if (isDataUri(uri)) {
        const std::size_t comma = uri.find(',');
        if (comma == std::string::npos) reject("its data URI is damaged");
        bytes = percentDecoded(std::string_view(uri).substr(comma + 1));
        if (lowercase(uri.substr(0, comma)).ends_with(";base64")) return base64Decoded(bytes);
    } else {
        const std::string path = uri.starts_with("file://") ? uri.substr(7) : uri;
        std::optional<std::filesystem::path> file = findTexture(folder, percentDecoded(path));
        // Some exporters do not escape a file's own percent signs.
        if (!file) file = findTexture(folder, path);
        if (!file) reject("its file is missing");
        bytes = readFile(*file, limits::assetFileBytes);
    }
    return {bytes.begin(), bytes.end()};
}

}  // namespace airlight::gltf
