#include <algorithm>
#include <charconv>

#include "core/failure.h"
#include "files/files.h"
#include "files/output.h"
#include "platform.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

std::optional<std::pair<std::uint64_t, std::uint64_t>> identityOf(const fs::path& file) {
    const std::optional<platform::FileStatus> status = platform::statusOf(file);
    if (!status) return std::nullopt;
    return std::pair(status->device, status->inode);
}

}  // namespace

void Inputs::add(const fs::path& file) {
    if (const auto identity = identityOf(file)) files_.try_emplace(*identity, fs::absolute(file));
}

void Inputs::add(const Inputs& more) { files_.insert(more.files_.begin(), more.files_.end()); }

void Inputs::addNumbered(const fs::path& pattern) {
    const std::optional<fs::path> negative = numbered(pattern, -1);
    if (!negative) return;
    // The number lies between what two unlike frames' names share at either end.
    const std::string one = negative->filename(), other = numbered(pattern, 0)->filename();
    const auto before = std::ranges::mismatch(one, other).in1 - one.begin();
    const auto after = std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin();
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator(fs::absolute(pattern).parent_path(), absent)) {
        const std::string name = file.filename();
        if (std::ssize(name) <= before + after) continue;
        int frame = 0;
        std::from_chars(name.data() + before, name.data() + name.size() - after, frame);
        if (numbered(pattern, frame)->filename() == name) add(file);
    }
}

bool Inputs::contains(const fs::path& file) const {
    const auto identity = identityOf(file);
    return identity && files_.contains(*identity);
}

void Inputs::requireSpared(const fs::path& output) const {
    const auto identity = identityOf(output);
    const auto input = identity ? files_.find(*identity) : files_.end();
    if (input == files_.end()) return;
    const bool renamed = input->second.lexically_normal() != fs::absolute(output).lexically_normal();
    throw Failure({.message = fmt::format("this file is an input{}, and the output would replace it",
                                          renamed ? ", as " + input->second.string() : ""),
                   .remedy = "Choose another output",
                   .file = output});
}

std::vector<fs::path> Inputs::files() const {
    std::vector<fs::path> names;
    for (const auto& entry : files_) names.push_back(entry.second);
    return names;
}

}  // namespace airlight
