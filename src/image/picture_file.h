// A picture as the bytes of its file.
#pragma once

#include <airlight/picture.h>

#include "files/output.h"

namespace airlight {

/// What savePicture() writes to a file of this name.
std::string encodePicture(const Picture& picture, const std::filesystem::path& file);

/// savePicture() as part of a job's next commit.
void writePicture(Outputs& outputs, const Picture& picture, const std::filesystem::path& file);

}  // namespace airlight
