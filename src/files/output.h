// The one way to write files, for the command, the editor and Python.
//
//     Outputs outputs(inputsOf(scene, assets));   // assets/inputs.h
//     outputs.claim(sheet);                       // Before the work: refuses an input, a bad place, or another job's.
//     outputs.claim(table);
//     ...
//     outputs.write(sheet, bytes);                // Nothing shows yet.
//     outputs.write(table, text);
//     outputs.commit();                           // Both appear in one step.
//
// savePicture(), saveScene() and writeFileAtomically() write and commit one file, and know of no inputs. They may be
// called for a file that this process has claimed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace airlight {

/// The files that a job reads. Each is known by its device and inode, and so under any name or link.
class Inputs {
public:
    /// A name that is empty, or names nothing, is passed over.
    void add(const std::filesystem::path& file);
    void add(const Inputs& more);

    /// Every file that numbered() could make of this name.
    void addNumbered(const std::filesystem::path& pattern);

    bool contains(const std::filesystem::path& file) const;

    /// Fails as bad input if `output` is one of them.
    void requireSpared(const std::filesystem::path& output) const;

    /// Absolute.
    std::vector<std::filesystem::path> files() const;

private:
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::filesystem::path> files_;
};

/// What a job writes. Whatever stops it, be it an error, a full disk or a kill, readers find all the old files of a
/// commit or all the new ones. Links are followed and permissions kept. One thread may use it at a time.
class Outputs {
public:
    /// Processes that give the same `job`, such as a digest of all that decides the result, may share their targets.
    /// With none, this is a job of its own.
    explicit Outputs(Inputs inputs = {}, std::string_view job = {});
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;

    /// Drops what was not committed, and gives up the claims.
    ~Outputs();

    const Inputs& inputs() const;

    /// Fails now if `file` is an input or could not be replaced, and keeps other jobs from it.
    void claim(const std::filesystem::path& file);

    /// Makes the folder, and keeps other jobs from claiming it. Its files are then checked one by one.
    void claimFolder(const std::filesystem::path& folder);

    /// As claim() without the lock, for each of the many files that one claim stands for.
    void check(const std::filesystem::path& file) const;

    /// These check the file too, and take effect at the next commit().
    void write(const std::filesystem::path& file, std::string_view bytes);
    void stream(const std::filesystem::path& file, const std::function<void(std::ofstream&)>& write);
    void copy(const std::filesystem::path& from, const std::filesystem::path& file);
    void move(const std::filesystem::path& from, const std::filesystem::path& file);
    void remove(const std::filesystem::path& file);

    /// Puts all of that in place in one step. It may be called again for more. On a file system without links, such
    /// as FAT, each file takes a step of its own.
    void commit();

    /// Gives up the claims. If no other process shares them, it first runs `ifLast`, and newcomers wait for that.
    void finish(const std::function<void()>& ifLast);

private:
    class State;
    std::unique_ptr<State> state_;
};

/// Where files can be set aside under their own names with nothing replaced: `folder`, or else 2, 3 and so on in it.
/// It is made.
std::filesystem::path placeAside(const std::filesystem::path& folder, std::span<const std::filesystem::path> files);

/// FNV-1a, which is the same on every machine and in every release.
std::uint64_t checksumOf(std::string_view bytes);

}  // namespace airlight
