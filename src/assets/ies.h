// IES LM-63 photometry, of types A, B and C, in the editions from 1986 to 2019.
#pragma once

#include <filesystem>

#include "optics/light_profile.h"

namespace airlight {

/// A file named *.ldt is read as EULUMDAT.
LightProfile loadIes(const std::filesystem::path& file);

}  // namespace airlight
