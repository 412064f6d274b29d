// What a scene file says, even if that does not hold together.
#pragma once

#include <airlight/diagnostic.h>
#include <airlight/scene_file.h>

namespace airlight {

/// Checks each key on its own, but not that keys agree or that files exist.
Scene readKeys(std::string_view text, const std::filesystem::path& file);

/// The text, migrated if it is of an older format.
std::string inNewestFormat(std::string_view text, const std::filesystem::path& file);

/// A file that is missing or broken may be written over, but not one that a newer Airlight made.
Result<void> checkNotNewer(const std::filesystem::path& file);

}  // namespace airlight
