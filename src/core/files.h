// Whole-file reads and atomic writes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace airlight {

/// Fails unless it is a regular file of at most `byteLimit` bytes, and returns its size. Devices and pipes are refused.
std::size_t requireReadable(const std::filesystem::path& file, std::size_t byteLimit);

/// Reads such a file.
std::string readFile(const std::filesystem::path& file, std::size_t byteLimit);

/// Replaces `file` in one step, so that any failure leaves the old one whole. Follows links and keeps permissions.
void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

/// Fails now if writeFileAtomically() would have nowhere to write, before long work is spent.
void requireWritable(const std::filesystem::path& file);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

}  // namespace airlight
