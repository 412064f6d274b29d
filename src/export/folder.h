// An export's folder, which holds one whole export at any time.
#pragma once

#include <airlight/export.h>

#include "files/output.h"

namespace airlight {

/// exportScene() for a caller that knows of more inputs, such as the scene's own file.
ExportReport exportSparing(Inputs inputs, const Scene& scene, const std::filesystem::path& folder,
                           const ExportOptions& options, const Assets& assets, const Progress& progress);

/// Replaces the export that is in the folder, in one step. `files` has names and bytes. A file that would be lost,
/// and is not as an export left it, is set aside with a warning.
Warnings replaceExport(Outputs& outputs, const std::filesystem::path& folder,
                       const std::vector<std::pair<std::string, std::string>>& files);

}  // namespace airlight
