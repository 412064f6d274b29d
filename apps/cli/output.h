// The files that a command reads, and the pictures that it saves.
#pragma once

#include <airlight/files.h>
#include <airlight/renderer.h>

#include "commands.h"

namespace airlight::cli {

/// Checks the formats of `options.outputs` against the flags, and returns what they need.
PictureContent contentWanted(const Options& options);

/// The scene's file, what that names, and what the flags name instead.
std::vector<std::filesystem::path> inputsOf(const Options& options, const PreparedScene& prepared);

/// Claims files, and holds back Ctrl+C for as long, so that they are given up tidily.
class ClaimedFiles {
public:
    ClaimedFiles(const std::vector<std::string>& files, const std::vector<std::filesystem::path>& inputs,
                 std::string_view job = {});

    OutputFiles& outputs() { return outputs_; }

    /// To all of the files at once.
    void save(const Picture& picture);

    /// The same for a picture that is unfinished, which goes beside any that are there. Returns the names.
    std::vector<std::string> savePartial(const Picture& picture);

private:
    InterruptGuard guard_;
    std::vector<std::string> files_;
    OutputFiles outputs_;
};

}  // namespace airlight::cli
