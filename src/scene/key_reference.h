// The manual's page of scene keys.
#pragma once

#include <string>

namespace airlight {

/// Markdown, from the field tables.
std::string keyReference();

}  // namespace airlight
