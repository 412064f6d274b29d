// The files of a sequence. A hidden folder beside them has a stamp for each: what it was made of, and its own digest.
#pragma once

#include <airlight/picture.h>

#include <optional>
#include <set>

namespace airlight {

class FrameStore {
public:
    /// A video's frames wait in the hidden folder.
    FrameStore(std::filesystem::path output, std::string scenePrint);

    std::filesystem::path fileOf(int frame) const;
    const std::filesystem::path& folder() const { return folder_; }

    /// Removes the frames of other scenes that are `wanted` again, and moves the rest of them aside, with a warning.
    /// A file that has changed since it was stamped is someone's own, and is left until it is rendered over.
    void clearStale(const std::set<int>& wanted, Warnings& warnings) const;

    bool holds(int frame, const std::string& framePrint) const;
    void save(int frame, const std::string& framePrint, std::string_view bytes) const;

private:
    struct Stamp {
        std::string scene, frame, file;
    };

    std::filesystem::path stampFileOf(int frame) const;

    /// Unset unless the frame's file is as it was stamped.
    std::optional<Stamp> stampOf(int frame) const;

    std::filesystem::path output_, folder_;
    std::string scenePrint_;
};

}  // namespace airlight
