#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/failure.h"

namespace airlight::test {

Finished runProgram(const std::vector<std::string>& arguments, const fs::path& folder) {
    const ScratchFolder logs;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (logs / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (logs / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    std::vector<std::string> owned = arguments;
    std::vector<char*> pointers(owned.size() + 1);
    for (std::size_t i = 0; i < owned.size(); ++i) pointers[i] = owned[i].data();
    pid_t child = 0;
    const int error = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail(ErrorCode::Internal, "cannot run {}", arguments[0]);
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contentsOf(logs / "out"),
            contentsOf(logs / "err")};
}

}  // namespace airlight::test
