// Whole-file reads and atomic writes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace airlight {

/// Reads a regular file of at most `byteLimit` bytes. Devices and pipes are refused.
std::string readFile(const std::filesystem::path& file, std::size_t byteLimit);

/// Replaces `file` in one step, so that any failure leaves the old one whole. Follows links and keeps permissions.
void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

/// Fails now if writeFileAtomically() would have nowhere to write, before long work is spent.
void requireWritable(const std::filesystem::path& file);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

}  // namespace airlight
