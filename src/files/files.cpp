#include "files/files.h"

#include <cctype>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "core/limits.h"
#include "core/text.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

std::string lastError() { return std::generic_category().message(errno); }

}  // namespace

std::size_t requireReadable(const fs::path& file, std::size_t byteLimit) {
    return located({.file = file}, [&] {
        std::error_code error;
        const fs::file_status status = fs::status(file, error);
        if (error) reject("cannot read: {}", error.message());
        if (!fs::is_regular_file(status)) reject("cannot read: it is not a regular file");
        const std::size_t size = fs::file_size(file);
        limits::require(size, byteLimit, "bytes");
        return size;
    });
}

std::string readFile(const fs::path& file, std::size_t byteLimit) {
    const std::size_t size = requireReadable(file, byteLimit);
    return located({.file = file}, [&] {
        std::string bytes(size, '\0');
        std::ifstream stream(file, std::ios::binary);
        if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) reject("cannot read: {}", lastError());
        return bytes;
    });
}

std::string readInstalled(const fs::path& file, std::string_view package) {
    const char* folders = std::getenv("XDG_DATA_DIRS");
    for (const std::string& folder : split(fmt::format("{}:/usr/share", folders != nullptr ? folders : ""), ':')) {
        if (std::error_code error; !folder.empty() && fs::exists(folder / file, error))
            return readFile(folder / file, limits::assetFileBytes);
    }
    throw Failure({.code = ErrorCode::Unsupported,
                   .message = "it is missing",
                   .remedy = fmt::format("Install the package {}", package),
                   .file = "/usr/share" / file});
}

std::optional<fs::path> numbered(const fs::path& file, int frame) {
    std::string name = file.filename();
    const auto filled = [&](std::size_t at, std::size_t length, std::size_t digits) {
        return file.parent_path() / name.replace(at, length, fmt::format("{:0{}}", frame, digits));
    };
    for (std::size_t end = name.size(); end > 0 && name.rfind('#', end - 1) != std::string::npos;) {
        const std::size_t last = name.rfind('#', end - 1);
        const std::size_t first = name.find_last_not_of('#', last) + 1;
        if (first < last || std::isdigit(static_cast<unsigned char>(name[last + 1])) == 0)
            return filled(first, last + 1 - first, last + 1 - first);
        end = first;
    }
    for (std::size_t digits = 0; digits < 10; ++digits) {
        const std::string mark = digits == 0 ? "%d" : fmt::format("%0{}d", digits);
        if (const std::size_t at = name.find(mark); at != std::string::npos) return filled(at, mark.size(), digits);
    }
    return std::nullopt;
}

std::string extensionOf(const fs::path& file) { return lowercase(file.extension().string()); }

}  // namespace airlight
