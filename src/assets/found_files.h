// Which files a model names, as findTexture() comes upon them.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

namespace airlight {

/// Collects for as long as it lives, and from every thread, since textures are read in parallel. So two models that
/// load at once may list each other's files too.
class FoundFiles {
public:
    FoundFiles();
    FoundFiles(const FoundFiles&) = delete;
    FoundFiles& operator=(const FoundFiles&) = delete;
    ~FoundFiles();

    /// Absolute.
    std::vector<std::filesystem::path> list() const;

    static std::filesystem::path note(std::filesystem::path file);

private:
    mutable std::set<std::filesystem::path> files_;
};

}  // namespace airlight
