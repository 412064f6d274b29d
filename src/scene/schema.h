// The scene file's JSON Schema, for TOML editors and for generating bindings.
#pragma once

#include <string>

namespace airlight {

/// Draft 7, from the field tables. What a schema cannot say is in keys that start with "x-".
std::string sceneSchema();

}  // namespace airlight
