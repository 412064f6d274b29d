// A lock that the processes of one job share, and that ends with them however they end.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "platform.h"

namespace airlight {

/// Each holder read-locks a byte of an empty file, at an offset that names its job. So it needs no room on the disk,
/// and works between machines that share a folder. Where a file system has no locks, it keeps nobody out.
class JobLock {
public:
    /// Throws a std::system_error if it cannot make the file.
    explicit JobLock(std::filesystem::path file);
    JobLock(const JobLock&) = delete;
    JobLock& operator=(const JobLock&) = delete;

    /// The last to leave removes the file.
    ~JobLock();

    /// False if another job holds it.
    bool hold(std::uint64_t job);

    /// Runs `work` while all who would take, leave or wait for this lock stand still.
    void inTurn(const std::function<void()>& work);

    /// Stops holding it, and runs `ifLast` in turn if nobody else does.
    void leave(const std::function<void()>& ifLast);

    /// Whether another job holds it, and not from this process.
    static bool keepsOut(const std::filesystem::path& file, std::uint64_t job);

    /// If nobody holds it, runs `clear` in turn and removes the file.
    static void clearIfAbandoned(const std::filesystem::path& file, const std::function<void()>& clear);

private:
    std::filesystem::path name_;
    platform::LockFile file_;
    bool inTurn_ = false;
};

}  // namespace airlight
