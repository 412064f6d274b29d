// Parses the arguments and runs a command. The editor's program shares this, so both take the same flags.
#pragma once

#include "commands.h"

namespace airlight::cli {

/// It fails by throwing a Failure.
using Command = std::function<void(const Options&, Console&)>;

/// Returns the exit status.
int runCommandLine(int argc, char** argv, const Command& edit, const FarmSource& farms = {});

}  // namespace airlight::cli
