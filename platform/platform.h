// All that Airlight asks of the operating system beyond the C++ library. posix.cpp answers it. The atmosphere library
// and the gizmo need none of this. What fails throws a std::system_error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace airlight::platform {

struct FileStatus {
    std::uint64_t device = 0, inode = 0;
    std::int64_t size = 0, seconds = 0, nanoseconds = 0;  ///< The last two tell when it was changed.
};

/// Follows links. Unset if there is no such file.
std::optional<FileStatus> statusOf(const std::filesystem::path& file);

void requireWriteAccess(const std::filesystem::path& file);
void flushToDisk(const std::filesystem::path& file);

/// An empty file whose bytes are locked. A lock belongs to this object, and ends with it or with its process.
class LockFile {
public:
    enum class Opening : std::uint8_t { Read, Write, Create };
    enum class Lock : std::uint8_t { None, Shared, Exclusive };

    /// A length that has no end.
    static constexpr std::int64_t toTheEnd = 0;

    /// It never follows a link. Only Create throws: the others leave it closed.
    LockFile(const std::filesystem::path& file, Opening opening);
    LockFile(LockFile&& other) noexcept;
    LockFile& operator=(LockFile&& other) noexcept;
    ~LockFile();

    bool isOpen() const { return descriptor_ >= 0; }

    /// Waits for it.
    void set(Lock lock, std::int64_t start, std::int64_t length = 1) const;
    bool tryExclusive(std::int64_t byte) const;

    /// By others. Unset if the file system cannot tell.
    std::optional<bool> isLocked(std::int64_t start, std::int64_t length) const;

    bool isNamed(const std::filesystem::path& file) const;

private:
    int descriptor_ = -1;
};

/// A copy in a nameless file under $TMPDIR or /var/tmp, mapped into memory. Null if there is no room for one.
std::shared_ptr<void> mappedCopyOf(std::span<const std::byte> bytes);

/// Gives back the memory that reading such a copy took.
void evict(void* mapped, std::size_t bytes);

struct ProgramEnd {
    int status = 0;            ///< Negative if a signal ended it.
    bool interrupted = false;  ///< That signal was Ctrl+C's.
    std::string said{};        ///< The start of its output and its errors.
};

/// Finds the first word on PATH, runs it in `folder`, and waits.
ProgramEnd runProgram(std::vector<std::string> words, const std::filesystem::path& folder, std::size_t mostBytesKept);

/// Replaces this process with a program in the same folder as its own. It returns if there is none.
void handOverTo(const char* program, char** arguments);

/// It is never closed. Null if it cannot be loaded, and libraryError() then says why.
void* openLibrary(const std::string& file);
std::string libraryError();
void* symbolIn(void* library, const char* name);

std::int64_t processId();
std::size_t usableCores();
std::size_t physicalMemoryBytes();
std::size_t peakMemoryBytes();
bool errorsGoToTerminal();

/// A write past the limit of a file's size then fails, and does not end the process.
void surviveFileSizeLimit();

/// Large blocks then go back to the system when they are freed, and leave no holes in the heap.
void mapLargeAllocations();

}  // namespace airlight::platform
