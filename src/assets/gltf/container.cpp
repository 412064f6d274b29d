#include "assets/gltf/container.h"

#include <algorithm>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cstring>

#include "assets/texture_files.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::gltf {
namespace {

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    if (bytes.size() < offset + sizeof(word)) reject("the file is cut short");
    std::memcpy(&word, &bytes[offset], sizeof(word));
    return word;
}

std::vector<std::uint8_t> base64Decoded(std::string text) try {
    namespace iterators = boost::archive::iterators;
    using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
    std::erase_if(text, [](char letter) { return letter == '=' || letter == ' ' || letter == '\r' || letter == '\n'; });
    std::vector<std::uint8_t> bytes(text.size() * 3 / 4);
    std::copy_n(Decoder(text.c_str()), bytes.size(), bytes.begin());
    return bytes;
} catch (const boost::archive::iterators::dataflow_exception&) {
    reject("its base64 is damaged");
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
        if (lowercase(uri.substr(0, comma)).ends_with(";base64")) return base64Decoded(std::move(bytes));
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
