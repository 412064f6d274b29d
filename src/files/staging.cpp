#include "files/staging.h"

#include <random>
#include <vector>

#include "core/failure.h"
#include "files/output.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view hiddenPrefix = ".airlight-";

std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::error_code absent;
    return {fs::directory_iterator(folder, absent), fs::directory_iterator()};
}

/// Empty if it is no link.
fs::path linkOf(const fs::path& file) {
    std::error_code plain;
    return fs::read_symlink(file, plain);
}

void linkRelatively(const fs::path& link, const fs::path& to) {
    fs::create_symlink(to.lexically_relative(link.parent_path()), link);
}

/// Makes plain files of the targets that link into a staging folder.
void restoreTargets(const fs::path& staged) {
    for (const char* side : {"old", "new"}) {
        for (const fs::path& file : entriesOf(staged / side)) {
            const fs::path target = staged.parent_path() / file.filename();
            const fs::path content = staged.filename() / "current" / file.filename();
            if (linkOf(target) != content) continue;
            if (fs::exists(staged.parent_path() / content)) {
                fs::rename(staged.parent_path() / content, target);
            } else {
                fs::remove(target);
            }
        }
    }
}

/// Removes a staging folder. Those that link through it go first.
void clearStaging(const fs::path& staged) {
    if (!fs::is_directory(fs::symlink_status(staged))) return;
    for (const fs::path& link : entriesOf(staged / "after")) {
        const fs::path other = (link.parent_path() / linkOf(link)).lexically_normal().parent_path();
        if (other == staged || other.filename() != staged.filename() || fs::is_symlink(other)) continue;
        restoreTargets(other);
        fs::remove_all(other);
        fs::remove(other.string() + ".lock");
    }
    restoreTargets(staged);
    fs::remove_all(staged);
}

}  // namespace

Staging::Staging() {
    std::random_device dice;
    name_ = fmt::format("{}{:08x}{:08x}", hiddenPrefix, dice(), dice());
}

Staging::~Staging() {
    for (const auto& entry : folders_) {
        const auto clear = [&] { clearStaging(stagingFolderIn(entry.first)); };
        // What fails twice is left for the next job.
        if (!capture(clear)) (void)capture(clear);
    }
}

fs::path Staging::draftOf(const fs::path& target) {
    const fs::path staged = stagingFolderIn(target.parent_path());
    const auto [folder, fresh] = folders_.try_emplace(target.parent_path(), staged.string() + ".lock");
    if (fresh) {
        folder->second.hold(0);
        fs::create_directories(staged / "new");
    }
    targets_.insert(target);
    return staged / "new" / target.filename();
}

bool Staging::prepareLinks() const try {
    const fs::path first = stagingFolderIn(folders_.begin()->first);
    for (const char* side : {"before", "after"}) fs::create_directory(first / side);
    fs::create_symlink("before", first / "side");
    fs::create_symlink("after", first / "next");
    int count = 0;
    for (const auto& entry : folders_) {
        const fs::path staged = stagingFolderIn(entry.first);
        const std::string number = std::to_string(count++);
        fs::create_directory(staged / "old");
        linkRelatively(first / "before" / number, staged / "old");
        linkRelatively(first / "after" / number, staged / "new");
        linkRelatively(staged / "current", first / "side" / number);
    }
    for (const fs::path& target : targets_) {
        if (fs::exists(target))
            fs::create_hard_link(target, stagingFolderIn(target.parent_path()) / "old" / target.filename());
    }
    return true;
} catch (const std::system_error& error) {
    for (const std::errc noLinks : {std::errc::operation_not_permitted, std::errc::operation_not_supported,
                                    std::errc::function_not_supported, std::errc::permission_denied}) {
        if (error.code() == noLinks) return false;
    }
    throw;
}

void Staging::renameEach() const {
    std::vector<fs::path> unwanted;
    for (const fs::path& target : targets_) {
        const fs::path draft = stagingFolderIn(target.parent_path()) / "new" / target.filename();
        fs::exists(draft) ? fs::rename(draft, target) : unwanted.push_back(target);
    }
    for (const fs::path& target : unwanted) fs::remove(target);
}

void Staging::commit() {
    std::set<fs::path> untidy;
    for (const fs::path& target : targets_) {
        if (standsIn(target)) untidy.insert(target.parent_path());
    }
    for (const fs::path& folder : untidy) tidy(folder);
    if (targets_.size() < 2 || !prepareLinks()) return renameEach();
    for (const fs::path& target : targets_) {
        const fs::path staged = stagingFolderIn(target.parent_path());
        if (!fs::exists(target) && !fs::exists(staged / "new" / target.filename())) continue;
        fs::create_symlink(fs::path(name_) / "current" / target.filename(), staged / "link");
        fs::rename(staged / "link", target);
    }
    const fs::path first = stagingFolderIn(folders_.begin()->first);
    fs::rename(first / "next", first / "side");
}

void Staging::tidy(const fs::path& folder) {
    std::error_code absent;
    const fs::path place = fs::canonical(folder, absent);
    for (const fs::path& file : entriesOf(place)) {
        if (!file.filename().string().starts_with(hiddenPrefix)) continue;
        if (file.extension() == ".lock") {
            JobLock::clearIfAbandoned(file, [&] { clearStaging(place / file.stem()); });
        } else if (std::error_code error; !fs::exists(file.string() + ".lock", error) && !error) {
            // Its lock is made before it and removed after it, so its job could not clear it.
            (void)capture([&] { clearStaging(file); });
        }
    }
}

bool Staging::standsIn(const fs::path& file) { return linkOf(file).string().starts_with(hiddenPrefix); }

fs::path lockFileOf(const fs::path& folder, std::string_view name) {
    return folder / fmt::format("{}{:016x}.lock", hiddenPrefix, checksumOf(name));
}

}  // namespace airlight
