// Whole-file reads, and writes of one file. Jobs write through files/output.h, on which these writes are built.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace airlight {

/// Fails unless it is a regular file of at most `byteLimit` bytes, and returns its size. Devices and pipes are refused.
std::size_t requireReadable(const std::filesystem::path& file, std::size_t byteLimit);

/// Reads such a file.
std::string readFile(const std::filesystem::path& file, std::size_t byteLimit);

/// Reads a file that a Debian package keeps under /usr/share. If it is missing, the error names the package.
std::string readInstalled(const std::filesystem::path& file, std::string_view package);

/// Replaces `file` in one step, so that any failure leaves the old one whole. Follows links and keeps permissions.
void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

/// The same, for a file too large to hold in memory.
void streamFileAtomically(const std::filesystem::path& file, const std::function<void(std::ofstream&)>& write);

/// Fails now if writeFileAtomically() would have nowhere to write, before long work is spent.
void requireWritable(const std::filesystem::path& file);

/// The file with `frame` in place of its name's last run of #, or else its %d or %0Nd. Unset if it has none.
/// A lone # before a digit, as in "Flat #3", is part of the name.
std::optional<std::filesystem::path> numbered(const std::filesystem::path& file, int frame);

/// Makes a folder, and those that lead to it.
void makeFolder(const std::filesystem::path& folder);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

}  // namespace airlight
