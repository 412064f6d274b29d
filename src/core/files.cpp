#include "core/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "core/limits.h"
#include "core/text.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

std::string lastError() { return std::generic_category().message(errno); }

[[noreturn]] void failToWrite(const fs::path& file, const std::string& reason) {
    throw Failure({.code = ErrorCode::Output, .message = "cannot write: " + reason, .file = file});
}

/// A hidden neighbour of the target, which is removed unless it is committed.
class Draft {
public:
    explicit Draft(const fs::path& file) : name_(file) {
        std::error_code error;
        target_ = fs::weakly_canonical(fs::absolute(file, error), error);
        if (error) failToWrite(name_, error.message());
        const fs::file_status existing = fs::status(target_, error);
        if (fs::exists(existing) && !fs::is_regular_file(existing)) failToWrite(name_, "it is not a regular file");
        if (fs::exists(existing) && access(target_.c_str(), W_OK) != 0) failToWrite(name_, lastError());
        path_ = target_.parent_path() / fmt::format(".airlight-{:08x}.part", std::random_device()());
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0) failToWrite(name_, errno == ENOENT ? "its folder does not exist" : lastError());
        if (fs::exists(existing)) fchmod(descriptor_, static_cast<mode_t>(existing.permissions()));
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        close(descriptor_);
        unlink(path_.c_str());
    }

    void commit(const std::function<void(std::ofstream&)>& write) const {
        std::ofstream stream(path_, std::ios::binary);
        try {
            write(stream);
        } catch (const std::exception&) {
            // Whatever a codec makes of a failed stream, the system's reason is the clearer.
            if (stream) throw;
        }
        if (stream) stream.close();
        if (!stream) failToWrite(name_, lastError());
        if (fsync(descriptor_) != 0 || rename(path_.c_str(), target_.c_str()) != 0) failToWrite(name_, lastError());
    }

private:
    fs::path name_, target_, path_;
    int descriptor_ = -1;
};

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
    if (const std::size_t last = name.rfind('#'); last != std::string::npos) {
        const std::size_t first = name.find_last_not_of('#', last) + 1;
        return filled(first, last + 1 - first, last + 1 - first);
    }
    for (std::size_t digits = 0; digits < 10; ++digits) {
        const std::string mark = digits == 0 ? "%d" : fmt::format("%0{}d", digits);
        if (const std::size_t at = name.find(mark); at != std::string::npos) return filled(at, mark.size(), digits);
    }
    return std::nullopt;
}

void makeFolder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) failToWrite(folder, error.message());
}

void streamFileAtomically(const fs::path& file, const std::function<void(std::ofstream&)>& write) {
    Draft(file).commit(write);
}

void writeFileAtomically(const fs::path& file, std::string_view bytes) {
    Draft(file).commit([&](std::ofstream& stream) { stream << bytes; });
}

void requireWritable(const fs::path& file) { const Draft trial(file); }

std::string extensionOf(const fs::path& file) { return lowercase(file.extension().string()); }

}  // namespace airlight
