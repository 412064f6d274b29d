#include "assets/import/zip.h"
#include <unzip.h>
#include <algorithm>
#include <memory>
#include "assets/texture_files.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/files.h"

namespace airlight::imported {

namespace {

std::string archivedPathOf(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return lowercase(path);
}

}  // namespace

Archive readArchive(const std::filesystem::path& file) {
    requireReadable(file, limits::assetFileBytes);
    const std::unique_ptr<void, decltype(&unzClose)> zip(unzOpen64(file.c_str()), unzClose);
    if (!zip) reject("it is no ZIP archive, or is cut short");
    Archive archive;
    std::size_t total = 0;
    for (int status = unzGoToFirstFile(zip.get()); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(zip.get())) {
        unz_file_info64 entry{};
        std::array<char, 1024> name{};
        if (status != UNZ_OK ||
            unzGetCurrentFileInfo64(zip.get(), &entry, name.data(), name.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK)
            reject("its list of files is damaged");
        limits::require(entry.uncompressed_size, limits::assetFileBytes - 1, "bytes in a file of the archive");
        limits::require(total += entry.uncompressed_size, limits::assetFileBytes, "bytes in the archive");
        if ((entry.flag & 1U) != 0) reject("it is locked with a password");
        std::string bytes(entry.uncompressed_size, '\0');
        const bool whole =
            unzOpenCurrentFile(zip.get()) == UNZ_OK &&
            unzReadCurrentFile(zip.get(), bytes.data(), static_cast<unsigned>(bytes.size())) == std::ssize(bytes);
        if (unzCloseCurrentFile(zip.get()) != UNZ_OK || !whole) reject("one of its files is damaged");
        // The Finder adds these.
        if (!std::string_view(name.data()).starts_with("__MACOSX/"))
            archive[archivedPathOf(name.data())] = std::move(bytes);
    }
    return archive;
}

std::string_view findInArchive(const Archive& archive, const std::string& named) {
    for (const std::string& spelling : {named, percentDecoded(named)}) {
        for (std::string end = "/" + archivedPathOf(spelling); end.size() > 1; end.erase(0, end.find('/', 1))) {
            const auto found =
                std::ranges::find_if(archive, [&](const auto& entry) { return ("/" + entry.first).ends_with(end); });
            if (found != archive.end()) return found->second;
        }
    }
    return {};
}

}  // namespace airlight::imported
