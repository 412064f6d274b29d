// Copies of unsaved work, which outlive a crash.
#pragma once

#include <QLockFile>
#include <filesystem>
#include <optional>

namespace airlight::editor {

struct UnsavedWork {
    std::filesystem::path file;  ///< What was open: a scene, a model, or nothing.
    std::string text;            ///< The scene, as it would be saved at recoveryAnchor(file).
    std::string onDisk;          ///< What `file` held then.
    std::filesystem::path copy;  ///< Where this was found.
};

/// The place that the paths in a copy are relative to.
std::filesystem::path recoveryAnchor(const std::filesystem::path& file);

/// Each running editor locks its own copy, so a copy without a live lock is a crash's.
class Recovery {
public:
    Recovery();

    void keep(const UnsavedWork& work) const;
    void discard() const;

    /// The newest work on `file` that a crash left. An empty `file` matches any.
    static std::optional<UnsavedWork> findAbandoned(const std::filesystem::path& file);

private:
    std::filesystem::path copy_;
    QLockFile lock_;
};

}  // namespace airlight::editor
