#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "core/failure.h"

namespace airlight::test {

using namespace std::chrono_literals;

Process::Process(const std::vector<std::string>& arguments, const fs::path& folder) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (logs_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (logs_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    std::vector<std::string> owned = arguments;
    std::vector<char*> pointers(owned.size() + 1);
    for (std::size_t i = 0; i < owned.size(); ++i) pointers[i] = owned[i].data();
    const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail(ErrorCode::Internal, "cannot run {}", arguments[0]);
}

Process::~Process() {
    if (id_ == 0) return;
    ::kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

void Process::kill() const { ::kill(id_, SIGKILL); }

Finished Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

void Process::interrupt() const { ::kill(id_, SIGINT); }

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 40s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(50ms);
    }
    return true;
}

Finished runProgram(const std::vector<std::string>& arguments, const fs::path& folder) {
    return Process(arguments, folder).wait();
}

}  // namespace airlight::test
