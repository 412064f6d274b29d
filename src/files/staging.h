// Hidden folders in which new files wait beside their targets, and the step that shows them all at once.
//
// A rename replaces only one name. So each target of a set first becomes a link, through one common link, to its own
// old content. Renaming that common link turns them all to the new content, and each is then made a plain file again.
// A kill leaves links that read wholly old or wholly new, and the next job in the folder makes files of them.
//
//     FOLDER/NAME             ->  .airlight-ID/current/NAME
//     .airlight-ID/current    ->  FIRST/side/N, where FIRST is the staging folder of the set's first folder
//     FIRST/side              ->  before, and then after
//     FIRST/before/N, after/N ->  old and new, in the Nth staging folder
#pragma once

#include <map>
#include <set>
#include <string>

#include "files/job_lock.h"

namespace airlight {

/// Targets are absolute, and have no links in them. Its functions throw std::system_error.
class Staging {
public:
    Staging();
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging();

    /// Where the target's new content goes. A target with nothing there is removed.
    std::filesystem::path draftOf(const std::filesystem::path& target);

    /// Once.
    void commit();

    /// Clears away what jobs that were killed left in a folder.
    static void tidy(const std::filesystem::path& folder);

    /// Whether `file` is a link that stands for a target during a commit.
    static bool standsIn(const std::filesystem::path& file);

private:
    std::filesystem::path stagingFolderIn(const std::filesystem::path& folder) const { return folder / name_; }
    bool prepareLinks() const;
    void renameEach() const;

    std::string name_;
    std::map<std::filesystem::path, JobLock> folders_;
    std::set<std::filesystem::path> targets_;
};

/// The hidden file that locks this name.
std::filesystem::path lockFileOf(const std::filesystem::path& folder, std::string_view name);

}  // namespace airlight
