// Brings the files of earlier releases up to the newest format. Nothing else knows what those meant.
#pragma once

#include <airlight/scene.h>

#include <string_view>

namespace airlight {

/// The format 2 text that gives the same pictures, with its comments.
/// `written` holds the values of the format 1 `text`, as they stand in it.
std::string migrateFormat1(std::string_view text, Scene written);

}  // namespace airlight
