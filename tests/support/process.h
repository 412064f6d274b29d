// Runs programs as a user would.
#pragma once

#include <string>
#include <vector>

#include "support/files.h"

namespace airlight::test {

struct Finished {
    int status = 0;
    std::string out, err;
};

/// The first argument is found on PATH. No shell sees any of them.
Finished runProgram(const std::vector<std::string>& arguments, const fs::path& folder);

}  // namespace airlight::test
