#include "files/output.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <optional>
#include <random>

#include "core/failure.h"
#include "files/files.h"
#include "files/staging.h"
#include "platform.h"

namespace airlight {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const fs::path& file, const std::string& reason) {
    throw Failure({.code = ErrorCode::Output, .message = "cannot write: " + reason, .file = file});
}

[[noreturn]] void refuseSecondJob(const fs::path& target) {
    throw Failure({.message = "another job is writing to this",
                   .remedy = "Wait until it ends, or choose another output",
                   .file = target});
}

/// Reports the system's errors under the name that the user gave.
void writingTo(const fs::path& file, const std::function<void()>& work) {
    try {
        work();
    } catch (const std::system_error& error) {
        const bool absent = error.code() == std::errc::no_such_file_or_directory;
        failToWrite(file, absent ? "its folder does not exist" : error.code().message());
    }
}

/// Where a name leads, even through a link to a file that is yet to be made.
fs::path targetOf(const fs::path& file) {
    constexpr int mostLinks = 40;
    fs::path target = fs::absolute(file);
    for (int links = 0; links < mostLinks; ++links) {
        target = fs::canonical(target.parent_path()) / target.filename();
        std::error_code plain;
        const fs::path next = fs::read_symlink(target, plain);
        if (plain || Staging::standsIn(target)) return target;
        target = target.parent_path() / next;
    }
    throw std::system_error(ELOOP, std::generic_category());
}

void writeDraft(const fs::path& draft, const std::function<void(std::ofstream&)>& write) {
    // It may be a hard link to a file that was moved here.
    fs::remove(draft);
    std::ofstream stream(draft, std::ios::binary);
    try {
        if (stream) write(stream);
    } catch (const std::exception&) {
        // Whatever a codec makes of a failed stream, the system's reason is the clearer.
        if (stream) throw;
    }
    if (stream) stream.close();
    if (!stream) throw std::system_error(errno, std::generic_category());
    platform::flushToDisk(draft);
}

std::uint64_t jobOfItsOwn() {
    std::random_device dice;
    return (std::uint64_t{dice()} << 32U) | dice();
}

}  // namespace

class Outputs::State {
public:
    State(Inputs read, std::uint64_t job) : inputs(std::move(read)), job_(job) {}

    fs::path checked(const fs::path& file) const {
        inputs.requireSpared(file);
        fs::path target = targetOf(file);
        const fs::file_status existing = fs::status(target);
        if (fs::exists(existing) && !fs::is_regular_file(existing)) failToWrite(file, "it is not a regular file");
        if (fs::exists(existing)) platform::requireWriteAccess(target);
        if (JobLock::keepsOut(lockFileOf(target.parent_path(), target.filename().string()), job_))
            refuseSecondJob(file);
        return target;
    }

    void lock(const fs::path& folder, std::string_view name, const fs::path& typed) {
        Staging::tidy(folder);
        const fs::path file = lockFileOf(folder, name);
        if (locks.try_emplace(file, file).first->second.hold(job_)) return;
        locks.erase(file);
        refuseSecondJob(typed);
    }

    fs::path draftOf(const fs::path& file) {
        const fs::path target = checked(file);
        if (!staging) {
            staging = std::make_unique<Staging>();
            firstFile = file;
        }
        return staging->draftOf(target);
    }

    Inputs inputs;
    std::map<fs::path, JobLock> locks;
    std::unique_ptr<Staging> staging;
    fs::path firstFile;

private:
    std::uint64_t job_;
};

Outputs::Outputs(Inputs inputs, std::string_view job)
    : state_(std::make_unique<State>(std::move(inputs), job.empty() ? jobOfItsOwn() : checksumOf(job))) {}

Outputs::~Outputs() = default;

const Inputs& Outputs::inputs() const { return state_->inputs; }

void Outputs::check(const fs::path& file) const {
    writingTo(file, [&] { platform::requireWriteAccess(state_->checked(file).parent_path()); });
}

void Outputs::claim(const fs::path& file) {
    writingTo(file, [&] {
        const fs::path target = state_->checked(file);
        state_->lock(target.parent_path(), target.filename().string(), file);
    });
}

void Outputs::claimFolder(const fs::path& folder) {
    makeFolder(folder);
    writingTo(folder, [&] { state_->lock(fs::canonical(folder), "", folder); });
}

void Outputs::stream(const fs::path& file, const std::function<void(std::ofstream&)>& write) {
    try {
        writingTo(file, [&] {
            const fs::path draft = state_->draftOf(file);
            writeDraft(draft, write);
            if (std::error_code unchanged; fs::exists(file))
                fs::permissions(draft, fs::status(file).permissions(), unchanged);
        });
    } catch (...) {
        // A later commit must show neither half of this file nor the rest of its set.
        state_->staging.reset();
        throw;
    }
}

void Outputs::write(const fs::path& file, std::string_view bytes) {
    stream(file, [&](std::ofstream& stream) { stream << bytes; });
}

void Outputs::copy(const fs::path& from, const fs::path& file) {
    stream(file, [&](std::ofstream& stream) {
        std::ifstream source(from, std::ios::binary);
        std::vector<char> block(std::size_t{1} << 16U);
        while (source && stream) {
            source.read(block.data(), std::ssize(block));
            stream.write(block.data(), source.gcount());
        }
        if (stream && !source.eof())
            throw Failure({.code = ErrorCode::Output, .message = "cannot read it", .file = from});
    });
}

void Outputs::move(const fs::path& from, const fs::path& file) {
    std::error_code cannotLink;
    writingTo(file, [&] { fs::create_hard_link(fs::canonical(from), state_->draftOf(file), cannotLink); });
    if (cannotLink) copy(from, file);
    remove(from);
}

void Outputs::remove(const fs::path& file) {
    writingTo(file, [&] { fs::remove(state_->draftOf(file)); });
}

void Outputs::commit() {
    const auto show = [&] {
        if (const std::unique_ptr<Staging> staging = std::move(state_->staging))
            writingTo(state_->firstFile, [&] { staging->commit(); });
    };
    // The processes of one job may commit the same files.
    state_->locks.empty() ? show() : state_->locks.begin()->second.inTurn(show);
}

void Outputs::finish(const std::function<void()>& ifLast) {
    state_->locks.empty() ? ifLast() : state_->locks.begin()->second.leave(ifLast);
    state_->locks.clear();
}

fs::path placeAside(const fs::path& folder, std::span<const fs::path> files) {
    fs::path place = folder;
    const auto isTaken = [&](const fs::path& file) { return fs::exists(place / file.filename()); };
    for (int number = 2; std::ranges::any_of(files, isTaken); ++number) place = folder / std::to_string(number);
    makeFolder(place);
    Staging::tidy(place);
    return place;
}

std::uint64_t checksumOf(std::string_view bytes) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const char byte : bytes) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
    return sum;
}

void makeFolder(const fs::path& folder) {
    writingTo(folder, [&] { fs::create_directories(folder); });
}

void streamFileAtomically(const fs::path& file, const std::function<void(std::ofstream&)>& write) {
    Outputs outputs;
    outputs.stream(file, write);
    outputs.commit();
}

void writeFileAtomically(const fs::path& file, std::string_view bytes) {
    streamFileAtomically(file, [&](std::ofstream& stream) { stream << bytes; });
}

void requireWritable(const fs::path& file) { Outputs().check(file); }

}  // namespace airlight
