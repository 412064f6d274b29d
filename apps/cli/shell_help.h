// The man page and the shell's completion, which the build makes from the command line's own definition.
#pragma once

#include <string>

namespace CLI {
class App;
}

namespace airlight::cli {

std::string manPageOf(const CLI::App& app);

std::string bashCompletionOf(const CLI::App& app);

}  // namespace airlight::cli
