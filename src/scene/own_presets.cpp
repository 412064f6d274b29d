#include <airlight/assets.h>
#include <airlight/scene_file.h>
#include <algorithm>
#include "core/failure.h"
#include "files/files.h"
#include "scene/presets.h"

namespace airlight {

namespace {

std::filesystem::path presetFolder() {
    const char* data = std::getenv("XDG_DATA_HOME");
    const char* home = std::getenv("HOME");
    const std::filesystem::path usual = std::filesystem::path(home != nullptr ? home : "") / ".local/share";
    return (data != nullptr && *data != '\0' ? data : usual) / "airlight/presets";
}

}  // namespace

void presets::copyLighting(const Scene& from, Scene& to) {
    std::tie(to.sun, to.moon, to.sky, to.clouds, to.fogs, to.classicFog, to.exposure) =
        std::tie(from.sun, from.moon, from.sky, from.clouds, from.fogs, from.classicFog, from.exposure);
}

std::optional<Scene> presets::loadOwn(std::string_view name) {
    const bool isPath = extensionOf(name) == ".toml";
    if (!isPath && (std::ranges::count(names(), name) > 0 || std::ranges::count(ownPresetNames(), name) == 0))
        return std::nullopt;
    Warnings unheard;
    return unwrap(loadScene(isPath ? name : presetFolder() / (std::string(name) + ".toml"), unheard));
}

std::vector<std::string> ownPresetNames() {
    std::vector<std::string> names;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(presetFolder(), absent)) {
        if (entry.path().extension() == ".toml") names.push_back(entry.path().stem());
    }
    std::ranges::sort(names);
    return names;
}

Result<std::filesystem::path> savePreset(const Scene& scene, const std::string& name) {
    return capture([&] {
        if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos ||
            extensionOf(name) == ".toml")
            reject("\"{}\" cannot be the name of a preset", name);
        if (std::ranges::count(presets::names(), name) > 0) reject("{} is one of Airlight's own presets", name);
        Scene preset;
        presets::copyLighting(scene, preset);
        std::error_code error;
        std::filesystem::create_directories(presetFolder(), error);
        std::filesystem::path file = presetFolder() / (name + ".toml");
        unwrap(saveScene(preset, file));
        return file;
    });
}

}  // namespace airlight
