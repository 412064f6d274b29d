#include "export/folder.h"

#include <regex>

#include "core/limits.h"
#include "export/lighting.h"
#include "files/files.h"

namespace airlight {
namespace {

using exporting::Json;
namespace fs = std::filesystem;

/// The checksum of each file of the export, by its name.
constexpr const char* checksumsFileName = ".export.json";

std::string checksumText(std::string_view bytes) { return fmt::format("{:016x}", checksumOf(bytes)); }

/// Empty if it cannot be read.
std::string contentOrNothing(const fs::path& file) {
    return capture([&] { return readFile(file, limits::assetFileBytes); }).value_or("");
}

bool hasAnExportsName(const fs::path& file) {
    static const std::regex names(R"(lights\.gltf|sky(-tables)?\.exr|sky-no-sun\.(exr|hdr)|volume-\d+\.(vdb|png))"
                                  R"(|(volumes|unreal|unity|godot)\.json|blender\.(py|json|bin))");
    return std::regex_match(file.filename().string(), names);
}

}  // namespace

Warnings replaceExport(Outputs& outputs, const fs::path& folder,
                       const std::vector<std::pair<std::string, std::string>>& files) {
    Json sums = Json::object();
    for (const auto& [name, bytes] : files) sums[name] = checksumText(bytes);
    const Json earlier = Json::parse(contentOrNothing(folder / checksumsFileName), nullptr, false);
    const bool unlistedExport =
        !earlier.is_object() &&
        contentOrNothing(folder / exporting::gltfFileName).find(R"("generator": "Airlight)") != std::string::npos;

    std::vector<fs::path> kept;
    for (const fs::path& file : fs::directory_iterator(folder)) {
        if (!hasAnExportsName(file) || !fs::is_regular_file(file) || outputs.inputs().contains(file)) continue;
        const std::string name = file.filename();
        if (!sums.contains(name) && !earlier.contains(name) && !unlistedExport) continue;
        const std::string sum = checksumText(contentOrNothing(file));
        if (sums.contains(name) && sums[name] == sum) continue;
        earlier.contains(name) && earlier[name] == sum ? outputs.remove(file) : kept.push_back(file);
    }
    Warnings warnings;
    const fs::path aside = kept.empty() ? fs::path() : placeAside(folder / "older-export", kept);
    for (const fs::path& file : kept) {
        outputs.move(file, aside / file.filename());
        warnings.push_back({.message = fmt::format("what was here may be someone's own work, and is kept as {}",
                                                   (aside / file.filename()).string()),
                            .file = file});
    }
    for (const auto& [name, bytes] : files) outputs.write(folder / name, bytes);
    outputs.write(folder / checksumsFileName, sums.dump(2) + "\n");
    outputs.commit();
    return warnings;
}

}  // namespace airlight
