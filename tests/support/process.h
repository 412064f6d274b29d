// Runs programs as a user would.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/files.h"

namespace airlight::test {

/// Polls until the condition holds. The patience is only there to end a broken test.
bool eventually(const std::function<bool()>& condition);

struct Finished {
    int status = 0;
    std::string out, err;
};

/// The first argument is found on PATH. No shell sees any of them. The program is ended with its Process.
class Process {
public:
    Process(const std::vector<std::string>& arguments, const fs::path& folder);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    Finished wait();
    void kill() const;
    void interrupt() const;

    /// So far.
    std::string out() const { return contentsOf(logs_ / "out"); }
    std::string err() const { return contentsOf(logs_ / "err"); }

private:
    ScratchFolder logs_;
    pid_t id_ = 0;
};

Finished runProgram(const std::vector<std::string>& arguments, const fs::path& folder);

}  // namespace airlight::test
